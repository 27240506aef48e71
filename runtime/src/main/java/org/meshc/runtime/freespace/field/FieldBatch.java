package org.meshc.runtime.freespace.field;

import org.meshc.runtime.freespace.fourier.ComplexRows;
import org.meshc.runtime.layer.Layer;

/**
 * Complex fields on one grid, side by side, so that the loops over a row are long. Sample (row, column) of field k is at {@code [row][k · columns + column]}. Its squared magnitude is in watts.
 *
 * @param transposed whether the row counts along x, as a {@link Separable} leaves an upright field
 * @param data the row of data that each field belongs to. Any further fields are unused
 */
public record FieldBatch(ComplexRows samples, int columns, boolean transposed, RowPool pool, double[][] data) {
    /** Upright fields of any content. */
    public static FieldBatch of(int count, int rows, int columns, RowPool pool, double[][] data) {
        return new FieldBatch(pool.takeComplex(rows, count * columns), columns, false, pool, data);
    }

    public int rows() {
        return samples.real().length;
    }

    public int count() {
        return samples.real()[0].length / columns;
    }

    /** The same arrays, for layers that borrow from another pool. */
    public FieldBatch in(RowPool other) {
        return new FieldBatch(samples, columns, transposed, other, data);
    }

    FieldBatch with(ComplexRows other) {
        return new FieldBatch(other, columns, transposed, pool, data);
    }

    /** A batch of the same shape, of any content. */
    public FieldBatch blank() {
        return with(pool.takeComplex(rows(), count() * columns));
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
        ComplexRows turned = pool.takeComplex(columns, count() * rows());
        turned.setTransposes(samples, rows(), columns);
        return new FieldBatch(turned, /* columns= */ rows(), !transposed, pool, data);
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
