package org.meshc.runtime.data;

import java.util.Optional;
import java.util.stream.IntStream;
import org.meshc.runtime.task.Parallel;

/** Rows of numbers, which may be computed only when they are asked for. Safe to read from any thread. */
public interface Features extends Samples {
    int width();

    /** Overwrites the first {@link #width()} entries of the array with one row. */
    void fill(int row, double[] into);

    /** Whether all features are in one unit, as pixels are, so that scaling must keep their proportions. */
    default boolean sharesOneScale() {
        return range().isPresent();
    }

    /** The range of every feature, where that is known beforehand. Scaling then takes it and reads no rows. */
    default Optional<Interval> range() {
        return Optional.empty();
    }

    /** How many lines of pixels a row holds, one after another. It is 1 unless the rows are pictures. */
    default int height() {
        return 1;
    }

    /** These rows, and then the other's. */
    default Features followedBy(Features other) {
        int first = rows();
        return computed(first + other.rows(), width(), (row, into) -> {
            if (row < first) {
                fill(row, into);
            } else {
                other.fill(row - first, into);
            }
        });
    }

    default double[] row(int row) {
        double[] values = new double[width()];
        fill(row, values);
        return values;
    }

    /** Those of these rows that have a value outside the range. Works on all threads. */
    default int[] rowsOutside(Interval range, int[] rows) {
        boolean[] isOutside = new boolean[rows.length];
        Parallel.inBlocks(rows, Math.max(1, (1 << 16) / Math.max(1, width())), (some, first) -> {
            double[] values = new double[width()];
            for (int at = 0; at < some.length; at++) {
                fill(some[at], values);
                for (double value : values) {
                    isOutside[first + at] |= value < range.low() || value > range.high();
                }
            }
        });
        return IntStream.range(0, rows.length)
                .filter(at -> isOutside[at])
                .map(at -> rows[at])
                .toArray();
    }

    /** Computes one row. */
    @FunctionalInterface
    interface Filler {
        void fill(int row, double[] into);
    }

    /** Rows that are computed anew each time. */
    static Features computed(int rows, int width, Filler filler) {
        return new Computed(rows, width, 1, false, Optional.empty(), filler);
    }

    /** The same for features in one unit. */
    static Features inOneUnit(int rows, int width, Filler filler) {
        return new Computed(rows, width, 1, true, Optional.empty(), filler);
    }

    /** The same for pictures whose pixels have this range. */
    static Features pictures(int rows, int height, int width, Interval range, Filler filler) {
        return new Computed(rows, height * width, height, true, Optional.of(range), filler);
    }

    /** Rows that a {@link Filler} computes. */
    record Computed(int rows, int width, int height, boolean sharesOneScale, Optional<Interval> range, Filler filler)
            implements Features {
        @Override
        public void fill(int row, double[] into) {
            filler.fill(row, into);
        }
    }

    /** A view of values held row after row. */
    static Features stored(int rows, int width, double[] values) {
        return computed(rows, width, (row, into) -> System.arraycopy(values, row * width, into, 0, width));
    }
}
