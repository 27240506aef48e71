package org.meshc.runtime.freespace.field;

import org.meshc.runtime.freespace.fourier.ComplexRows;
import org.meshc.runtime.layer.Layer;

/**
 * Complex fields on one grid, side by side, so that the loops over a row are long. Sample (row, column) of field k is at {@code [row][k · columns + column]}. Its squared magnitude is in watts.
 *
 * @param samples its rows may end in unused values
 * @param transposed whether the row counts along x, as a {@link Separable} leaves an upright field
 * @param data the row of data that each field belongs to. Any further fields are unused
 */
public record FieldBatch(
        ComplexRows samples, int count, int columns, boolean transposed, RowPool pool, double[][] data) {
    /** The JIT compiler's vector loop takes this many values at a time, and starts with a few single ones. */
    private static final int VECTOR_LOOP = 64;

    private static final int VECTOR_START = 12;

    /** The length of a row that holds this many values. Long rows get one that leaves no slow remainder to the vector loop, and with which all arrays lie alike in the cache lines. */
    private static int padded(int length) {
        return length < 4 * VECTOR_LOOP
                ? length
                : (length + VECTOR_LOOP - 1) / VECTOR_LOOP * VECTOR_LOOP + VECTOR_START;
    }

    /** Upright fields of any content. */
    public static FieldBatch of(int count, int rows, int columns, RowPool pool, double[][] data) {
        return new FieldBatch(pool.takeComplex(rows, padded(count * columns)), count, columns, false, pool, data);
    }

    public int rows() {
        return samples.real().length;
    }

    /** The length of the arrays. */
    public int length() {
        return samples.real()[0].length;
    }

    /** The same arrays, for layers that borrow from another pool. */
    public FieldBatch in(RowPool other) {
        return new FieldBatch(samples, count, columns, transposed, other, data);
    }

    FieldBatch with(ComplexRows other) {
        return new FieldBatch(other, count, columns, transposed, pool, data);
    }

    /** A batch of the same shape, of any content. */
    public FieldBatch blank() {
        return with(pool.takeComplex(rows(), length()));
    }

    public FieldBatch copy() {
        FieldBatch copy = blank();
        for (int row = 0; row < rows(); row++) {
            copy.samples.setScaled(row, samples, row, 1, 0);
        }
        return copy;
    }

    /** The same fields, stored the other way round. */
    public FieldBatch transpose() {
        ComplexRows turned = pool.takeComplex(columns, padded(count * rows()));
        turned.setTransposes(samples, count, rows(), columns);
        return new FieldBatch(turned, count, /* columns= */ rows(), !transposed, pool, data);
    }

    /** Multiplies by a factor for each sample, in place. The adjoint multiplies by their conjugates. */
    public Layer.Pass<FieldBatch, FieldBatch> times(ComplexRows factors) {
        samples.setProduct(samples, factors);
        return new Layer.Pass<>(this, (gradient, byParameter) -> {
            ComplexRows exchanged = gradient.samples.exchanged();
            exchanged.setProduct(exchanged, factors);
            return gradient;
        });
    }
}
