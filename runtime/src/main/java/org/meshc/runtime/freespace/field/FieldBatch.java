package org.meshc.runtime.freespace.field;

import java.util.Arrays;
import org.meshc.runtime.freespace.fourier.ComplexRows;

/**
 * Complex fields on one grid, side by side, so that the loops over a row are long. Sample (row, column) of field k is at
 * {@code [row][k · columns + column]}. A layer may overwrite the batch that it is given.
 *
 * @param samples may have further rows, as scratch space
 * @param transposed whether the rows run along x, as a Fourier transform leaves them
 */
public record FieldBatch(ComplexRows samples, int rows, int columns, boolean transposed, RowPool pool) {
    /** Upright fields of any content. */
    public static FieldBatch of(int count, int rows, int columns, RowPool pool) {
        return new FieldBatch(take(pool, rows, count * columns), rows, columns, false, pool);
    }

    private static ComplexRows take(RowPool pool, int rows, int length) {
        return new ComplexRows(pool.take(rows, length), pool.take(rows, length));
    }

    public int count() {
        return samples.real()[0].length / columns;
    }

    /** A copy in the arrays of another pool. */
    public FieldBatch copy(RowPool other) {
        int length = count() * columns;
        ComplexRows copy = take(other, rows, length);
        for (int row = 0; row < rows; row++) {
            System.arraycopy(samples.real()[row], 0, copy.real()[row], 0, length);
            System.arraycopy(samples.imaginary()[row], 0, copy.imaginary()[row], 0, length);
        }
        return new FieldBatch(copy, rows, columns, transposed, other);
    }

    /** The same fields, stored the other way round. */
    public FieldBatch transpose() {
        ComplexRows turned = take(pool, columns, count() * rows);
        turned.setTransposes(samples, rows, columns);
        return new FieldBatch(turned, /* rows= */ columns, /* columns= */ rows, !transposed, pool);
    }

    /** The same arrays, with zeros up to {@code size} rows, and scratch rows up to {@code capacity}. */
    ComplexRows padded(int size, int capacity) {
        ComplexRows more = take(pool, capacity - rows, count() * columns);
        more.clear(0, size - rows);
        return new ComplexRows(joined(samples.real(), more.real()), joined(samples.imaginary(), more.imaginary()));
    }

    private float[][] joined(float[][] own, float[][] more) {
        float[][] all = Arrays.copyOf(own, rows + more.length);
        System.arraycopy(more, 0, all, rows, more.length);
        return all;
    }
}
