package org.meshc.runtime.data;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.meshc.runtime.math.Seed;

/** The rows of each part of a data set, each in rising order. A row may be in none. */
public record Split(int[] training, int[] validation, int[] test) {
    /**
     * Draws parts of these sizes from the given rows. Each class keeps its share in each part. With the same seed, a
     * smaller training set lies inside a larger, and the test rows stay the same.
     */
    public static Split draw(Labels labels, int[] rows, SplitSizes.Counts counts, Seed seed) {
        int[] order = shuffled(labels, rows, seed);
        int testStart = order.length - counts.test();
        return new Split(
                sorted(order, 0, counts.training()),
                sorted(order, testStart - counts.validation(), testStart),
                sorted(order, testStart, order.length));
    }

    static int[] shuffled(Labels labels, int[] rows, Seed seed) {
        int[] order = Arrays.stream(seed.permutation(rows.length, rows.length))
                .map(index -> rows[index])
                .toArray();
        return labels.task() == Task.CLASSIFY ? interleaved(order, labels) : order;
    }

    /** Spreads each class evenly along the order, so that any stretch of it holds the classes in proportion. */
    private static int[] interleaved(int[] shuffled, Labels labels) {
        int[] sizes = new int[labels.classes().size()];
        for (int row : shuffled) {
            sizes[(int) labels.values()[row]]++;
        }
        int[] seen = new int[sizes.length];
        long[] keys = new long[shuffled.length];
        for (int index = 0; index < keys.length; index++) {
            int label = (int) labels.values()[shuffled[index]];
            double position = (seen[label]++ + 0.5) / sizes[label];
            // Ties fall to the shuffled order, so that no class is favoured for its name.
            keys[index] = (long) (position * Integer.MAX_VALUE) << Integer.SIZE | index;
        }
        Arrays.parallelSort(keys);
        return Arrays.stream(keys).mapToInt(key -> shuffled[(int) key]).toArray();
    }

    /** A stretch of distinct rows, in rising order. O(the last row). */
    public static int[] sorted(int[] order, int from, int to) {
        BitSet present = new BitSet();
        for (int at = from; at < to; at++) {
            present.set(order[at]);
        }
        int[] rows = new int[to - from];
        for (int at = 0, row = -1; at < rows.length; at++) {
            row = present.nextSetBit(row + 1);
            rows[at] = row;
        }
        return rows;
    }

    /** The training and validation rows together. */
    public int[] untested() {
        return IntStream.concat(Arrays.stream(training), Arrays.stream(validation))
                .sorted()
                .toArray();
    }

    /** For each of this many rows: {@code train}, {@code validation}, {@code test} or {@code unused}. */
    public String[] names(int rows) {
        String[] names = new String[rows];
        Arrays.fill(names, "unused");
        Arrays.stream(training).forEach(row -> names[row] = "train");
        Arrays.stream(validation).forEach(row -> names[row] = "validation");
        Arrays.stream(test).forEach(row -> names[row] = "test");
        return names;
    }
}
