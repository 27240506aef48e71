package org.meshc.runtime.learn.ridge;

import org.meshc.runtime.learn.readings.Readings;
import org.meshc.runtime.learn.readout.Penalty;
import org.meshc.runtime.learn.readout.Readout;
import org.meshc.runtime.learn.readout.Targets;
import org.meshc.runtime.task.Progress;

/**
 * Ridge regression with an unpenalised intercept. Channels are centred and scaled on the training rows, constant ones
 * are dropped, and the work is done on the smaller side of the problem. Nothing that is passed in is changed.
 */
public final class Ridge {
    /** With this many rows for each channel, the fitted outputs are spread much as new ones are. */
    private static final int AMPLE_ROWS = 10;

    /** @param search how λ was chosen. A fixed one has no error */
    record Fit(Readout readout, LambdaSearch.Result search) {}

    private Ridge() {}

    /**
     * Fits targets that count along {@code rows}. Classes are decided by a {@link Discriminant}, except with the
     * pseudoinverse, whose rule is the largest output unless the priors are equal.
     */
    public static Readout fit(Readings readings, int[] rows, Targets targets, Penalty penalty, Progress progress) {
        RidgePlan plan = new RidgePlan(rows.length, readings.channels(), penalty);
        boolean discriminates = discriminates(targets, penalty);
        boolean leavesOut = discriminates && rows.length > 1 && rows.length < (long) AMPLE_ROWS * readings.channels();
        Fit fit = fit(readings, rows, targets, plan, leavesOut, progress);
        if (fit.search.truncated() && plan.allowsQr()) {
            fit = new SmallRidge(readings, rows, targets, true).fit(penalty, leavesOut);
        }
        return discriminates && !leavesOut ? Discriminant.ofFitted(fit.readout, readings, rows, targets) : fit.readout;
    }

    /** The least leave-one-out error over λ, by which hidden layers can be compared on the same rows. */
    public static double crossValidatedError(Readings readings, int[] rows, Targets targets) {
        RidgePlan plan = new RidgePlan(rows.length, readings.channels(), Penalty.CROSS_VALIDATED);
        return fit(readings, rows, targets, plan, false, Progress.SILENT).search.error();
    }

    private static Fit fit(
            Readings readings, int[] rows, Targets targets, RidgePlan plan, boolean leavesOut, Progress progress) {
        return plan.isSmall()
                ? new SmallRidge(readings, rows, targets, false).fit(plan.penalty(), leavesOut)
                : LargeRidge.fit(readings, rows, targets, plan, leavesOut, progress);
    }

    public static boolean discriminates(Targets targets, Penalty penalty) {
        return targets.classes() > 1 && (targets.hasEqualPriors() || !penalty.equals(Penalty.PSEUDOINVERSE));
    }
}
