package org.meshc.runtime.lab.imperfect;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.lab.ForwardingOptics;
import org.meshc.runtime.learn.Experiment;
import org.meshc.runtime.learn.Metric;
import org.meshc.runtime.learn.Optics;
import org.meshc.runtime.learn.Problem;
import org.meshc.runtime.learn.RowNoise;
import org.meshc.runtime.learn.Spread;
import org.meshc.runtime.learn.Trial;
import org.meshc.runtime.learn.Workspace;
import org.meshc.runtime.learn.mesh.MeshOptics;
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
    public static MonteCarlo run(Experiment experiment, Trial trial, Imperfections imperfections, Workspace workspace) {
        MeshOptics ideal = (MeshOptics) trial.model().optics();
        Problem problem = trial.problem();
        Metric metric = problem.metric();
        int[] rows = IntStream.range(0, problem.inputs().rows()).toArray();

        Workspace quiet = workspace.silent();
        AcrossChips robust = AcrossChips.train(experiment, trial, imperfections, quiet);
        try (Progress.Task bar = workspace.progress().start("imperfect chips", imperfections.chips())) {
            List<double[]> scores = Parallel.map(imperfections.chips(), number -> {
                ImperfectChip chip = ImperfectChip.draw(ideal.circuit(), imperfections, problem.repeat(), number);
                Optics made = new Replay(ideal, chip.watts(ideal, problem.inputs(), rows));
                Optics later = imperfections.drifts()
                        ? new Replay(ideal, chip.drifted().watts(ideal, problem.inputs(), rows))
                        : made;
                double[] each = {
                    trial.testOn(later, quiet).get(metric),
                    experiment
                            .retrain(problem, made, quiet)
                            .testOn(later, quiet)
                            .get(metric),
                    robust.trial().testOn(later, quiet).get(metric)
                };
                bar.advance(1);
                return each;
            });
            return new MonteCarlo(
                    metric,
                    Spread.of(scores, each -> each[0]),
                    Spread.of(scores, each -> each[1]),
                    Spread.of(scores, each -> each[2]),
                    Optional.of(robust.trial()).filter(unused -> robust.better()));
        }
    }

    /** The light that one chip gave for the problem's rows, behind the ideal circuit's detectors and converters. */
    private record Replay(MeshOptics ideal, double[][] watts) implements ForwardingOptics {
        @Override
        public Optics modelled() {
            return ideal;
        }

        @Override
        public Readings read(Features inputs, RowNoise noise, Workspace workspace) {
            return Readings.of(ideal.detect(watts, noise));
        }
    }
}
