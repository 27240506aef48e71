package org.meshc.runtime.freespace.fourier;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The forward discrete Fourier transform, unnormalised, down every column of a field at once. Safe to share. */
public final class Fft {
    public static final int MAX_SIZE = 16_384;

    private final List<Consumer<ComplexRows>> steps;

    /** Where each output lies after the steps, followed by the rows that are left over. */
    private final int[] order;

    public Fft(int size) {
        if (size < 1 || size > MAX_SIZE) {
            throw new IllegalArgumentException("no transform of size " + size);
        }
        FftPlanner planner = new FftPlanner(size);
        int[] outputs = planner.transform(IntStream.range(0, size).toArray());
        BitSet taken = new BitSet();
        Arrays.stream(outputs).forEach(taken::set);
        IntStream spare = IntStream.range(0, planner.rowsUsed).filter(row -> !taken.get(row));
        steps = planner.steps;
        order = IntStream.concat(Arrays.stream(outputs), spare).toArray();
    }

    /** The first size from this one on whose only factors are 2, 3 and 5. Such sizes are the fastest. */
    public static int smoothFrom(int size) {
        return RaderKernel.smoothFrom(size);
    }

    /** The rows that a field needs: the transform's size, and scratch space. */
    public int capacity() {
        return order.length;
    }

    /** A field of zeros that this transform can work in. It may have scratch rows past the transform's size. */
    public ComplexRows newField(int columns) {
        return new ComplexRows(order.length, columns);
    }

    /** Transforms a field from {@link #newField} in place. Its row arrays change places. O(size log size) a column. */
    public void forward(ComplexRows field) {
        steps.forEach(step -> step.accept(field));
        reorder(field.real());
        reorder(field.imaginary());
    }

    /** The inverse, likewise unnormalised. It is the forward transform with real and imaginary parts exchanged. */
    public void inverse(ComplexRows field) {
        forward(field.exchanged());
    }

    private void reorder(float[][] rows) {
        float[][] before = rows.clone();
        for (int row = 0; row < order.length; row++) {
            rows[row] = before[order[row]];
        }
    }
}
