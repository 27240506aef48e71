package org.meshc.engine;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.meshc.compiler.Attempt;
import org.meshc.compiler.Compilation;
import org.meshc.compiler.Request;
import org.meshc.compiler.TableChoice;
import org.meshc.compiler.check.Compiled;
import org.meshc.compiler.elaborate.Program;
import org.meshc.compiler.train.TrainCode;
import org.meshc.compiler.train.TrainSettings;
import org.meshc.compiler.value.CompileError;
import org.meshc.compiler.value.FitCode;
import org.meshc.engine.option.Drives;
import org.meshc.engine.option.SignalRequest;
import org.meshc.engine.option.Sweeps;
import org.meshc.engine.option.UsageException;
import org.meshc.engine.output.FileSet;
import org.meshc.engine.output.StudyFiles;
import org.meshc.engine.result.DeviceResult;
import org.meshc.engine.result.PointResult;
import org.meshc.engine.result.StudyResult;
import org.meshc.engine.result.Trainer;
import org.meshc.engine.run.Caches;
import org.meshc.engine.run.Execution;
import org.meshc.engine.run.Illustrator;
import org.meshc.engine.run.Observer;
import org.meshc.grammar.source.Diagnostic;
import org.meshc.runtime.io.Json;
import org.meshc.runtime.io.OutputFile;
import org.meshc.runtime.io.OutputFolder;
import org.meshc.runtime.lab.measured.Measurement;
import org.meshc.runtime.learn.Experiment;
import org.meshc.runtime.learn.Workspace;
import org.meshc.runtime.task.Parallel;
import org.meshc.runtime.text.Wording;

/** A program at every point of its study, taken through the steps that a request asks for. */
final class StudyRun {
    enum Step {
        CHECK,
        TRAIN,
        SIMULATE,
        COMPILE,
        MODEL,
        REPORT
    }

    private static final String STUDY = "study.csv";
    private static final String RESULTS = "results.json";
    private static final String SCORES = "results.csv";
    private static final int MAX_NAMED = 12;

    private final ProgramRequest request;
    private final Simulation simulation;
    private final Path folder;
    private final Execution execution;
    private final Caches caches;
    private final FinishedPoints finished;
    private final boolean single;
    private final boolean named;
    private final Map<List<String>, ObjectNode> entries = new HashMap<>();
    private StudyResult study;

    /** Compiles every experiment with its own study if it is for training, and otherwise each circuit and bench once. */
    StudyRun(
            Optional<Program> loaded,
            ProgramRequest request,
            boolean training,
            TableChoice table,
            Simulation simulation,
            Path folder,
            Execution execution,
            Caches caches,
            FinishedPoints finished) {
        this.finished = finished;
        this.request = request;
        this.simulation = simulation;
        this.folder = folder;
        this.execution = execution;
        this.caches = caches;
        Optional<double[]> sweep = simulation.sweep().map(Sweeps::wavelengths);
        SignalRequest signals = simulation.signals();
        List<Attempt> attempts = loaded.map(program -> caches.compiler(
                                program,
                                request.forCompiler(training).with(table),
                                finished.store(),
                                execution.observer().progress())
                        .attempt(
                                key -> request.point().isEmpty()
                                        || request.point().equals(key),
                                execution.log()))
                .orElse(List.of());
        if (attempts.isEmpty() && !execution.log().hasErrors()) {
            throw new UsageException("this study has no point " + request.point());
        }
        study = StudyResult.of(attempts, sweep, signals, finished::memo);
        if (!execution.log().hasErrors()) {
            signals.requireDriven(study.points().stream()
                    .flatMap(point -> point.circuit().stream())
                    .map(result -> result.circuit().layout()));
        }
        single = study.isSingle();
        named = study.hasSeveralNames();
        for (Attempt attempt : study.attempts()) {
            ObjectNode entry = single
                    ? execution.document()
                    : execution.document().withArrayProperty("points").addObject();
            entries.put(attempt.key(), PointResult.label(attempt, entry));
        }
        execution.reads(simulation.files());
        study.points().forEach(point -> execution.reads(inputs(point.compilation(), training)));
    }

    /** Only training reads the manifest of measured readings, so an export may renew it. */
    private static List<Path> inputs(Compilation compilation, boolean training) {
        Optional<Path> unread = compilation
                .training()
                .filter(block -> !training)
                .flatMap(block -> block.settings().find(TrainSettings.READINGS))
                .flatMap(Measurement::manifest);
        return compilation.inputs().stream()
                .filter(input -> !unread.equals(Optional.of(input)))
                .toList();
    }

