package org.meshc.runtime.learn;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.runtime.data.Labels;
import org.meshc.runtime.data.Priors;
import org.meshc.runtime.data.Task;
import org.meshc.runtime.learn.readout.Predictions;
import org.meshc.runtime.learn.readout.Targets;

/** A measure of predictions against labels. */
public enum Metric {
    ACCURACY,
    /** The mean, over the classes that occur, of the share of their rows that were recognised. */
    BALANCED_ACCURACY,
    /** The area under the ROC curve: the chance that a row of the second class is ranked above one of the first. */
    ROC_AUC,
    /** Over all the targets together. */
    RMSE,
    /** One less the NMSE. */
    R2,
    /** The squared error over the labels' variance, as a mean over the targets; NaN if one does not vary. */
    NMSE;

    /** The metrics of these labels, the main one first. Several targets may be in different units. */
    public static List<Metric> of(Labels labels, Priors priors) {
        if (labels.task() == Task.REGRESS) {
            return labels.width() > 1 ? List.of(NMSE, R2, RMSE) : List.of(RMSE, R2, NMSE);
        }
        Stream<Metric> shares = priors == Priors.EQUAL
                ? Stream.of(BALANCED_ACCURACY, ACCURACY)
                : Stream.of(ACCURACY, BALANCED_ACCURACY);
        return Stream.concat(shares, Stream.of(ROC_AUC).limit(labels.classes().size() == 2 ? 1 : 0))
                .toList();
    }

    /** The name in files. */
    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** A score with the sign that makes more of it better. */
    public double merit(double score) {
        return this == RMSE || this == NMSE ? -score : score;
    }

    /** Measures predictions that count along the rows. */
    public double measure(Labels labels, int[] rows, Predictions predictions) {
        return measure(labels, rows, this == ROC_AUC ? predictions.ranks() : predictions.values());
    }

    /** The same from their values alone, or for the ROC area their ranks. */
    public double measure(Labels labels, int[] rows, double[] predictions) {
        if (this == ROC_AUC) {
            return rocArea(labels, rows, predictions);
        }
        double mean = Arrays.stream(shares(labels, rows, predictions)).sum() / rows.length;
        return this == RMSE ? Math.sqrt(mean) : this == R2 ? 1 - mean : mean;
    }

    /** Each row's part in the metric, whose mean is an accuracy, the RMSE squared or the NMSE. */
    double[] shares(Labels labels, int[] rows, double[] predictions) {
        double[] wanted = labels.select(labels.values(), rows);
        double[] shares = new double[rows.length];
        if (labels.task() == Task.CLASSIFY && (this == ACCURACY || this == BALANCED_ACCURACY)) {
            double[] weights = Targets.of(labels, rows, this == ACCURACY ? Priors.OBSERVED : Priors.EQUAL)
                    .weights();
            Arrays.setAll(shares, i -> wanted[i] == predictions[i] ? weights[(int) wanted[i]] : 0);
            return shares;
        }
        int width = labels.width();
        for (int target = 0; target < width; target++) {
            double unit = this == RMSE ? 1 : Math.pow(new Spread(labels.column(wanted, target)).deviation(), 2);
            for (int i = 0; i < rows.length; i++) {
                double miss = wanted[i * width + target] - predictions[i * width + target];
                shares[i] += unit > 0 ? miss * miss / unit / width : Double.NaN;
            }
        }
        return shares;
    }

    /** The Mann-Whitney statistic, in which a tie counts a half. NaN if a class is absent. */
    private static double rocArea(Labels labels, int[] rows, double[] ranks) {
        IntFunction<double[]> ofClass = label -> IntStream.range(0, rows.length)
                .filter(i -> labels.values()[rows[i]] == label)
                .mapToDouble(i -> ranks[i])
                .toArray();
        double[] first = ofClass.apply(0);
        double[] second = ofClass.apply(1);
        Arrays.parallelSort(first);
        Arrays.parallelSort(second);
        double wins = 0;
        int below = 0;
        int notAbove = 0;
        for (double rank : second) {
            while (below < first.length && first[below] < rank) {
                below++;
            }
            while (notAbove < first.length && first[notAbove] <= rank) {
                notAbove++;
            }
            wins += (below + notAbove) / 2.0;
        }
        return wins / first.length / second.length;
    }
}
