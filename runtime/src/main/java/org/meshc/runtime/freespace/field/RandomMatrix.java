package org.meshc.runtime.freespace.field;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import org.meshc.runtime.freespace.fourier.ComplexRows;
import org.meshc.runtime.layer.Layer;
import org.meshc.runtime.math.Seed;

/** A matrix of independent complex normal entries, from the samples of a field to those of another. It keeps the power on average. Safe to share. */
public final class RandomMatrix implements Layer<FieldBatch, FieldBatch> {
    private final int rows;
    private final int columns;
    private final Seed seed;

    /** The columns of the matrix and of its adjoint, each drawn when light first needs it. */
    private final Map<Integer, ComplexRows> forward = new ConcurrentHashMap<>();

    private final Map<Integer, ComplexRows> backward = new ConcurrentHashMap<>();

    /** Takes the shape of the fields that it gives. */
    public RandomMatrix(int rows, int columns, Seed seed) {
        this.rows = rows;
        this.columns = columns;
        this.seed = seed;
    }

    @Override
    public Pass<FieldBatch, FieldBatch> forward(FieldBatch input) {
        FieldBatch upright = input.transposed() ? input.transpose() : input;
        int inputs = upright.rows() * upright.columns();
        FieldBatch output = multiply(
                upright,
                rows,
                columns,
                in -> forward.computeIfAbsent(
                        in, unseen -> draw(rows * columns, 1, out -> (long) in * rows * columns + out)));
        return new Pass<>(output, (gradient, byParameter) -> {
            FieldBatch byInput = multiply(
                    gradient,
                    upright.rows(),
                    upright.columns(),
                    out -> backward.computeIfAbsent(
                            out, unseen -> draw(inputs, -1, in -> (long) in * rows * columns + out)));
            return input.transposed() ? byInput.transpose() : byInput;
        });
    }

    private ComplexRows draw(int length, int imaginarySign, IntToLongFunction entry) {
        double rms = Math.sqrt(0.5 / rows / columns);
        ComplexRows column = new ComplexRows(1, length);
        for (int index = 0; index < length; index++) {
            column.real()[0][index] = (float) (rms * seed.gaussian(2 * entry.applyAsLong(index)));
            column.imaginary()[0][index] =
                    (float) (imaginarySign * rms * seed.gaussian(2 * entry.applyAsLong(index) + 1));
        }
        return column;
    }

    /** Dark samples cost nothing, and most of a mirror array is dark. */
    private static FieldBatch multiply(FieldBatch batch, int height, int width, IntFunction<ComplexRows> matrix) {
        int count = batch.count();
        ComplexRows sums = batch.pool().takeComplex(count, height * width);
        sums.clear(0, count);
        for (int sample = 0; sample < batch.rows() * batch.columns(); sample++) {
            int y = sample / batch.columns();
            for (int field = 0; field < count; field++) {
                int at = field * batch.columns() + sample % batch.columns();
                float real = batch.samples().real()[y][at];
                float imaginary = batch.samples().imaginary()[y][at];
                if (real != 0 || imaginary != 0) {
                    sums.addScaled(field, matrix.apply(sample), 0, real, imaginary);
                }
            }
        }
        FieldBatch product = FieldBatch.of(count, height, width, batch.pool(), batch.data());
        for (int y = 0; y < height; y++) {
            for (int field = 0; field < count; field++) {
                System.arraycopy(
                        sums.real()[field], y * width, product.samples().real()[y], field * width, width);
                System.arraycopy(
                        sums.imaginary()[field], y * width, product.samples().imaginary()[y], field * width, width);
            }
        }
        return product;
    }
}
