package org.meshc.runtime.math;

import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;

/** Inner loops over arrays of real numbers. */
public final class Vectors {
    private Vectors() {}

    public static double dot(double[] left, double[] right) {
        return dot(left, 0, right, 0, left.length);
    }

    /** Four running sums, since each addition to a single one would wait for the last. */
    public static double dot(double[] left, int leftStart, double[] right, int rightStart, int length) {
        double first = 0;
        double second = 0;
        double third = 0;
        double fourth = 0;
        int i = 0;
        for (; i + 3 < length; i += 4) {
            first += left[leftStart + i] * right[rightStart + i];
            second += left[leftStart + i + 1] * right[rightStart + i + 1];
            third += left[leftStart + i + 2] * right[rightStart + i + 2];
            fourth += left[leftStart + i + 3] * right[rightStart + i + 3];
        }
        for (; i < length; i++) {
            first += left[leftStart + i] * right[rightStart + i];
        }
        return (first + second) + (third + fourth);
    }

    /** The dot product of every pair of columns. */
    public static DMatrixRMaj gram(double[][] columns) {
        DMatrixRMaj gram = new DMatrixRMaj(columns.length, columns.length);
        for (int i = 0; i < columns.length; i++) {
            for (int j = 0; j <= i; j++) {
                double product = dot(columns[i], columns[j]);
                gram.unsafe_set(i, j, product);
                gram.unsafe_set(j, i, product);
            }
        }
        return gram;
    }

    /** A copy less its mean. The mean is measured from the first value, so that a constant gives exact zeros. */
    public static double[] centred(double[] values) {
        double sum = 0;
        for (double value : values) {
            sum += value - values[0];
        }
        double mean = values[0] + sum / values.length;
        double[] centred = new double[values.length];
        Arrays.setAll(centred, index -> values[index] - mean);
        return centred;
    }

    /** Adds a multiple of {@code values} to {@code sum}, in place. */
    public static void addScaled(double[] sum, double factor, double[] values) {
        for (int i = 0; i < sum.length; i++) {
            sum[i] += factor * values[i];
        }
    }

    /** Adds a multiple of the squares of {@code values} to {@code sum}, in place. */
    public static void addScaledSquares(double[] sum, double factor, double[] values) {
        for (int i = 0; i < sum.length; i++) {
            sum[i] += factor * values[i] * values[i];
        }
    }
}
