package org.meshc.runtime.math.blas;

import java.util.ArrayList;
import java.util.List;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.Pointer;
import org.meshc.runtime.io.InputException;

/** Owns matrices of one precision off the heap. Closing it frees them all, also after a failed allocation. */
public final class NativeArena implements AutoCloseable {
    private final Precision precision;
    private final List<Pointer> blocks = new ArrayList<>();

    public NativeArena(Precision precision) {
        OpenBlas.load();
        this.precision = precision;
    }

    public Precision precision() {
        return precision;
    }

    /** A matrix of zeros, of less than 2 GB. */
    public synchronized NativeMatrix matrix(int rows, int columns) {
        int size = Math.toIntExact((long) rows * columns * precision.bytes);
        Pointer block = Pointer.calloc(size, 1);
        if (block == null) {
            throw new InputException(InputException.Kind.NOT_ENOUGH_MEMORY, "the machine ran out of memory");
        }
        blocks.add(block);
        return new NativeMatrix(precision, new BytePointer(block).capacity(size), rows, columns);
    }

    /** A matrix with these columns. */
    public NativeMatrix matrix(double[][] columns) {
        NativeMatrix matrix = matrix(columns[0].length, columns.length);
        matrix.setColumns(columns);
        return matrix;
    }

    @Override
    public void close() {
        blocks.forEach(Pointer::free);
        blocks.clear();
    }
}
