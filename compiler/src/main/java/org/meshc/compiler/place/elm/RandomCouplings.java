package org.meshc.compiler.place.elm;

import java.util.SplittableRandom;
import org.meshc.runtime.math.Seed;

/**
 * Any number of draws of a random region: each cell and draw hashes to a row of a table of states. A row holds the bar
 * and cross amplitudes, and the cosine and sine of the phase between the two inputs. That phase is uniform, so that no
 * placement depends on a wavelength or an index.
 */
record RandomCouplings(double[] table, long salt) {
    private static final int ROW_BITS = 10;
    private static final int ROW = 4;

    /** Couplings near a half, which rank placements much as the full range does, with less noise. */
    private static final double[] EVEN = table(0.5);

    /** Couplings over their whole range, as a repeat draws them. */
    static final RandomCouplings FULL_RANGE = new RandomCouplings(table(1), 0);

    static RandomCouplings forSearch(long salt) {
        return new RandomCouplings(EVEN, salt);
    }

    /** Where a cell's row begins in the table. */
    int offset(int cell, int draw) {
        long hash = (salt + 64L * cell + draw) * 0x9e3779b97f4a7c15L;
        return ROW * (int) (((hash ^ (hash >>> 29)) * 0xbf58476d1ce4e5b9L) >>> (Long.SIZE - ROW_BITS));
    }

    private static double[] table(double spread) {
        SplittableRandom random = new Seed(0).split("draws").stream();
        double[] table = new double[ROW << ROW_BITS];
        for (int at = 0; at < table.length; at += ROW) {
            double coupling = 0.5 + spread * (random.nextDouble() - 0.5);
            double phase = 2 * Math.PI * random.nextDouble();
            table[at] = Math.sqrt(1 - coupling);
            table[at + 1] = Math.sqrt(coupling);
            table[at + 2] = StrictMath.cos(phase);
            table[at + 3] = StrictMath.sin(phase);
        }
        return table;
    }
}
