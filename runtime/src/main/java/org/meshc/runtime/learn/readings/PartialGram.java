package org.meshc.runtime.learn.readings;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.meshc.runtime.math.blas.Precision;
import org.meshc.runtime.math.blas.TiledTriangle;
import org.meshc.runtime.task.Memory;

/**
 * The Gram matrix of a source's first channels, left by one fit for a later one that reads more. It stops at a whole number
 * of strips, so that continuing from it gives exactly the same sums as starting again.
 */
public final class PartialGram {
    private record Sum(int[] rows, Precision precision, int channels, List<byte[]> tiles) {}

    private final int maxChannels;
    private volatile @Nullable Sum sum;

    PartialGram(int maxChannels) {
        this.maxChannels = maxChannels;
    }

    /** Overwrites the Gram matrix with what is known of that of these rows, and says how many of the channels that covers. */
    public int restore(int[] rows, int channels, Precision precision, TiledTriangle gram) {
        Sum known = sum;
        sum = null;
        if (known == null
                || known.precision != precision
                || known.channels > channels
                || !Arrays.equals(known.rows, rows)) {
            return 0;
        }
        gram.setBytes(known.tiles);
        return known.channels;
    }

    /** Keeps a copy of the sum over the first channels, unless no fit can read more than this one, or memory is short. */
    public void keep(int[] rows, int channels, Precision precision, TiledTriangle gram, int summed) {
        long bytes = TiledTriangle.bytes(precision, gram.size());
        // The matrix and its factor are off the heap, where Memory does not see them.
        if (channels < maxChannels && Memory.available(0) > 4 * bytes) {
            sum = new Sum(rows, precision, summed, gram.toBytes());
        }
    }
}
