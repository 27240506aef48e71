package org.meshc.engine;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.engine.output.StateTable;
import org.meshc.engine.result.DeviceResult;
import org.meshc.engine.run.Execution;
import org.meshc.runtime.circuit.model.Chip;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.io.Json;
import org.meshc.runtime.lab.drive.Calibration;
import org.meshc.runtime.lab.drive.Driver;
import org.meshc.runtime.lab.export.Qontrol;
import org.meshc.runtime.lab.export.SmartlightScript;
import org.meshc.runtime.lab.frames.FrameFolder;

/** Writes all the states of a device as one table, with a script that steps through them. */
record DeviceExporter(DeviceResult device, ExportRequest request, Execution execution, Path folder) {
    /** Stages the files, and gives the line that names them. Only formats that drive a chip have any. */
    Optional<String> write() {
        List<String> files = switch (request.format()) {
            case QONTROL -> qontrol();
            case SMARTLIGHT -> smartlight();
            default -> List.of();
        };
        if (files.isEmpty()) {
            return Optional.empty();
        }
        execution
                .document()
                .withArrayProperty("devices")
                .addObject()
                .put("folder", folder.toString())
                .set("files", Json.strings(files));
        return Optional.of("wrote " + folder + ": " + String.join(", ", files));
    }

    private Path claim(List<String> names) {
        Stream.concat(names.stream(), Stream.of(StateTable.FILE))
                .forEach(name -> execution.output().expect(folder.resolve(name)));
        return execution.output().staged(folder);
    }

    private List<Circuit> circuits() {
        return device.states().stream().map(state -> state.result().circuit()).toList();
    }

    private List<String> qontrol() {
        List<Circuit> circuits = circuits();
        Calibration calibration = Exporter.calibration(
                request, circuits.get(0), device.states().get(0).result()::calibration);
        Path staged = claim(Qontrol.COMPANIONS);
        FrameFolder.in(folder, ".txt").expect(circuits.size(), execution.output());
        List<double[]> volts = circuits.stream()
                .map(circuit -> new Driver(calibration, circuit).volts(circuit.settings()))
                .toList();
        List<Integer> heaters = List.copyOf(calibration.actuators().keySet());
        List<String> columns = Stream.concat(
                        Stream.of("power_w"),
                        heaters.stream()
                                .map(heater -> "channel"
                                        + calibration.actuator(heater).output().channel() + "_v"))
                .toList();
        List<String> files = new ArrayList<>();
        files.add(StateTable.write(
                device,
                columns,
                state -> {
                    double[] own = volts.get(state.index());
                    return DoubleStream.concat(
                                    DoubleStream.of(calibration.watts(own)),
                                    heaters.stream().mapToDouble(heater -> own[heater]))
                            .toArray();
                },
                staged));
        files.add(Qontrol.writeFrames(calibration, volts.size(), volts::get, staged));
        files.addAll(Qontrol.writeCompanions(calibration, staged));
        return files;
    }

    private List<String> smartlight() {
        List<Circuit> circuits = circuits();
        Chip chip = Exporter.smartlight();
        circuits.forEach(circuit -> SmartlightScript.requireSuitable(circuit, chip));
        Path staged = claim(List.of(SmartlightScript.NAME));
        int[] cells = SmartlightScript.drivenCells(circuits);
        List<String> columns = IntStream.of(cells)
                .boxed()
                .flatMap(cell -> Stream.of("cell" + cell + "_coupling", "cell" + cell + "_phase_rad"))
                .toList();
        return List.of(
                StateTable.write(
                        device,
                        columns,
                        state -> IntStream.of(cells)
                                .mapToObj(circuits.get(state.index()).settings()::phases)
                                .flatMapToDouble(phases -> DoubleStream.of(phases.coupling(), phases.phase()))
                                .toArray(),
                        staged),
                SmartlightScript.writeStates(
                        device.states().stream().map(DeviceResult.State::name).toList(), circuits, staged));
    }
}
