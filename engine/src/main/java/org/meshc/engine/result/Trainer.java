package org.meshc.engine.result;

import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.meshc.compiler.train.TrainSettings;
import org.meshc.compiler.value.CompileError;
import org.meshc.compiler.value.InputCode;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.lab.imperfect.ImperfectCopies;
import org.meshc.runtime.lab.imperfect.MonteCarlo;
import org.meshc.runtime.learn.Experiment;
import org.meshc.runtime.learn.Optics;
import org.meshc.runtime.learn.Results;
import org.meshc.runtime.learn.Workspace;
import org.meshc.runtime.task.Parallel;
import org.meshc.runtime.task.Progress;

/** Runs every experiment of a study. They share their data and one progress bar. */
public final class Trainer {
    private Trainer() {}

    /** Where a study keeps its points as they finish. Called from any thread. */
    public interface Checkpoints {
        /** The trained point, if an earlier run finished it. */
        default Optional<PointResult> restore(PointResult point, Experiment experiment, Workspace workspace) {
            return Optional.empty();
        }

        default void keep(PointResult point) {}
    }

    public static StudyResult train(StudyResult study, Workspace workspace) {
        return train(study, workspace, new Checkpoints() {});
    }

    public static StudyResult train(StudyResult study, Workspace workspace, Checkpoints checkpoints) {
        List<PointResult> points = study.points();
        List<Optional<Experiment>> experiments = points.stream()
                .map(PointResult::compilation)
                .map(point -> point.training().map(block -> block.experiment(point.setup(), point.seed())))
                .toList();
        List<Experiment> all = experiments.stream().flatMap(Optional::stream).toList();
        all.forEach(experiment -> experiment.optics().expect(experiment.plan(), workspace));
        try (Progress.Task bar = workspace
                .progress()
                .start("training", all.stream().mapToLong(Experiment::steps).sum())) {
            IntFunction<PointResult> point = index -> experiments
                    .get(index)
                    .map(experiment -> located(
                            points.get(index),
                            () -> finish(points.get(index), experiment, workspace, bar, checkpoints)))
                    .orElse(points.get(index));
            if (all.stream().anyMatch(experiment -> experiment.optics().heavy())) {
                return new StudyResult(
                        study.attempts(),
                        IntStream.range(0, points.size()).mapToObj(point).toList());
            }
            // Points mostly share their data, which each thread would otherwise read at the same time.
            experiments
                    .get(0)
                    .ifPresent(
                            first -> located(points.get(0), () -> first.plan().data(workspace)));
            return new StudyResult(study.attempts(), Parallel.map(points.size(), point));
        }
    }

    private static PointResult finish(
            PointResult point, Experiment experiment, Workspace workspace, Progress.Task bar, Checkpoints checkpoints) {
        Optional<PointResult> earlier = checkpoints.restore(point, experiment, workspace);
        if (earlier.isPresent()) {
            bar.advance(experiment.steps());
            return earlier.get();
        }
        PointResult trained = train(point, experiment, workspace, bar);
        checkpoints.keep(trained);
        return trained;
    }

    /** The calibration is read first, so that a fault in it wastes no training. */
    private static PointResult train(PointResult point, Experiment experiment, Workspace workspace, Progress.Task bar) {
        point.calibration();
        Results results = experiment.run(workspace, bar);
        if (experiment.measurement().isPresent()) {
            return new PointResult(point.compilation(), point.setup(), Optional.of(results), Optional.empty());
        }
        Optics optics = results.first().model().optics();
        SetupResult setup = point.setup()
                .match(
                        circuit -> circuit.with(optics.firstCircuit().orElseThrow()),
                        bench -> bench.with(optics.benchState().orElseThrow()));
        Optional<ImperfectChips> chips = copies(point, optics)
                .map(copies -> new ImperfectChips(
                        MonteCarlo.run(experiment, results.first(), copies, workspace),
                        setup.match(CircuitResult::yieldReport, bench -> Optional.empty())));
        return new PointResult(
                point.compilation(),
                setup,
                Optional.of(chips.flatMap(study -> study.scores().replacement())
                        .map(results::saving)
                        .orElse(results)),
                chips);
    }

    /** The imperfect copies of trained optics, if the point declares imperfections. */
    public static Optional<ImperfectCopies> copies(PointResult point, Optics optics) {
        return point.compilation()
                .setup()
                .match(
                        circuit -> circuit.design()
                                .options()
                                .imperfections()
                                .map(flaws -> ImperfectCopies.of(optics, flaws)),
                        bench -> bench.imperfections().map(flaws -> ImperfectCopies.of(optics, flaws)));
    }

    /** Does a point's work. A fault with no file of its own is placed at its {@code data} setting. */
    private static <T> T located(PointResult point, Supplier<T> work) {
        try {
            return work.get();
        } catch (InputException fault) {
            if (fault.place().isPresent()) {
                throw fault;
            }
            Span data = point.compilation().training().orElseThrow().settings().spanOf(TrainSettings.DATA);
            String values = point.point().varied().isEmpty() ? "" : "with " + point.point() + ", ";
            throw new CompileError(InputCode.of(fault.kind()), data, values + fault.getMessage());
        }
    }
}