    StudyResult study() {
        return study;
    }

    /** The point's part of the JSON document. */
    ObjectNode json(PointResult point) {
        return Objects.requireNonNull(entries.get(point.compilation().key()));
    }

    Path folder(PointResult point) {
        return point.point().folder(named ? folder.resolve(point.compilation().name()) : folder);
    }

    /** The one that holds the folders of its states. */
    Path folder(DeviceResult device) {
        return device.point()
                .folder(
                        named
                                ? folder.resolve(device.states()
                                        .get(0)
                                        .result()
                                        .compiled()
                                        .name())
                                : folder);
    }

    Workspace workspace() {
        return caches.workspace(execution.observer().progress());
    }

    /** Reports what was found, even if a check failed. */
    void check() {
        Observer observer = execution.observer();
        List<PointResult> points = study.points();
        Parallel.forEach(points.size(), index -> points.get(index).setup().describe(json(points.get(index))));
        if (!points.isEmpty()) {
            observer.checked(study);
        }
    }

    void run(Set<Step> steps) {
        if (!execution.log().hasErrors()) {
            claim(steps);
        }
        // A search changes the circuit, and every figure is to be that of the one that is saved.
        boolean searches = !execution.log().hasErrors()
                && trains(steps)
                && study.points().stream()
                        .flatMap(point -> point.compilation().training().stream())
                        .anyMatch(training -> training.settings().has(TrainSettings.OPTIMIZE));
        if (steps.contains(Step.CHECK) && !searches) {
            check();
        }
        if (execution.log().hasErrors()) {
            reportFailedFit();
            return;
        }
        resume(steps);
        if (trains(steps)) {
            study = Trainer.train(study, workspace(), checkpoints(steps));
            if (steps.contains(Step.CHECK) && searches) {
                check();
            }
            execution.observer().trained(study);
            execution
                    .document()
                    .putArray("results")
                    .addAll(study.trained().stream()
                            .map(PointResult::resultsJson)
                            .toList());
        }
        write(steps);
    }

    /** The page shows how near the best start came, and takes the place of any earlier one that passed. */
    private void reportFailedFit() {
        List<Diagnostic> errors = execution.log().diagnostics().stream()
                .filter(Diagnostic::isError)
                .toList();
        if (errors.stream().allMatch(error -> error.code() == FitCode.FIT_FAILED)
                && request.point().isEmpty()) {
            claimPage();
            commit(report(execution.output().staged(folder)));
        }
    }

    private void claimPage() {
        execution.output().expect(folder.resolve(Illustrator.PAGE));
        execution.output().retire(folder.resolve(Illustrator.FIGURES));
    }

    private Path staged(PointResult point) {
        return execution.output().staged(folder(point));
    }

    private FileSet files(PointResult point, Set<Step> steps) {
        return PointFiles.of(point, steps, simulation, folder(point));
    }

    /** Stages the files of the points that an earlier run finished. */
    private void resume(Set<Step> steps) {
        List<PointResult> points = finished.keepsAny() ? study.points() : List.of();
        long found = points.stream()
                .filter(point -> finished.restoreFiles(
                        point, staged(point), () -> files(point, steps).names()))
                .count();
        if (found > 0) {
            execution.say("resuming from " + Wording.count(found, "finished point") + " of " + points.size());
        }
    }

    private Trainer.Checkpoints checkpoints(Set<Step> steps) {
        return new Trainer.Checkpoints() {
            @Override
            public Optional<PointResult> restore(PointResult point, Experiment experiment, Workspace workspace) {
                return finished.restore(point, experiment, staged(point), workspace);
            }

            @Override
            public void keep(PointResult point) {
                if (finished.keepsAny()) {
                    finish(point, steps);
                }
            }
        };
    }

    /** Stages whichever of a point's files are missing, and names them all. */
    private List<String> finish(PointResult point, Set<Step> steps) {
        List<String> names = files(point, steps).write(staged(point));
        finished.keep(point, staged(point), names);
        return names;
    }

    private boolean trains(Set<Step> steps) {
        return steps.contains(Step.TRAIN)
                && study.points().stream()
                        .anyMatch(point -> point.compilation().training().isPresent());
    }

