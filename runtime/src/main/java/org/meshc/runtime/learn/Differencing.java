package org.meshc.runtime.learn;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import org.meshc.runtime.data.Dataset;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.data.Interval;
import org.meshc.runtime.data.Labels;
import org.meshc.runtime.data.Task;
import org.meshc.runtime.data.prepare.Differences;
import org.meshc.runtime.data.prepare.Scale;
import org.meshc.runtime.data.table.Lags;
import org.meshc.runtime.data.table.Series;
import org.meshc.runtime.learn.readings.Readings;
import org.meshc.runtime.learn.readout.Penalty;
import org.meshc.runtime.learn.readout.Targets;
import org.meshc.runtime.learn.ridge.Ridge;
import org.meshc.runtime.math.Vectors;
import org.meshc.runtime.task.Progress;

/**
 * Decides from the training rows whether a series is learnt as its {@link Differences}. That needs two signs. Its level drifts, and
 * a linear model of the differences predicts the last third of those rows about as well as one of the levels, or better.
 */
final class Differencing {
    private static final int MIN_ROWS = 15;

    /** The share of the variance that lies between the thirds of a series that drifts. */
    private static final double DRIFT = 0.05;

    /** The factor on the levels' squared error within which differences count as no worse. */
    private static final double TOLERANCE = 1.1;

    private Differencing() {}

    static Optional<Differences> of(Dataset data, int[] training) {
        if (!(data.samples() instanceof Series series)
                || series.lastValues().length == 0
                || data.labels().task() != Task.REGRESS
                || training.length < MIN_ROWS) {
            return Optional.empty();
        }
        Labels levels = data.labels();
        double[] known = levels.select(levels.values(), training);
        if (IntStream.range(0, levels.width()).noneMatch(target -> drifts(levels.column(known, target)))) {
            return Optional.empty();
        }
        Lags lags = (Lags) series.firstStep().fit(series, training);
        Differences differences = new Differences(lags.lags(), series.lastValues());
        Features windows = lags.apply(series);
        double[] withLevels = errors(windows, levels, training);
        double[] withDifferences =
                errors(differences.apply(windows), levels.less(differences.origins(windows)), training);
        // The geometric mean over the targets, so that their units do not matter.
        double logRatio = IntStream.range(0, withLevels.length)
                .mapToDouble(target -> Math.log(withDifferences[target] / withLevels[target]))
                .filter(value -> !Double.isNaN(value))
                .average()
                .orElse(0);
        return logRatio < Math.log(TOLERANCE) ? Optional.of(differences) : Optional.empty();
    }

    private static boolean drifts(double[] values) {
        Spread thirds = new Spread(IntStream.range(0, 3)
                .mapToDouble(third -> new Spread(
                                Arrays.copyOfRange(values, (int) ((long) third * values.length / 3), (int)
                                        ((third + 1L) * values.length / 3)))
                        .mean())
                .toArray());
        return Math.pow(thirds.deviation(), 2) > DRIFT * Math.pow(new Spread(values).deviation(), 2);
    }

    /** Each target's squared error on the last third, whose features are cut to the earlier range as an encoder would cut them. */
    private static double[] errors(Features features, Labels labels, int[] training) {
        int[] earlier = Arrays.copyOf(training, training.length - training.length / 3);
        int[] later = Arrays.copyOfRange(training, earlier.length, training.length);
        Interval range = new Interval(-1, 1);
        Features scaled = Scale.onto(range).fit(features, earlier).apply(features);
        Readings cut = Readings.of(Features.computed(scaled.rows(), scaled.width(), (row, into) -> {
            scaled.fill(row, into);
            Arrays.setAll(into, at -> range.clamp(into[at]));
        }));
        double[] residuals = Ridge.fit(
                        cut, earlier, Targets.of(labels, earlier), Penalty.CROSS_VALIDATED, Progress.SILENT)
                .decide(cut, later, 0, Progress.SILENT);
        Vectors.addScaled(residuals, -1, labels.select(labels.values(), later));
        return IntStream.range(0, labels.width())
                .mapToObj(target -> labels.column(residuals, target))
                .mapToDouble(column -> Vectors.dot(column, column))
                .toArray();
    }
}
