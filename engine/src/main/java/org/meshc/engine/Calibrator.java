package org.meshc.engine;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.meshc.compiler.check.CompiledCircuit;
import org.meshc.engine.option.UsageException;
import org.meshc.engine.result.CircuitResult;
import org.meshc.engine.result.StudyResult;
import org.meshc.engine.run.Execution;
import org.meshc.grammar.source.Located;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.io.Json;
import org.meshc.runtime.lab.calibrate.CalibrationFit;
import org.meshc.runtime.lab.calibrate.Rig;
import org.meshc.runtime.lab.calibrate.SweepPlan;
import org.meshc.runtime.lab.drive.Calibration;
import org.meshc.runtime.lab.drive.CalibrationReader;
import org.meshc.runtime.lab.drive.CalibrationWriter;
import org.meshc.runtime.lab.drive.Heaters;
import org.meshc.runtime.lab.export.Qontrol;
import org.meshc.runtime.lab.frames.FrameFolder;
import org.meshc.runtime.lab.frames.PowerTable;
import org.meshc.runtime.math.Seed;

/** Takes one step of a chip's calibration. */
record Calibrator(CalibrateRequest request, Path folder, Execution execution) {
    private static final String TEMPLATE_FILE = "calibration.template.csv";
    private static final int MAX_FRAMES = 20_000;

    void calibrate(StudyResult study) {
        if (execution.log().hasErrors()) {
            return;
        }
        execution.reads(Stream.of(request.table(), request.readings(), request.plan())
                .flatMap(Optional::stream)
                .toList());
        List<CircuitResult> circuits = study.points().stream()
                .flatMap(point -> point.circuit().stream())
                .toList();
        if (circuits.stream()
                        .map(result -> result.circuit().wiring())
                        .distinct()
                        .count()
                != 1) {
            throw refusal("one chip is calibrated at a time, and this file has "
                    + (circuits.isEmpty() ? "no circuit" : "circuits on several"));
        }
        List<String> files = step(circuits.get(0).compiled(), execution.output().staged(folder));
        execution.document().put("folder", folder.toString()).set("files", Json.strings(files));
        execution.commit("wrote " + folder + ": " + String.join(", ", files));
    }

    private List<String> step(CompiledCircuit compiled, Path staged) {
        Layout layout = compiled.circuit().layout();
        Optional<Path> table = request.table()
                .or(() -> compiled.design()
                        .options()
                        .calibration()
                        .map(Located::value)
                        .filter(file -> request.readings().isPresent() || Files.exists(file)));
        if (table.isEmpty() && request.readings().isPresent()) {
            throw refusal("calibration needs the table that the plan was made from; give it with --calibration");
        }
        if (table.isEmpty() || request.template()) {
            CalibrationWriter.writeTemplate(staged.resolve(TEMPLATE_FILE), new Heaters(layout.wiring()));
            execution.say("Fill in each heater's channel, estimated power for π, resistance, limit and converter, and"
                    + " leave its offset and imbalance blank.\nSave the table under a name of your own, give it as"
                    + " the chip's `calibration` or with --calibration, and run this again.");
            return List.of(TEMPLATE_FILE);
        }
        Rig rig = rig(compiled);
        Calibration given = CalibrationReader.read(table.get(), layout.chip());
        Optional<Path> readings = request.readings();
        if (readings.isEmpty()) {
            return plan(rig, given, new Seed(compiled.origin().seed()).split("calibration"), staged);
        }
        CalibrationOutput.FILES.forEach(name -> execution.output().expect(folder.resolve(name)));
        SweepPlan plan =
                SweepPlan.read(request.plan().orElseGet(() -> readings.get().resolveSibling(SweepPlan.FILE)), rig);
        CalibrationFit fit = CalibrationFit.fit(
                rig,
                given,
                plan,
                plan.readPowers(readings.get(), rig),
                execution.observer().progress());
        return new CalibrationOutput(fit, readings.get()).report(execution, staged);
    }

    private static Rig rig(CompiledCircuit compiled) {
        Layout layout = compiled.circuit().layout();
        int heaters = new Heaters(layout.wiring()).count();
        if (heaters == 0 || heaters > SweepPlan.MAX_HEATERS) {
            throw refusal(
                    "this chip has " + heaters + " heaters, but calibration supports 1 to " + SweepPlan.MAX_HEATERS);
        }
        Rig rig = new Rig(layout, compiled.design().chipText().isEmpty());
        if (rig.routes() == 0) {
            throw refusal("no light can pass between any two usable ports of this chip");
        }
        return rig;
    }

    private List<String> plan(Rig rig, Calibration table, Seed seed, Path staged) {
        int frames = UsageException.within(
                "frames",
                rig.inputs().length,
                MAX_FRAMES,
                request.frames().orElse(Math.min(MAX_FRAMES, SweepPlan.usualFrames(rig))));
        Stream.concat(Stream.of(SweepPlan.FILE), Qontrol.COMPANIONS.stream())
                .map(folder::resolve)
                .forEach(execution.output()::expect);
        FrameFolder.in(folder, ".txt").expect(frames, execution.output());

        SweepPlan plan = SweepPlan.draw(rig, table, frames, seed);
        List<String> files =
                new ArrayList<>(List.of(Qontrol.writeFrames(table, frames, frame -> plan.volts()[frame], staged)));
        files.addAll(Qontrol.writeCompanions(table, staged));
        files.add(plan.write(staged, rig));
        files.add(PowerTable.writeTemplate(staged, plan.hashes(), rig.channels()));
        execution.document().put("frames", frames).put("routes", rig.routes()).put("wavelength_m", rig.wavelength());
        execution.say(String.format(
                Locale.ROOT,
                "plan: %d frames sweep %d heaters over %d routes, at %.3f nm\nFor each frame, light its input, set its voltages and record its outputs. Then run this again with --readings.",
                frames,
                table.actuators().size(),
                rig.routes(),
                1e9 * rig.wavelength()));
        return files;
    }

    private static InputException refusal(String message) {
        return new InputException(InputException.Kind.BAD_CALIBRATION, message);
    }
}
