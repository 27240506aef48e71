package org.meshc.runtime.freespace.field;

import org.meshc.runtime.freespace.fourier.ComplexRows;
import org.meshc.runtime.freespace.fourier.Fft;
import org.meshc.runtime.layer.Layer;

/**
 * The two-dimensional discrete Fourier transform, not normalised, of fields that it first pads with zeros. The result is
 * stored transposed. Safe to share.
 */
public final class FourierTransform implements Layer<FieldBatch, FieldBatch> {
    private record Axis(Fft fft, int size, int capacity) {
        static Axis of(int size) {
            Fft fft = new Fft(size);
            return new Axis(fft, size, fft.newField(0).real().length);
        }

        /** Transforms down the columns, and keeps the first rows. */
        FieldBatch transform(FieldBatch batch, boolean inverse, int kept) {
            ComplexRows work = batch.padded(size, capacity);
            if (inverse) {
                fft.inverse(work);
            } else {
                fft.forward(work);
            }
            return new FieldBatch(work, kept, batch.columns(), batch.transposed(), batch.pool());
        }
    }

    private final Axis first;
    private final Axis second;
    private final boolean inverse;

    private FourierTransform(Axis first, Axis second, boolean inverse) {
        this.first = first;
        this.second = second;
        this.inverse = inverse;
    }

    /** The forward transform on a grid of this size. */
    public static FourierTransform of(int rows, int columns) {
        Axis down = Axis.of(rows);
        return new FourierTransform(down, rows == columns ? down : Axis.of(columns), false);
    }

    /** The phase at this index that shifts the transform by so many samples. */
    public static double ramp(int index, int shift, int size) {
        return 2 * Math.PI * ((long) index * shift % size) / size;
    }

    /** The transform that takes this one's result back, up to the factor rows × columns. */
    public FourierTransform inverse() {
        return new FourierTransform(/* first= */ second, /* second= */ first, !inverse);
    }

    @Override
    public Pass<FieldBatch, FieldBatch> forward(FieldBatch input) {
        return new Pass<>(
                apply(input, first.size, second.size),
                (gradient, byParameter) -> inverse().apply(gradient, input.columns(), input.rows()));
    }

    private FieldBatch apply(FieldBatch batch, int firstKept, int secondKept) {
        return second.transform(first.transform(batch, inverse, firstKept).transpose(), inverse, secondKept);
    }
}
