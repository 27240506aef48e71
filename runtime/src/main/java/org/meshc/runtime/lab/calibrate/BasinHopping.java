package org.meshc.runtime.lab.calibrate;

import java.util.List;
import java.util.Optional;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.task.Progress;

/**
 * Seeks the deepest minimum. While more than noise is left, it jumps to what a {@link PartScan} proposes and descends
 * again. If much is still left, it starts afresh from other first guesses.
 */
final class BasinHopping {
    private static final int STEPS_A_LEG = 10;
    private static final int MAX_LEGS = 12;
    private static final int MAX_STARTS = 4;

    /** How many of the scan's jumps are tried against the exact solution. */
    private static final int MAX_JUMPS = 12;

    /** With a smaller mean share of residual, the chip has been found, and what is left is beyond the model. */
    private static final double FOUND = 0.03;

    /** A minimum is another one if its loss is lower by this much for each reading. */
    private static final double DEEPER = 0.01;

    private final MeasuredSweep sweep;
    private final Progress progress;

    BasinHopping(MeasuredSweep sweep, Progress progress) {
        this.sweep = sweep;
        this.progress = progress;
    }

    Refinement run() {
        Refinement best = from(sweep, 0);
        for (int start = 1; start < MAX_STARTS && isLost(best.residuals()); start++) {
            Refinement other = from(sweep.resampled(new Seed(start)), start);
            if (isDeeper(other, best)) {
                best = other;
            } else if (!isDeeper(best, other)) {
                // Two starts agree, so it is the readings that hold the rest.
                break;
            }
        }
        return best.balancedIfAsGood();
    }

    /** Guesses from these frames, and refines against all that were measured. */
    private Refinement from(MeasuredSweep frames, int start) {
        try (Progress.Task bar =
                progress.start(start == 0 ? "fitting" : "fitting afresh", (long) STEPS_A_LEG * MAX_LEGS)) {
            return hop(firstGuess(frames, start), bar);
        }
    }

    private static boolean isLost(Residuals residuals) {
        return !residuals.isNoise() && residuals.meanShare() > FOUND;
    }

    private boolean isDeeper(Refinement one, Refinement other) {
        return other.lead(one) > DEEPER * sweep.readings();
    }

    /** First the couplings, and then the common phases. */
    private static Estimate firstGuess(MeasuredSweep frames, int start) {
        Estimate estimate = new Estimate(frames.rig());
        IncoherentModel incoherent = new IncoherentModel(frames);
        new CouplingFit(frames, incoherent, estimate).run();
        new FringeFit(frames, incoherent, estimate).run();
        estimate.unbalance(new Seed(start));
        return estimate;
    }

    /** Ends at a minimum with no jump, or where a jump has led to no deeper one. */
    private Refinement hop(Estimate start, Progress.Task bar) {
        Refinement fit = new Refinement(sweep, start);
        Refinement rested = null;
        for (int leg = 1; ; leg++) {
            boolean rests = fit.descend(STEPS_A_LEG, bar);
            if ((rests || leg == MAX_LEGS) && rested != null && !isDeeper(fit, rested)) {
                return rested.lead(fit) > 0 ? fit : rested;
            }
            Optional<Estimate> jumped =
                    leg == MAX_LEGS || fit.residuals().isNoise() ? Optional.empty() : jump(fit, rests);
            if (leg == MAX_LEGS || (rests && jumped.isEmpty())) {
                return fit;
            }
            rested = rests ? fit : rested;
            fit = jumped.isPresent() ? new Refinement(sweep, jumped.get()) : fit;
        }
    }

    /** Takes each jump that helps. A fit at rest with none gives its unlikely heaters another chance, though that climbs. */
    private Optional<Estimate> jump(Refinement fit, boolean rests) {
        List<PartScan.Jump> jumps = new PartScan(sweep, fit.estimate(), fit.residuals()).jumps();
        Estimate estimate = fit.estimate();
        double left = fit.residuals().meanShare();
        boolean moved = false;
        for (PartScan.Jump jump : jumps.stream()
                .filter(each -> each.relief() > 0)
                .limit(MAX_JUMPS)
                .toList()) {
            Estimate trial = jump.from(estimate);
            double share = new Residuals(sweep, new CoherentModel(sweep, trial).watts()).meanShare();
            if (share < 0.999 * left) {
                estimate = trial;
                left = share;
                moved = true;
            }
        }
        if (!moved && rests) {
            for (PartScan.Jump jump : jumps) {
                if (jump.revives(estimate)) {
                    estimate = jump.from(estimate);
                    moved = true;
                }
            }
        }
        return moved ? Optional.of(estimate) : Optional.empty();
    }
}
