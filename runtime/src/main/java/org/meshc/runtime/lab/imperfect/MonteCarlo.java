package org.meshc.runtime.lab.imperfect;

import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.runtime.learn.Experiment;
import org.meshc.runtime.learn.Metric;
import org.meshc.runtime.learn.Optics;
import org.meshc.runtime.learn.Problem;
import org.meshc.runtime.learn.Spread;
import org.meshc.runtime.learn.Trial;
import org.meshc.runtime.learn.Workspace;
import org.meshc.runtime.learn.readings.Readings;
import org.meshc.runtime.task.Parallel;
import org.meshc.runtime.task.Progress;

/**
 * A trained model on many imperfect chips. Each is tested after its drift, on the model's own test rows.
 *
 * @param transferred the main metric on each chip, for the readout that was trained on the ideal circuit
 * @param retrained the same for a readout trained on that chip, before the drift
 * @param acrossChips the same for the one readout that was trained across other chips
 * @param replacement that readout behind the ideal circuit, where it is the one to save
 */
public record MonteCarlo(
        Metric metric, Spread transferred, Spread retrained, Spread acrossChips, Optional<Trial> replacement) {
    public static MonteCarlo run(Experiment experiment, Trial trial, ImperfectCopies copies, Workspace workspace) {
        Optics ideal = trial.model().optics();
        Problem problem = trial.problem();
        Metric metric = problem.metric();
        AcrossChips robust = AcrossChips.train(experiment, trial, copies, workspace.silent());
        try (Progress.Task bar = workspace.progress().start("imperfect chips", copies.count())) {
            IntFunction<double[]> score = number -> {
                Readings made =
                        copies.reader().read(problem.repeat(), number, false, problem.inputs(), problem.noise());
                Readings later = copies.drifts()
                        ? copies.reader().read(problem.repeat(), number, true, problem.inputs(), problem.noise())
                        : made;
                double[] each = Stream.of(
                                trial.model(),
                                experiment.retrain(problem, ideal, made),
                                robust.trial().model())
                        .mapToDouble(model -> problem.test(model, later).get(metric))
                        .toArray();
                bar.advance(1);
                return each;
            };
            List<double[]> scores = ideal.heavy()
                    ? IntStream.range(0, copies.count()).mapToObj(score).toList()
                    : Parallel.map(copies.count(), score);
            return new MonteCarlo(
                    metric,
                    Spread.of(scores, each -> each[0]),
                    Spread.of(scores, each -> each[1]),
                    Spread.of(scores, each -> each[2]),
                    Optional.of(robust.trial()).filter(unused -> robust.better()));
        }
    }
}
