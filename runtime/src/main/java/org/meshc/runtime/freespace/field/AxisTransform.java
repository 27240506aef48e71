package org.meshc.runtime.freespace.field;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.meshc.runtime.freespace.fourier.ComplexRows;
import org.meshc.runtime.freespace.fourier.Fft;

/** A linear map down the columns of a field: a sum of discrete Fourier transforms or of cyclic convolutions, each between two diagonal matrices. Inputs are padded with zeros, and the first outputs are kept. Safe to share. */
public final class AxisTransform {
    /** A diagonal matrix. */
    public record Diagonal(float[] real, float[] imaginary) {
        public static Diagonal of(int size, IntFunction<Polar> entries) {
            Diagonal diagonal = new Diagonal(new float[size], new float[size]);
            for (int index = 0; index < size; index++) {
                Polar entry = entries.apply(index);
                diagonal.real[index] = entry.real();
                diagonal.imaginary[index] = entry.imaginary();
            }
            return diagonal;
        }

        public static Diagonal identity(int size) {
            return of(size, index -> new Polar(1, 0));
        }

        private Diagonal conjugate() {
            float[] negated = new float[imaginary.length];
            IntStream.range(0, negated.length).forEach(index -> negated[index] = -imaginary[index]);
            return new Diagonal(real, negated);
        }

        /** Scales the rows in place, and skips those whose factor is 1. */
        private void scale(ComplexRows rows) {
            for (int row = 0; row < real.length; row++) {
                if (real[row] != 1 || imaginary[row] != 0) {
                    rows.setScaled(row, rows, row, real[row], imaginary[row]);
                }
            }
        }
    }

    /** One term of the sum. It is a convolution if it has a kernel's spectrum. */
    public record Term(Diagonal before, Optional<Diagonal> spectrum, Diagonal after) {}

    private final Fft fft;
    private final int size;
    private final boolean inverse;
    private final List<Term> terms;
    private final boolean reversesInput;
    private final boolean reversesOutput;

    private AxisTransform(
            Fft fft, int size, boolean inverse, List<Term> terms, boolean reversesInput, boolean reversesOutput) {
        this.fft = fft;
        this.size = size;
        this.inverse = inverse;
        this.terms = terms;
        this.reversesInput = reversesInput;
        this.reversesOutput = reversesOutput;
    }

    /** A sum of transforms of this size, which are not normalised. */
    public static AxisTransform fourier(int size, boolean inverse, List<Term> terms) {
        return new AxisTransform(new Fft(size), size, inverse, terms, false, false);
    }

    /** One transform with no factors. */
    public static AxisTransform fourier(int size, boolean inverse, int inputs, int outputs) {
        return fourier(
                size,
                inverse,
                List.of(new Term(Diagonal.identity(inputs), Optional.empty(), Diagonal.identity(outputs))));
    }

    /** The cyclic convolution of size {@code 2 · half} whose kernel has this spectrum. The even and the odd frequencies are transformed apart, so that the half of the input that is zero costs nothing. */
    public static AxisTransform convolution(int half, int inputs, int outputs, IntFunction<Polar> spectrum) {
        return fourier(
                half,
                false,
                IntStream.range(0, 2)
                        .mapToObj(odd -> new Term(
                                Diagonal.of(inputs, index -> new Polar(1, -Math.PI * odd * index / half)),
                                Optional.of(Diagonal.of(half, index -> spectrum.apply(2 * index + odd))),
                                Diagonal.of(outputs, index -> new Polar(1, Math.PI * odd * index / half))))
                        .toList());
    }

    /** The same, with its outputs from the last to the first if asked. */
    public AxisTransform reversed(boolean reversed) {
        return new AxisTransform(fft, size, inverse, terms, reversesInput, reversed);
    }

    AxisTransform adjoint() {
        List<Term> conjugates = terms.stream()
                .map(term -> new Term(
                        /* before= */ term.after.conjugate(),
                        term.spectrum.map(Diagonal::conjugate),
                        /* after= */ term.before.conjugate()))
                .toList();
        return new AxisTransform(
                fft,
                size,
                terms.get(0).spectrum.isPresent() == inverse,
                conjugates,
                /* reversesInput= */ reversesOutput,
                /* reversesOutput= */ reversesInput);
    }

    /** If it consumes its input, the last term works in the input's arrays, which keeps more in the cache. They then go back to the pool. */
    FieldBatch apply(FieldBatch batch, boolean consumes) {
        int outputs = terms.get(0).after.real.length;
        ComplexRows sum = transform(terms.get(0), batch, consumes && terms.size() == 1);
        terms.get(0).after.scale(sum);
        for (int index = 1; index < terms.size(); index++) {
            Term term = terms.get(index);
            ComplexRows more = transform(term, batch, consumes && index == terms.size() - 1);
            for (int row = 0; row < outputs; row++) {
                sum.addScaled(row, more, row, term.after.real[row], term.after.imaginary[row]);
            }
            batch.pool().giveBack(more, 0);
        }
        batch.pool().giveBack(sum, outputs);
        return batch.with(rows(sum, outputs, reversesOutput));
    }

    /** A view of the first rows. */
    private static ComplexRows rows(ComplexRows all, int count, boolean reversed) {
        ComplexRows first = new ComplexRows(Arrays.copyOf(all.real(), count), Arrays.copyOf(all.imaginary(), count));
        if (reversed) {
            Collections.reverse(Arrays.asList(first.real()));
            Collections.reverse(Arrays.asList(first.imaginary()));
        }
        return first;
    }

    private static float[][] joined(float[][] first, float[][] more) {
        float[][] all = Arrays.copyOf(first, first.length + more.length);
        System.arraycopy(more, 0, all, first.length, more.length);
        return all;
    }

    private ComplexRows transform(Term term, FieldBatch batch, boolean inPlace) {
        int inputs = batch.rows();
        ComplexRows source = rows(batch.samples(), inputs, reversesInput);
        ComplexRows fresh = batch.pool().takeComplex(fft.capacity() - (inPlace ? inputs : 0), batch.length());
        ComplexRows work = inPlace
                ? new ComplexRows(joined(source.real(), fresh.real()), joined(source.imaginary(), fresh.imaginary()))
                : fresh;
        if (inPlace) {
            term.before.scale(work);
        } else {
            for (int row = 0; row < inputs; row++) {
                work.setScaled(row, source, row, term.before.real[row], term.before.imaginary[row]);
            }
        }
        work.clear(inputs, size);
        fft.forward(inverse ? work.exchanged() : work);
        term.spectrum.ifPresent(spectrum -> {
            spectrum.scale(work);
            fft.inverse(work);
        });
        return work;
    }
}
