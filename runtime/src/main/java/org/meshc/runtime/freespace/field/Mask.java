package org.meshc.runtime.freespace.field;

import org.jspecify.annotations.Nullable;
import org.meshc.runtime.freespace.fourier.ComplexRows;
import org.meshc.runtime.layer.Layer;

/** Multiplies each sample by a fixed complex number, in place. Safe to share. */
public final class Mask implements Layer<FieldBatch, FieldBatch> {
    /** A factor for each sample. */
    @FunctionalInterface
    public interface Pattern {
        Polar at(int y, int x);
    }

    private final Pattern pattern;
    private @Nullable ComplexRows tiles;

    public Mask(Pattern pattern) {
        this.pattern = pattern;
    }

    @Override
    public Pass<FieldBatch, FieldBatch> forward(FieldBatch input) {
        return input.times(tiles(input));
    }

    /** The pattern once for each field of a batch. Every batch must have the shape of the first. */
    public synchronized ComplexRows tiles(FieldBatch batch) {
        if (tiles == null) {
            int columns = batch.columns();
            tiles = new ComplexRows(batch.rows(), batch.length());
            for (int row = 0; row < batch.rows(); row++) {
                float[] real = tiles.real()[row];
                float[] imaginary = tiles.imaginary()[row];
                for (int column = 0; column < columns; column++) {
                    Polar factor = batch.transposed() ? pattern.at(column, row) : pattern.at(row, column);
                    real[column] = factor.real();
                    imaginary[column] = factor.imaginary();
                }
                for (int start = columns; start < batch.count() * columns; start += columns) {
                    System.arraycopy(real, 0, real, start, columns);
                    System.arraycopy(imaginary, 0, imaginary, start, columns);
                }
            }
        }
        return tiles;
    }
}
