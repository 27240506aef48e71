package org.meshc.engine;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.meshc.compiler.Compiler;
import org.meshc.compiler.Request;
import org.meshc.compiler.elaborate.Program;
import org.meshc.compiler.elaborate.ProgramLoader;
import org.meshc.engine.option.SignalRequest;
import org.meshc.engine.option.Sweeps;
import org.meshc.engine.output.StateTable;
import org.meshc.engine.result.PointResult;
import org.meshc.engine.run.Execution;
import org.meshc.grammar.source.Log;
import org.meshc.grammar.source.Source;
import org.meshc.runtime.circuit.model.Chip;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.freespace.bench.BenchProbe;
import org.meshc.runtime.freespace.bench.BenchState;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.io.Json;
import org.meshc.runtime.lab.drive.Calibration;
import org.meshc.runtime.lab.drive.CalibrationReader;
import org.meshc.runtime.lab.drive.Drive;
import org.meshc.runtime.lab.drive.Driver;
import org.meshc.runtime.lab.export.Qontrol;
import org.meshc.runtime.lab.export.SaxNetlist;
import org.meshc.runtime.lab.export.SmartlightScript;
import org.meshc.runtime.lab.export.Touchstone;
import org.meshc.runtime.lab.frames.FrameFolder;
import org.meshc.runtime.lab.frames.Manifest;
import org.meshc.runtime.lab.frames.PowerTable;
import org.meshc.runtime.lab.model.ExportedRows;
import org.meshc.runtime.lab.model.LabModel;
import org.meshc.runtime.learn.Workspace;
import org.meshc.runtime.mesh.Frame;

/** Writes one circuit or bench in one format. */
final class Exporter {
    private final ExportRequest request;
    private final Execution execution;
    private final FrameSource source;
    private final Path folder;
    private final Path staged;
    private final ObjectNode json;
    private final List<String> files = new ArrayList<>();

    private Exporter(ExportRequest request, Execution execution, FrameSource source, Path folder, ObjectNode json) {
        this.request = request;
        this.execution = execution;
        this.source = source;
        this.folder = folder;
        this.staged = execution.output().staged(folder);
        this.json = json;
    }

    static void export(Path model, ExportRequest request, Path folder, Execution execution) {
        execution.commit(new Exporter(
                        request,
                        execution,
                        FrameSource.of(LabModel.read(model), execution.log()),
                        folder,
                        execution.document())
                .write());
    }

    /** Of a file's circuits and benches, exports those that the format is for. */
    static void export(StudyRun run, ExportRequest request, Execution execution) {
        if (execution.log().hasErrors()) {
            return;
        }
        List<PointResult> points = run.study().points();
        List<PointResult> suited = points.stream()
                .filter(point -> point.bench().isPresent() == (request.format() == Format.SLM))
                .toList();
        Workspace workspace = run.workspace();
        Stream<String> each = (suited.isEmpty() ? points : suited)
                .stream()
                        .map(point -> new Exporter(
                                        request,
                                        execution,
                                        FrameSource.of(point, workspace, execution.log()),
                                        run.folder(point),
                                        run.json(point))
                                .write());
        Stream<String> devices = run.study().devices().stream()
                .flatMap(device -> new DeviceExporter(device, request, execution, run.folder(device)).write().stream());
        execution.commit(Stream.concat(each, devices).collect(Collectors.joining("\n")));
    }

    /** Stages the files, and gives the line that names them. */
    private String write() {
        execution.reads(request.inputs());
        request.calibration().ifPresent(table -> execution.reads(List.of(table)));
        request.panel()
                .flatMap(ExportRequest.Panel::correction)
                .ifPresent(picture -> execution.reads(List.of(picture)));
        Format format = request.format();
        switch (format) {
            case SLM -> slm();
            case QONTROL -> qontrol(circuit());
            case SMARTLIGHT -> smartlight(circuit());
            case TOUCHSTONE -> touchstone(circuit());
            case SAX -> {
                expect(SaxNetlist.FILES);
                files.addAll(SaxNetlist.write(withPorts(circuit()), staged));
            }
        }

        json.put("format", format.word()).put("folder", folder.toString()).set("files", Json.strings(files));
        return "wrote " + folder + ": " + String.join(", ", files);
    }

    private void expect(List<String> names) {
        names.forEach(name -> execution.output().expect(folder.resolve(name)));
    }

    private Circuit circuit() {
        return source.optics()
                .firstCircuit()
                .orElseThrow(
                        () -> refusal("`" + request.format().word() + "` is for circuits; a bench exports as slm"));
    }

    private void expectFrames(ExportedRows rows, String ending) {
        FrameFolder.in(folder, ending)
                .expect(Manifest.frames(rows.origins().size(), source.optics().framesARow()), execution.output());
    }

    private static Circuit withPorts(Circuit circuit) {
        if (circuit.wiring().ports() == 0) {
            throw refusal("this circuit has no ports, and so no transfer");
        }
        return circuit;
    }

