package org.meshc.runtime.learn.ridge;

import org.ejml.data.DMatrixRMaj;

/** The entries of a matrix's row that are not zero, for products too small to gain from vector loops. */
final class CompressedRow {
    private final double[] factors;
    private final int[] columns;
    private final int count;

    CompressedRow(DMatrixRMaj matrix, int row) {
        factors = new double[matrix.numCols];
        columns = new int[matrix.numCols];
        int found = 0;
        for (int column = 0; column < matrix.numCols; column++) {
            double entry = matrix.unsafe_get(row, column);
            if (entry != 0) {
                factors[found] = entry;
                columns[found++] = column;
            }
        }
        count = found;
    }

    double dot(double[] values) {
        double sum = 0;
        for (int term = 0; term < count; term++) {
            sum += factors[term] * values[columns[term]];
        }
        return sum;
    }

    /** Overwrites the target from {@code at} on with this row times a matrix. Four columns at a time are summed in registers. */
    void times(DMatrixRMaj matrix, double[] target, int at) {
        double[] values = matrix.data;
        int width = matrix.numCols;
        int column = 0;
        for (; column + 3 < width; column += 4) {
            double first = 0;
            double second = 0;
            double third = 0;
            double fourth = 0;
            for (int term = 0; term < count; term++) {
                int from = columns[term] * width + column;
                first += factors[term] * values[from];
                second += factors[term] * values[from + 1];
                third += factors[term] * values[from + 2];
                fourth += factors[term] * values[from + 3];
            }
            target[at + column] = first;
            target[at + column + 1] = second;
            target[at + column + 2] = third;
            target[at + column + 3] = fourth;
        }
        for (; column < width; column++) {
            double sum = 0;
            for (int term = 0; term < count; term++) {
                sum += factors[term] * values[columns[term] * width + column];
            }
            target[at + column] = sum;
        }
    }
}
