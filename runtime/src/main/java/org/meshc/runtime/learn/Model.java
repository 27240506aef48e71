package org.meshc.runtime.learn;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.data.Labels;
import org.meshc.runtime.data.Samples;
import org.meshc.runtime.data.prepare.Preparations;
import org.meshc.runtime.layer.RowNoise;
import org.meshc.runtime.learn.readings.Readings;
import org.meshc.runtime.learn.readout.Predictions;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.math.Vectors;
import org.meshc.runtime.task.Progress;

/**
 * A trained machine: all that is needed to take samples to predictions.
 *
 * @param noise the seed from which, with a row's values, the detectors' noise is drawn
 * @param classes the names of the classes, or none in regression
 * @param label the name of what is predicted
 * @param targets the name of each number where it predicts several, and otherwise none
 */
public record Model(
        Preparations preparation,
        Optics optics,
        Seed noise,
        OutputLayer head,
        List<String> classes,
        String label,
        List<String> targets) {
    public Model {
        classes = List.copyOf(classes);
        targets = List.copyOf(targets);
    }

    /** With no noise at its detectors. */
    public Model noiseless() {
        return new Model(preparation, optics.noiseless(), noise, head, classes, label, targets);
    }

    /** How new samples differ from those of training, each as a phrase. */
    public List<String> warnings(Samples samples) {
        return Stream.concat(
                        preparation.warnings(samples).stream(),
                        DataChecks.saturation(
                                optics,
                                preparation.apply(samples),
                                IntStream.range(0, samples.rows()).toArray(),
                                "rows")
                                .stream())
                .toList();
    }

    /** A prediction for each sample, from its readings, simulated or measured. */
    public Labels predict(Readings readings, Samples samples, Progress progress) {
        double[] values = decide(readings, IntStream.range(0, samples.rows()).toArray(), progress);
        preparation
                .differences()
                .ifPresent(step -> Vectors.addScaled(
                        values, 1, step.origins(preparation.first().apply(samples))));
        return new Labels(classes, values, targets);
    }

    /** For each of the first rows, each class's probability, or else its least-squares output. */
    public double[][] scores(Readings readings, int rows) {
        return head.scores(readings, IntStream.range(0, rows).toArray(), classes.size());
    }

    /** What the readout sees for each sample. */
    public Readings read(Samples samples, Workspace workspace) {
        Features inputs = preparation.apply(samples);
        return optics.read(inputs, RowNoise.byContent(noise, inputs), workspace);
    }

    /** What the readout gives for each of these rows: a class's index or the numbers, which for {@link Differences} are changes. */
    public double[] decide(Readings readings, int[] rows, Progress progress) {
        return answer(readings, rows, progress).values();
    }

    public Predictions answer(Readings readings, int[] rows, Progress progress) {
        return head.answer(readings, rows, classes.size(), progress);
    }
}
