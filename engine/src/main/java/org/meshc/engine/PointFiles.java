package org.meshc.engine;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.meshc.compiler.check.CompiledCircuit;
import org.meshc.compiler.fit.FitSource;
import org.meshc.compiler.place.PlacementSource;
import org.meshc.compiler.train.TrainSettings;
import org.meshc.compiler.value.Arguments;
import org.meshc.engine.StudyRun.Step;
import org.meshc.engine.option.Ports;
import org.meshc.engine.option.Terminals;
import org.meshc.engine.option.UsageException;
import org.meshc.engine.output.FileSet;
import org.meshc.engine.output.PhaseMapFiles;
import org.meshc.engine.output.PictureFiles;
import org.meshc.engine.output.ProbeFile;
import org.meshc.engine.output.ReadingsFile;
import org.meshc.engine.output.SignalFiles;
import org.meshc.engine.output.SpectrumFile;
import org.meshc.engine.output.TransferFiles;
import org.meshc.engine.result.BenchResult;
import org.meshc.engine.result.CircuitResult;
import org.meshc.engine.result.PointResult;
import org.meshc.engine.run.Illustrator;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Terminal;
import org.meshc.runtime.circuit.solve.Spectrum;
import org.meshc.runtime.data.Task;
import org.meshc.runtime.freespace.bench.Bench;
import org.meshc.runtime.freespace.bench.Modulator;
import org.meshc.runtime.io.NpyWriter;
import org.meshc.runtime.io.OutputFile;
import org.meshc.runtime.lab.drive.Drive;
import org.meshc.runtime.lab.model.LabModel;
import org.meshc.runtime.learn.Results;
import org.meshc.runtime.learn.report.ResultFiles;
import org.meshc.runtime.modelfile.ModelFile;

/** Which files each step gives one circuit or bench. */
final class PointFiles {
    static final String PLACEMENT = "placement.mesh";

    private PointFiles() {}

    /** The folder is where they will end up. */
    static FileSet of(PointResult point, Set<Step> steps, Simulation simulation, Path folder) {
        FileSet files = new FileSet();
        if (steps.contains(Step.TRAIN)) {
            point.compilation().training().ifPresent(training -> train(point, training.settings(), files));
        }
        point.circuit().ifPresent(circuit -> {
            if (steps.contains(Step.SIMULATE)) {
                simulate(circuit, simulation, files);
            }
            if (steps.contains(Step.COMPILE)) {
                compile(circuit, folder, files);
            }
            if (steps.contains(Step.MODEL)) {
                TransferFiles.list(circuit.circuit(), circuit.wavelengths(), files);
            }
        });
        point.bench().ifPresent(bench -> {
            if (steps.contains(Step.SIMULATE)) {
                simulate(bench, simulation, files);
            }
            if (steps.contains(Step.MODEL) || steps.contains(Step.TRAIN)) {
                PictureFiles.listMasks(bench.bench(), bench::state, files);
            }
            if (steps.contains(Step.MODEL)) {
                Modulator modulator = bench.bench().modulator();
                files.add(
                        "embedding.npy",
                        file -> NpyWriter.write(
                                file,
                                NpyWriter.Type.FLOAT64,
                                modulator.drawEmbedding(bench.repeat()),
                                modulator.rows(),
                                modulator.columns()));
            }
        });
        return files;
    }

    private static void train(PointResult point, Arguments settings, FileSet files) {
        Supplier<Results> results = point.results()::orElseThrow;
        files.add(
                ModelFile.NAME,
                file -> LabModel.of(results.get().first(), point.calibration(), settings.find(TrainSettings.READINGS))
                        .write(file));
        files.add(
                "predictions.csv",
                file -> ResultFiles.writePredictions(file, results.get().first()));
        files.addIf(
                settings.get(TrainSettings.TASK) == Task.CLASSIFY,
                "confusion.csv",
                file -> ResultFiles.writeConfusion(file, results.get()));
        files.addIf(
                settings.has(TrainSettings.OPTIMIZE),
                "evolution.csv",
                file -> ResultFiles.writeEvolution(file, results.get()));
        files.addIf(
                point.isImperfect() && !settings.has(TrainSettings.READINGS),
                "chips.csv",
                file -> point.chips().orElseThrow().write(file));
    }

    private static void simulate(CircuitResult circuit, Simulation simulation, FileSet files) {

        simulation
                .input()
                .ifPresent(input -> files.add(
                        "readings.npy",
                        file -> ReadingsFile.write(
                                circuit.swept(), input, circuit.repeat(), simulation.noise(), file)));
        List<Spectrum.PortPair> paths = Ports.paths(circuit.compiled(), simulation.ports());
        files.add(
                "spectrum.csv",
                file -> SpectrumFile.write(circuit.circuit(), circuit.wavelengths(), paths, circuit.spread(), file));
        SignalFiles.list(circuit.signals().radio(), circuit.signals().waveforms(), files);
        Map<String, Terminal> probes = new LinkedHashMap<>();
        simulation.probes().forEach(name -> probes.put(name.strip(), Terminals.named(name, circuit.compiled())));
        List<Integer> inputs =
                paths.stream().map(Spectrum.PortPair::in).distinct().toList();
        files.addIf(
                !probes.isEmpty() && !inputs.isEmpty(),
                "probes.csv",
                file -> ProbeFile.write(circuit.circuit(), circuit.wavelengths(), inputs, probes, file));
    }

    private static void simulate(BenchResult result, Simulation simulation, FileSet files) {
        if (simulation.sweep().isPresent()
                || !simulation.ports().isEmpty()
                || !simulation.probes().isEmpty()) {
            throw new UsageException(
                    "--sweep, --ports and --probe are for circuits; a bench takes --input, and --vary for its wavelength");
        }
        Bench bench = simulation.noise() ? result.bench() : result.bench().noiseless();
        simulation
                .input()
                .ifPresent(input -> files.addAll(
                        PictureFiles.names(bench),
                        folder -> PictureFiles.write(bench, input, result.repeat(), folder)));
    }

    private static void compile(CircuitResult result, Path folder, FileSet files) {
        CompiledCircuit compiled = result.compiled();
        Circuit circuit = compiled.circuit();
        PhaseMapFiles.list(circuit, compiled.placement().namesOfCells(), files);
        TransferFiles.listMixing(compiled.analysis(), files);
        // Compiling an earlier placement, perhaps edited, into its own folder must not write over it.
        boolean onChip = compiled.design().chipText().isPresent();
        boolean placed =
                (onChip || compiled.fit().isPresent()) && !compiled.origin().isFile(folder.resolve(PLACEMENT));
        files.addIf(placed, PLACEMENT, file -> OutputFile.writeString(file, placementSource(compiled, folder)));
        Illustrator illustrator = Illustrator.load();
        files.addIf(
                illustrator.canDraw(circuit),
                "chip.svg",
                file -> OutputFile.writeString(file, illustrator.chip(compiled)));
        files.addIf(
                compiled.design().options().calibration().isPresent(),
                Drive.FILE,
                file -> result.drive().orElseThrow().write(file.resolveSibling("")));
    }

    /** A program for this folder that compiles to the same circuit with no search. It must be on a chip, or have a fit. */
    static String placementSource(CompiledCircuit compiled, Path folder) {
        return PlacementSource.of(
                        compiled.design(), compiled.circuit(), compiled.placement(), compiled.origin(), folder)
                .orElseGet(() -> FitSource.of(
                        compiled.name(), compiled.fit().orElseThrow().fitted().values(), compiled.origin(), folder));
    }
}
