package org.meshc.runtime.math;

import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;

/** Inner loops over arrays of real numbers. */
public final class Vectors {
    /** Long vectors are taken this many entries at a time, which stay in the cache. */
    private static final int STRETCH = 1024;

    private static final int SUMS_A_PASS = 16;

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
        int size = columns.length == 0 ? 0 : columns[0].length;
        for (int from = 0; from < size; from += STRETCH) {
            for (int i = 0; i < columns.length; i++) {
                for (int j = 0; j <= i; j++) {
                    double product = gram.unsafe_get(i, j)
                            + dot(columns[i], from, columns[j], from, Math.min(STRETCH, size - from));
                    gram.unsafe_set(i, j, product);
                    gram.unsafe_set(j, i, product);
                }
            }
        }
        return gram;
    }

    /** The index of the first largest value. */
    public static int argMax(double[] values) {
        int best = 0;
        for (int index = 1; index < values.length; index++) {
            best = values[index] > values[best] ? index : best;
        }
        return best;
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

    /**
     * The matrix product: adds {@code factors[i][k] · vectors[k]} to {@code sums[i]} for every k, in place. It takes four vectors
     * at a time in a loop that the JIT compiler vectorises, which it does not do for a dot product.
     */
    public static void addProduct(double[][] sums, double[][] factors, double[][] vectors) {
        int size = sums.length == 0 ? 0 : sums[0].length;
        int fours = vectors.length / 4 * 4;
        for (int from = 0; from < size; from += STRETCH) {
            for (int first = 0; first < sums.length; first += SUMS_A_PASS) {
                for (int k = 0; k < fours; k += 4) {
                    for (int i = first; i < Math.min(sums.length, first + SUMS_A_PASS); i++) {
                        addFour(sums[i], factors[i], vectors, k, from, Math.min(size, from + STRETCH));
                    }
                }
            }
        }
        for (int k = fours; k < vectors.length; k++) {
            for (int i = 0; i < sums.length; i++) {
                addScaled(sums[i], factors[i][k], vectors[k]);
            }
        }
    }

    private static void addFour(double[] sum, double[] factors, double[][] vectors, int k, int from, int to) {
        double a = factors[k];
        double b = factors[k + 1];
        double c = factors[k + 2];
        double d = factors[k + 3];
        if (a == 0 && b == 0 && c == 0 && d == 0) {
            return;
        }
        double[] first = vectors[k];
        double[] second = vectors[k + 1];
        double[] third = vectors[k + 2];
        double[] fourth = vectors[k + 3];
        for (int i = from; i < to; i++) {
            sum[i] += a * first[i] + b * second[i] + c * third[i] + d * fourth[i];
        }
    }

    /** The columns of these rows, which are equally long. */
    public static double[][] transposed(double[][] rows) {
        double[][] columns = new double[rows[0].length][rows.length];
        for (int row = 0; row < rows.length; row++) {
            for (int column = 0; column < columns.length; column++) {
                columns[column][row] = rows[row][column];
            }
        }
        return columns;
    }

    /** Adds a multiple of the squares of {@code values} to {@code sum}, in place. */
    public static void addScaledSquares(double[] sum, double factor, double[] values) {
        for (int i = 0; i < sum.length; i++) {
            sum[i] += factor * values[i] * values[i];
        }
    }
}
