package org.meshc.runtime.data;

import java.util.Arrays;

/** The entries of a row that are not zero, in rising order of their indices. */
public record SparseRow(int[] indices, double[] values) {
    public static SparseRow of(double[] dense) {
        int[] indices = new int[dense.length];
        double[] values = new double[dense.length];
        int count = 0;
        for (int index = 0; index < dense.length; index++) {
            if (dense[index] != 0) {
                indices[count] = index;
                values[count++] = dense[index];
            }
        }
        return new SparseRow(Arrays.copyOf(indices, count), Arrays.copyOf(values, count));
    }

    /** Overwrites the first {@code width} entries of an array with the whole row. */
    public void fill(double[] into, int width) {
        Arrays.fill(into, 0, width, 0);
        for (int entry = 0; entry < indices.length; entry++) {
            into[indices[entry]] = values[entry];
        }
    }
}
