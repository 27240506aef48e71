package org.meshc.runtime.learn.ridge;

import java.util.Arrays;
import org.meshc.runtime.learn.readings.ChannelWindow;
import org.meshc.runtime.learn.readings.Readings;
import org.meshc.runtime.learn.readout.Targets;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.math.blas.NativeArena;
import org.meshc.runtime.math.blas.NativeMatrix;
import org.meshc.runtime.math.blas.Precision;

/**
 * What the primal and the dual form of a large problem start from.
 *
 * @param rows the training rows, shuffled so that any run of them is a fair sample even in a sorted file
 * @param targets in the order of {@code rows}
 * @param arena owns the matrices that last as long as the fit
 * @param spareBytes the memory in which the source may store readings
 */
public record LargeProblem(Readings readings, int[] rows, Targets targets, NativeArena arena, long spareBytes) {
    /** Enough to estimate each class's mean for the discriminant. */
    private static final int VALIDATION_ROWS_A_CLASS = 32;

    static LargeProblem of(Readings readings, int[] rows, Targets targets, NativeArena arena, long spareBytes) {
        int[] order = new Seed(rows.length).permutation(rows.length, rows.length);
        int[] shuffled = Arrays.stream(order).map(position -> rows[position]).toArray();
        return new LargeProblem(readings, shuffled, targets.select(order), arena, spareBytes);
    }

    Precision precision() {
        return arena.precision();
    }

    int validationRows() {
        return Math.min(rows.length, Math.max(RidgePlan.VALIDATION_ROWS, VALIDATION_ROWS_A_CLASS * targets.classes()));
    }

    ChannelWindow hold(int firstChannel) {
        return new ChannelWindow(readings.held(rows, firstChannel, spareBytes), firstChannel);
    }

    /** A new matrix {@code [row, target]} of the centred targets of rows {@code from..to}. */
    NativeMatrix targetMatrix(NativeArena owner, int from, int to) {
        NativeMatrix matrix = owner.matrix(to - from, targets.count());
        for (int target = 0; target < targets.count(); target++) {
            for (int row = from; row < to; row++) {
                matrix.set(row - from, target, targets.get(row, target) - targets.means()[target]);
            }
        }
        return matrix;
    }
}
