package org.meshc.runtime.math;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * A key to random numbers. Seeds are split by task and never shared, so that neither the order of the work nor the
 * number of threads changes a result.
 */
public record Seed(long key) {
    private static final long GOLDEN_GAMMA = 0x9e3779b97f4a7c15L;

    /** The seed of one repeat of an experiment. Commands that do not train use repeat 0. */
    public static Seed ofRepeat(long userSeed, int repeat) {
        return new Seed(mix(userSeed)).split(repeat);
    }

    /** An independent seed for the task with this number: a row, a channel, a candidate. */
    public Seed split(long index) {
        return new Seed(mix(key + GOLDEN_GAMMA * (index + 1)));
    }

    /** An independent seed for a purpose, such as {@code "noise"}. */
    public Seed split(String purpose) {
        return split(mix(purpose.hashCode()));
    }

    /** An independent seed for these exact values. Both zeros count as one. */
    public Seed split(double[] values) {
        long hash = key;
        for (double value : values) {
            hash = mix(hash + GOLDEN_GAMMA + Double.doubleToLongBits(value + 0.0));
        }
        return new Seed(hash);
    }

    /** A new stream, which starts at the same place on every call. */
    public SplittableRandom stream() {
        return new SplittableRandom(key);
    }

    /** The first {@code count} numbers of a random order of {@code 0..size}. A longer draw starts with a shorter one. */
    public int[] permutation(int size, int count) {
        int[] order = IntStream.range(0, size).toArray();
        SplittableRandom random = stream();
        for (int next = 0; next < count; next++) {
            int other = random.nextInt(next, size);
            int drawn = order[other];
            order[other] = order[next];
            order[next] = drawn;
        }
        return Arrays.copyOf(order, count);
    }

    /** The value with this index in a sequence that is uniform on [0, 1). O(1). */
    public double uniform(long index) {
        return (mix(key + GOLDEN_GAMMA * (index + 1)) >>> 11) * 0x1p-53;
    }

    /** The value with this index in a standard normal sequence, by Marsaglia's polar method. O(1). */
    public double gaussian(long index) {
        long state = mix(key + GOLDEN_GAMMA * (index + 1));
        while (true) {
            double x = (int) state * 0x1p-31;
            double y = (int) (state >>> 32) * 0x1p-31;
            double radius = x * x + y * y;
            if (radius < 1 && radius > 0) {
                return x * Math.sqrt(-2 * Math.log(radius) / radius);
            }
            state = mix(state + GOLDEN_GAMMA);
        }
    }

    /** The finaliser of SplitMix64. */
    private static long mix(long value) {
        long mixed = (value ^ (value >>> 30)) * 0xbf58476d1ce4e5b9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94d049bb133111ebL;
        return mixed ^ (mixed >>> 31);
    }
}
