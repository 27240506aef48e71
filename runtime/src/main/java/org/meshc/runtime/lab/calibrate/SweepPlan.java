package org.meshc.runtime.lab.calibrate;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.data.table.Column;
import org.meshc.runtime.io.CsvWriter;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.lab.LabTable;
import org.meshc.runtime.lab.drive.Calibration;
import org.meshc.runtime.lab.frames.Hash;
import org.meshc.runtime.lab.frames.PowerTable;
import org.meshc.runtime.math.Seed;

/**
 * What to measure on a chip of unknown offsets. No single route can be set before they are known, so each frame lights
 * one port and reads every route out of it, while each heater steps through a whole turn in a shuffled order of its own.
 *
 * @param inputs the port that each frame lights
 * @param volts {@code [frame][heater]}
 */
public record SweepPlan(int[] inputs, double[][] volts) {
    public static final String FILE = "plan.csv";

    /** The fit solves for all heaters at once, in a time that grows as the cube of their number. */
    public static final int MAX_HEATERS = 600;

    private static final int READINGS_PER_HEATER = 300;
    private static final int MIN_FRAMES = 300;

    /** Enough frames for a chip whose readings lie well above the noise. */
    public static int usualFrames(Rig rig) {
        int readings = READINGS_PER_HEATER * rig.heaters().count();
        return Math.max(MIN_FRAMES, readings * rig.inputs().length / rig.routes());
    }

    /** Offsets in the table play no part. */
    public static SweepPlan draw(Rig rig, Calibration table, int frames, Seed seed) {
        double[][] volts = new double[frames][rig.heaters().count()];
        table.actuators().forEach((heater, actuator) -> {
            double top = actuator.volts(Phases.FULL_TURN);
            if (top > actuator.output().maxVolts()) {
                String need = String.format(
                        Locale.ROOT, "%s needs %.3f V", rig.heaters().name(heater), top);
                throw table.fault(need + " for a phase of 2π, which is above "
                        + actuator.output().tightestLimit());
            }
            int[] steps = seed.split(heater).permutation(frames, frames);
            for (int frame = 0; frame < frames; frame++) {
                volts[frame][heater] =
                        actuator.output().quantised(actuator.volts(Phases.FULL_TURN * steps[frame] / frames));
            }
        });
        int[] ports = rig.inputs();
        // Frames of one input lie together, so that the fibre moves as seldom as it can.
        int[] inputs = new int[frames];
        Arrays.setAll(inputs, frame -> ports[(int) ((long) frame * ports.length / frames)]);
        return new SweepPlan(inputs, volts);
    }

    public int frames() {
        return inputs.length;
    }

    public List<String> hashes() {
        return IntStream.range(0, frames())
                .mapToObj(frame -> Hash.text(Hash.fold(new Seed(inputs[frame]), volts[frame])))
                .toList();
    }

    public String write(Path folder, Rig rig) {
        List<String> hashes = hashes();
        List<String> header = new ArrayList<>(List.of("frame", "hash", "input", "outputs"));
        header.addAll(rig.heaters().names());
        CsvWriter.write(folder.resolve(FILE), header, csv -> {
            for (int frame = 0; frame < frames(); frame++) {
                Stream<String> outputs =
                        Arrays.stream(rig.outputsFrom(inputs[frame])).mapToObj(String::valueOf);
                csv.integer(frame).text(hashes.get(frame)).integer(inputs[frame]);
                csv.text(outputs.collect(Collectors.joining(" ")));
                for (double value : volts[frame]) {
                    csv.number(value);
                }
                csv.endRow();
            }
        });
        return FILE;
    }

    public static SweepPlan read(Path file, Rig rig) {
        return LabTable.read(file, InputException.Kind.BAD_READINGS, table -> {
            Column input = table.column("input");
            List<Column> heaters =
                    rig.heaters().names().stream().map(table::column).toList();
            int[] inputs = new int[table.rows()];
            double[][] volts = new double[table.rows()][];
            for (int row = 0; row < inputs.length; row++) {
                int frame = row;
                inputs[row] = (int) input.complex(row)[0];
                if (Arrays.binarySearch(rig.inputs(), inputs[row]) < 0) {
                    throw input.fault(
                            row, "port " + input.quote(row) + " of this chip cannot be lit; this plan is for another");
                }
                volts[row] = heaters.stream()
                        .mapToDouble(column -> column.complex(frame)[0])
                        .toArray();
            }
            return new SweepPlan(inputs, volts);
        });
    }

    /** The recorded watts {@code [port][frame]}, with NaN where there is no route. */
    public double[][] readPowers(Path file, Rig rig) {
        int[] outputs = rig.outputs();
        double[][] read = PowerTable.read(
                file, hashes(), rig.channels(), (channel, frame) -> rig.joins(inputs[frame], outputs[channel]));
        double[][] watts = new double[rig.wiring().ports()][frames()];
        Arrays.stream(watts).forEach(port -> Arrays.fill(port, Double.NaN));
        IntStream.range(0, outputs.length).forEach(channel -> watts[outputs[channel]] = read[channel]);
        return watts;
    }
}
