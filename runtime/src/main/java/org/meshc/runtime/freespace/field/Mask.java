package org.meshc.runtime.freespace.field;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.meshc.runtime.freespace.fourier.ComplexRows;
import org.meshc.runtime.layer.Layer;

/** Multiplies each sample by a fixed complex number, in place. Safe to share. */
public final class Mask implements Layer<FieldBatch, FieldBatch> {
    /** A complex number. */
    public record Polar(double magnitude, double phase) {}

    /** A factor for each sample, by its place in the stored batch. */
    @FunctionalInterface
    public interface Pattern {
        Polar at(int row, int column);

        /** Overwrites the first rows and columns of a matrix. */
        default void fill(ComplexRows matrix, int rows, int columns) {
            for (int row = 0; row < rows; row++) {
                for (int column = 0; column < columns; column++) {
                    Polar polar = at(row, column);
                    matrix.real()[row][column] = (float) (polar.magnitude * Math.cos(polar.phase));
                    matrix.imaginary()[row][column] = (float) (polar.magnitude * Math.sin(polar.phase));
                }
            }
        }
    }

    private final Pattern pattern;
    private @Nullable ComplexRows tiles;

    public Mask(Pattern pattern) {
        this.pattern = pattern;
    }

    /** Joins layers into a chain, in which each run of masks costs as much as one. */
    public static Layer<FieldBatch, FieldBatch> fuse(List<Layer<FieldBatch, FieldBatch>> layers) {
        Deque<Layer<FieldBatch, FieldBatch>> fused = new ArrayDeque<>();
        for (Layer<FieldBatch, FieldBatch> layer : layers) {
            if (layer instanceof Mask next && fused.peekLast() instanceof Mask last) {
                fused.removeLast();
                fused.add(last.times(next));
            } else {
                fused.add(layer);
            }
        }
        return fused.stream().reduce(Layer::then).orElseThrow();
    }

    private Mask times(Mask other) {
        return new Mask((row, column) -> {
            Polar left = pattern.at(row, column);
            Polar right = other.pattern.at(row, column);
            return new Polar(left.magnitude * right.magnitude, left.phase + right.phase);
        });
    }

    @Override
    public Pass<FieldBatch, FieldBatch> forward(FieldBatch input) {
        ComplexRows factors = tiles(input);
        input.samples().setProduct(input.samples(), factors);
        return new Pass<>(input, (gradient, byParameter) -> {
            // With the real and imaginary parts exchanged, this multiplies by the conjugate factors.
            ComplexRows exchanged = new ComplexRows(
                    /* real= */ gradient.samples().imaginary(),
                    /* imaginary= */ gradient.samples().real());
            exchanged.setProduct(exchanged, factors);
            return gradient;
        });
    }

    /** The pattern once for each field of a batch. */
    private synchronized ComplexRows tiles(FieldBatch batch) {
        int columns = batch.columns();
        if (tiles == null || tiles.real()[0].length != batch.count() * columns) {
            tiles = new ComplexRows(batch.rows(), batch.count() * columns);
            pattern.fill(tiles, batch.rows(), columns);
            for (float[][] part : List.of(tiles.real(), tiles.imaginary())) {
                for (float[] row : part) {
                    for (int start = columns; start < row.length; start += columns) {
                        System.arraycopy(row, 0, row, start, columns);
                    }
                }
            }
        }
        return tiles;
    }
}
