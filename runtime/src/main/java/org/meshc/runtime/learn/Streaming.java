package org.meshc.runtime.learn;

import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.stream.IntStream;

/** Optics that take their rows as one stream, and remember the earlier ones. */
public interface Streaming {
    /** Rows a second. */
    double rate();

    /** How many rows must enter before the readings no longer depend on what came before them. */
    int warmUp();

    /** The run of rows that must enter for some to be read: from the warm-up of their first, to their last. */
    default int[] entering(int[] rows) {
        IntSummaryStatistics range = Arrays.stream(rows).summaryStatistics();
        return IntStream.rangeClosed(Math.max(0, range.getMin() - warmUp()), range.getMax())
                .toArray();
    }

    /** For each delay from 0 rows on, the share of a random input's variance that a linear readout recovers. */
    double[] memory();

    /** The sum of the {@link #memory}, in rows. */
    default double memoryCapacity() {
        return Arrays.stream(memory()).sum();
    }
}
