package org.meshc.runtime.learn.ridge;

import java.util.Arrays;
import org.meshc.runtime.math.Seed;

/**
 * What both sides of a large problem start from.
 *
 * @param rows the training rows, shuffled so that any run of them is a fair sample even in a sorted file
 * @param targets in the order of {@code rows}
 * @param spareBytes the memory in which the source may store readings
 */
record LargeProblem(Readings readings, int[] rows, Targets targets, Precision precision, long spareBytes) {
    /** Enough to place each class for the discriminant. */
    private static final int VALIDATION_ROWS_A_CLASS = 32;

    static LargeProblem of(Readings readings, int[] rows, Targets targets, Precision precision, long spareBytes) {
        int[] order = new Seed(rows.length).permutation(rows.length, rows.length);
        int[] shuffled = Arrays.stream(order).map(position -> rows[position]).toArray();
        return new LargeProblem(readings, shuffled, targets.select(order), precision, spareBytes);
    }

    int validationRows() {
        return Math.min(rows.length, Math.max(RidgePlan.VALIDATION_ROWS, VALIDATION_ROWS_A_CLASS * targets.classes()));
    }

    ChannelWindow hold(int firstChannel) {
        return new ChannelWindow(readings.held(rows, firstChannel, spareBytes), firstChannel);
    }

    /** A new matrix {@code [row, target]} of the centred targets of rows {@code from..to}. */
    NativeMatrix targetMatrix(int from, int to) {
        NativeMatrix matrix = new NativeMatrix(precision, to - from, targets.count());
        for (int target = 0; target < targets.count(); target++) {
            for (int row = from; row < to; row++) {
                matrix.set(row - from, target, targets.get(row, target) - targets.means()[target]);
            }
        }
        return matrix;
    }
}