    private void touchstone(Circuit circuit) {
        if (request.rf().isPresent()) {
            double[] hertz = Sweeps.hertz(request.rf().get());
            new SignalRequest(Optional.of(hertz), Optional.empty(), false, false)
                    .requireDriven(Stream.of(circuit.layout()));
            expect(List.of(Touchstone.radioName(circuit)));
            files.add(Touchstone.writeRadio(circuit, hertz, staged));
            return;
        }
        double[] wavelengths = request.sweep().map(Sweeps::wavelengths).orElseGet(circuit.layout()::workingWavelengths);
        expect(List.of(Touchstone.name(circuit)));
        files.add(Touchstone.write(withPorts(circuit), wavelengths, staged));
    }

    /** The request's table, or else the source's own. */
    static Calibration calibration(ExportRequest request, Circuit circuit, Supplier<Optional<Calibration>> own) {
        return request.calibration()
                .map(file -> CalibrationReader.read(file, circuit.layout().chip()))
                .or(own)
                .orElseThrow(
                        () -> refusal(
                                "voltages need a calibration table, and meshc has no default table; give the chip"
                                        + " `calibration = \"file.csv\"` or use --calibration. `meshc calibrate` starts a table"));
    }

    private void qontrol(Circuit circuit) {
        Calibration calibration = calibration(request, circuit, source.calibration());
        execution.output().retire(folder.resolve(StateTable.FILE));
        expect(Qontrol.COMPANIONS);
        expect(List.of(Qontrol.COMMANDS, Drive.FILE));
        Optional<ExportedRows> rows = frames();
        rows.ifPresent(frames -> expectFrames(frames, ".txt"));
        Driver driver = new Driver(calibration, circuit);
        Drive drive = Drive.of(circuit, driver);
        files.add(Qontrol.writeCommands(calibration, drive.volts(), staged));
        files.addAll(Qontrol.writeCompanions(calibration, staged));
        files.add(drive.write(staged));
        json.set("drive", drive.json());
        execution.say(drive.summary().strip());
        rows.ifPresent(frames -> list(frames, hashes -> {
            files.add(Qontrol.writeFrames(
                    calibration,
                    hashes.size(),
                    frame -> driver.volts(Frame.showing(source.optics().frames(), frames.inputs(), frame)
                            .settings()),
                    staged));
            files.add(PowerTable.writeTemplate(staged, hashes, PowerTable.channels(circuit.layout())));
        }));
    }

    private void smartlight(Circuit circuit) {
        SmartlightScript.requireSuitable(circuit, smartlight());
        expect(List.of(SmartlightScript.NAME));
        ExportedRows frames = frames().orElseGet(() -> ExportedRows.unseen(constant(1)));
        list(
                frames,
                hashes -> files.add(SmartlightScript.write(source.optics().frames(), frames.inputs(), hashes, staged)));
    }

    /** The device, as the standard library describes it. */
    static Chip smartlight() {
        Log log = new Log();
        Program program = ProgramLoader.load(
                new Source("smartlight", null, "use std.chips\ncircuit device on smartlight {}"), log);
        return Compiler.compile(program, Request.AS_WRITTEN, log)
                .get(0)
                .setup()
                .asCircuit()
                .orElseThrow()
                .circuit()
                .layout()
                .chip();
    }

    private void slm() {
        BenchState state = source.optics()
                .benchState()
                .orElseThrow(() ->
                        refusal("`slm` is for benches; a circuit exports as qontrol, smartlight, touchstone or sax"));
        ModulatorFrames pictures = new ModulatorFrames(state, request.panel(), execution, folder, json);
        ExportedRows frames = frames().orElseGet(() ->
                ExportedRows.unseen(constant(BenchProbe.plainRow(state.bench().modulator())[0])));
        list(frames, hashes -> files.addAll(pictures.write(frames.inputs())));
    }

    /** The one row that is shown where there are no data. */
    private Features constant(double value) {
        int width = source.optics().encoders();
        return Features.computed(1, width, (row, into) -> Arrays.fill(into, 0, width, value));
    }

    private Optional<ExportedRows> frames() {
        if (source.optics().streaming().isPresent()
                && (request.trainingData() || !request.inputs().isEmpty())) {
            throw refusal(
                    "a reservoir's rows enter through its modulator, so they are not frames of its heaters; export it without rows");
        }
        Stream<ExportedRows> own =
                request.trainingData() ? Stream.of(source.trainingRows().get()) : Stream.empty();
        return Stream.concat(own, request.inputs().stream().map(source.rows())).reduce(ExportedRows::followedBy);
    }

    /** Has the frames written, and then their manifest. */
    private void list(ExportedRows frames, Consumer<List<String>> writer) {
        expect(List.of(Manifest.FILE));
        List<String> hashes = source.optics().hashes(frames.inputs());

        writer.accept(hashes);
        files.add(frames.writeManifest(staged, hashes));
        json.put("frames", hashes.size());
        int perRow = source.optics().framesARow();
        json.put("frames_a_row", perRow);
        execution.say((perRow == 1 ? "frames: " : "rows, each of " + perRow + " frames: ")
                + frames.origins().stream()
                        .collect(Collectors.groupingBy(ExportedRows.Origin::split, TreeMap::new, Collectors.counting()))
                        .entrySet()
                        .stream()
                        .map(split -> split.getValue() + " " + split.getKey())
                        .collect(Collectors.joining(", ")));
    }

    private static InputException refusal(String message) {
        return new InputException(InputException.Kind.CANNOT_EXPORT, message);
    }
}
