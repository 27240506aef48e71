package org.meshc.runtime.learn;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.meshc.runtime.data.Dataset;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.data.Labels;
import org.meshc.runtime.data.Priors;
import org.meshc.runtime.data.Samples;
import org.meshc.runtime.data.SparseRow;
import org.meshc.runtime.data.Split;
import org.meshc.runtime.data.prepare.Preparations;
import org.meshc.runtime.data.text.TfIdf;
import org.meshc.runtime.layer.RowNoise;
import org.meshc.runtime.learn.readings.Readings;
import org.meshc.runtime.learn.readout.Predictions;
import org.meshc.runtime.learn.readout.Readout;
import org.meshc.runtime.learn.readout.Targets;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.math.Vectors;
import org.meshc.runtime.task.Progress;

/**
 * One repeat's data, split and ready for the optics. Where the test rows come from a data set of their own, they are
 * numbered on from the end of the first, in the labels, the split and the inputs alike.
 *
 * @param repeat the seed of the repeat
 * @param origins what each label is measured from where a series is learnt as its {@link Differences}, and otherwise none
 * @param inputs the prepared values of every row
 */
public record Problem(
        Seed repeat,
        Dataset data,
        Optional<Dataset> test,
        Labels labels,
        double[] origins,
        Split split,
        Preparations preparation,
        Features inputs,
        Priors priors) {
    /** The main metric, by which models are compared. */
    public Metric metric() {
        return Metric.of(labels, priors).get(0);
    }

    /** What a readout is to learn from these rows. */
    public Targets targets(int[] rows) {
        return Targets.of(learnt(), rows, priors);
    }

    /** The labels as a readout learns them. */
    public Labels learnt() {
        return origins.length == 0 ? labels : labels.less(origins);
    }

    /** Turns a readout's answers for these rows into predictions of the labels. */
    public Predictions restored(int[] rows, Predictions answers) {
        if (origins.length == 0) {
            return answers;
        }
        double[] values = labels.select(origins, rows);
        Vectors.addScaled(values, 1, answers.values());
        return Predictions.of(values);
    }

    /** The predictions of a readout that has learnt these {@link #targets}. */
    public Predictions answerTestRows(Readout readout, Readings readings, Progress progress) {
        return restored(
                split.test(),
                readout.answer(readings, split.test(), labels.classes().size(), progress));
    }

    /** The scores of a model on the test rows of these readings, which may be those of a drifted or imperfect chip. */
    public Scores test(Model model, Readings readings) {
        return Scores.of(
                labels, split.test(), restored(split.test(), model.answer(readings, split.test(), Progress.SILENT)));
    }

    /** Every row, as some other preparation would have it. */
    public Features through(Function<Samples, Features> other) {
        return joined(data, test, other);
    }

    /** The sparse weights of every text. */
    public List<SparseRow> weights(TfIdf tfIdf) {
        return Stream.concat(Stream.of(data), test.stream())
                .flatMap(texts -> tfIdf.weights(texts.samples()).stream())
                .toList();
    }

    static Features joined(Dataset data, Optional<Dataset> test, Function<Samples, Features> preparation) {
        Features first = preparation.apply(data.samples());
        return test.map(rest -> first.followedBy(preparation.apply(rest.samples())))
                .orElse(first);
    }

    Problem with(Split other) {
        return new Problem(repeat, data, test, labels, origins, other, preparation, inputs, priors);
    }

    public RowNoise noise() {
        return RowNoise.byPosition(repeat.split("noise"));
    }

    /** A row's number within its own data set. */
    public int rowInFile(int row) {
        return row < data.rows() ? row : row - data.rows();
    }
}
