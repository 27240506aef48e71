package org.meshc.runtime.learn.readout;

import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;
import org.meshc.runtime.data.Labels;
import org.meshc.runtime.data.Priors;
import org.meshc.runtime.learn.readings.ChannelScales;
import org.meshc.runtime.learn.readings.Roundoff;

/**
 * What a readout is to predict. A number is its own target. Each class has a target that is 1 for its rows and 0 for
 * the rest; of two classes, only the second needs one. Only each row's class is stored.
 */
public final class Targets {
    private final double[] values;
    private final int classes;
    private final int rows;
    private final double[] means;

    private final Priors priors;

    private Targets(double[] values, int count, int classes, Priors priors) {
        this.priors = priors;
        this.values = values;
        this.classes = classes;
        rows = classes > 2 ? values.length : values.length / count;
        means = classes >= 2
                ? Arrays.copyOfRange(shares(), classes - count, classes)
                : ChannelScales.of(DMatrixRMaj.wrap(rows, count, values), Roundoff.DOUBLE)
                        .means();
    }

    /** The labels of these rows, in their order. */
    public static Targets of(Labels labels, int[] rows) {
        return of(labels, rows, Priors.OBSERVED);
    }

    public static Targets of(Labels labels, int[] rows, Priors priors) {
        int classes = labels.classes().size();
        return new Targets(
                labels.select(labels.values(), rows), classes == 0 ? labels.width() : count(classes), classes, priors);
    }

    /** Numbers {@code [row, target]}. */
    public static Targets of(DMatrixRMaj numbers) {
        return new Targets(Arrays.copyOf(numbers.data, numbers.getNumElements()), numbers.numCols, 0, Priors.OBSERVED);
    }

    /** The number of targets for this many classes, which is 0 in regression. */
    public static int count(int classes) {
        return classes > 2 ? classes : 1;
    }

    public int count() {
        return means.length;
    }

    /** A number, or the index of the class with the largest output. */
    public static double decide(double[] outputs, int classes) {
        if (classes <= 2) {
            return classes == 0 ? outputs[0] : classes == 2 && outputs[0] > 0.5 ? 1 : 0;
        }
        int best = 0;
        for (int target = 1; target < classes; target++) {
            best = outputs[target] > outputs[best] ? target : best;
        }
        return best;
    }

    public double get(int row, int target) {
        return classes > 2 ? (values[row] == target ? 1 : 0) : values[row * means.length + target];
    }

    public int rows() {
        return rows;
    }

    public int classes() {
        return classes;
    }

    public int label(int row) {
        return (int) values[row];
    }

    public double[] means() {
        return means;
    }

    /** The share of the rows in each class. */
    private double[] shares() {
        int[] sizes = new int[classes];
        for (double label : values) {
            sizes[(int) label]++;
        }
        return Arrays.stream(sizes).mapToDouble(size -> (double) size / rows).toArray();
    }

    public boolean hasEqualPriors() {
        return priors == Priors.EQUAL;
    }

    /** The chance of each class before a row is seen. */
    public double[] priors() {
        double[] shares = shares();
        long present = Arrays.stream(shares).filter(share -> share > 0).count();
        return hasEqualPriors()
                ? Arrays.stream(shares)
                        .map(share -> share > 0 ? 1.0 / present : 0)
                        .toArray()
                : shares;
    }

    /** What a row of each class counts for, so that the classes have their priors. The mean over the rows is 1. */
    public double[] weights() {
        double[] shares = shares();
        double[] weights = priors();
        Arrays.setAll(weights, label -> shares[label] > 0 ? weights[label] / shares[label] : 1);
        return weights;
    }

    /** One target of every row, less its mean. */
    public double[] centred(int target) {
        double[] column = new double[rows];
        for (int row = 0; row < rows; row++) {
            column[row] = get(row, target) - means[target];
        }
        return column;
    }

    public Targets select(int[] positions) {
        int width = values.length / rows;
        double[] chosen = new double[positions.length * width];
        Arrays.setAll(chosen, at -> values[positions[at / width] * width + at % width]);
        return new Targets(chosen, count(), classes, priors);
    }
}
