package org.meshc.runtime.learn;

import java.util.Arrays;

/** Optics that take their rows as one stream, and remember the earlier ones. */
public interface Streaming {
    /** Rows a second. */
    double rate();

    /** How many rows must enter before the readings no longer depend on what came before them. */
    int warmUp();

    /** For each delay from 0 rows on, the share of a random input's variance that a linear readout recovers. */
    double[] memory();

    /** The sum of the {@link #memory}, in rows. */
    default double memoryCapacity() {
        return Arrays.stream(memory()).sum();
    }
}
