package org.meshc.runtime.learn.ridge;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.meshc.runtime.task.Memory;

/**
 * The Gram matrix of a source's first channels, left by one fit for a later one that reads more. It stops at a whole
 * number of strips, so that going on from it gives the very same sums as starting afresh.
 */
public final class PartialGram {
    private record Sum(int[] rows, Precision precision, int channels, List<byte[]> tiles) {}

    private final int maxChannels;
    private volatile @Nullable Sum sum;

    PartialGram(int maxChannels) {
        this.maxChannels = maxChannels;
    }

    /** Overwrites the Gram matrix with what is known of this problem's, and says how many channels that covers. */
    int restore(LargeProblem problem, TiledTriangle gram) {
        Sum known = sum;
        sum = null;
        if (known == null
                || known.precision != problem.precision()
                || known.channels > problem.readings().channels()
                || !Arrays.equals(known.rows, problem.rows())) {
            return 0;
        }
        gram.setBytes(known.tiles);
        return known.channels;
    }

    /** Keeps a copy, unless no fit can read more channels than this one, or memory is short. */
    void keep(LargeProblem problem, TiledTriangle gram, int channels) {
        long bytes = TiledTriangle.bytes(problem.precision(), gram.size());
        // The matrix and its factor are off the heap, where Memory does not see them.
        if (problem.readings().channels() < maxChannels && Memory.available(0) > 4 * bytes) {
            sum = new Sum(problem.rows(), problem.precision(), channels, gram.toBytes());
        }
    }
}