    /** Finds a clash of names before any work is done. */
    private void claim(Set<Step> steps) {
        if (!steps.contains(Step.CHECK) && !trains(steps) && request.point().isEmpty()) {
            Compiled setup = study.points().get(0).compilation().setup();
            throw new CompileError(
                    TrainCode.NOTHING_TO_TRAIN,
                    setup.span(),
                    "this file has no train block",
                    "add `train " + setup.name() + " { data = table(\"file.csv\") }`");
        }
        OutputFolder output = execution.output();
        if (!single) {
            output.expect(folder.resolve(STUDY));
        }
        for (PointResult point : study.points()) {
            files(point, steps).claim(output, folder(point));
            if (steps.contains(Step.TRAIN) && point.compilation().training().isPresent()) {
                List.of(folder(point).resolve(RESULTS), folder.resolve(RESULTS), folder.resolve(SCORES))
                        .forEach(output::expect);
            }
        }
        if (steps.contains(Step.REPORT)) {
            claimPage();
        }
    }

    /** The results come after the points' files, since they copy the document that lists those. */
    private void write(Set<Step> steps) {
        List<PointResult> points = study.points();
        List<List<String>> written = Parallel.map(points.size(), index -> write(points.get(index), steps));
        for (int index = 0; index < points.size(); index++) {
            json(points.get(index))
                    .put("folder", folder(points.get(index)).toString())
                    .set("files", Json.strings(written.get(index)));
        }
        Path staged = execution.output().staged(folder);
        List<String> names = new ArrayList<>(steps.contains(Step.REPORT) ? report(staged) : List.of());
        if (trains(steps)) {
            StudyFiles.writeScores(study, staged.resolve(SCORES));
            Json.write(staged.resolve(RESULTS), execution.completedDocument());
            names.addAll(List.of(RESULTS, SCORES));
        }
        String files = written.stream().flatMap(List::stream).distinct().collect(Collectors.joining(", "));
        if (!single) {
            StudyFiles.writeQuantities(study, staged.resolve(STUDY));
        }
        names.add(single ? files : STUDY + ", and in " + Wording.count(points.size(), "folder") + " " + files);
        commit(names);
    }

    private void commit(List<String> names) {
        List<String> earlier = execution.commit("wrote " + folder + ": " + String.join(", ", names));
        if (!earlier.isEmpty()) {
            execution.say("kept there from an earlier run, and not updated: "
                    + String.join(", ", earlier.subList(0, Math.min(MAX_NAMED, earlier.size())))
                    + (earlier.size() > MAX_NAMED ? ", and " + (earlier.size() - MAX_NAMED) + " more" : ""));
        }
    }

    private List<String> write(PointResult point, Set<Step> steps) {
        if (!single && point.results().isPresent()) {
            ObjectNode own = Json.object();
            own.putArray("results").add(point.resultsJson());
            Json.write(staged(point).resolve(RESULTS), own);
        }
        return finish(point, steps);
    }

    private List<String> report(Path staged) {
        List<String> arguments =
                new ArrayList<>(List.of(String.valueOf(Path.of(request.file()).getFileName())));
        BiConsumer<String, Object> option = (name, value) -> arguments.addAll(List.of(name, value.toString()));
        request.set().forEach(value -> option.accept(Request.SET, value));
        request.vary().forEach(axis -> option.accept(Request.VARY, axis));
        Optional.ofNullable(request.seed()).ifPresent(seed -> option.accept("--seed", seed));
        simulation.sweep().ifPresent(sweep -> option.accept("--sweep", sweep));
        simulation.rf().ifPresent(sweep -> option.accept("--rf", sweep));
        simulation.drive().ifPresent(drive -> {
            option.accept(
                    "--drive", Drives.file(drive).<Object>map(Path::getFileName).orElse(drive));
            arguments.addAll(simulation.align() ? List.of("--align") : List.of());
            arguments.addAll(simulation.noise() ? List.of("--noise") : List.of());
        });
        if (!simulation.ports().isEmpty()) {
            option.accept("--ports", String.join(",", simulation.ports()));
        }
        if (!simulation.probes().isEmpty()) {
            option.accept("--probe", String.join(",", simulation.probes()));
        }
        Map<String, String> files = Illustrator.load()
                .report(study, execution.log().diagnostics(), arguments, simulation.ports(), simulation.probes());
        files.forEach((name, text) -> OutputFile.writeString(staged.resolve(name), text));
        return files.size() > 1 ? List.of(Illustrator.PAGE, Illustrator.FIGURES + "/") : List.of(Illustrator.PAGE);
    }
}
