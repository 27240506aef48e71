package org.meshc.runtime.lab.calibrate;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.task.Progress;

/**
 * Seeks the deepest minimum, from the table's own offsets if it has them. While more than noise is left, it jumps to what an {@link OffsetScan} proposes and descends
 * again. If much is still left, it restarts from other first guesses.
 */
record BasinHopping(MeasuredSweep sweep, Progress progress) {
    private static final int STEPS_PER_DESCENT = 10;
    private static final int MAX_DESCENTS = 12;
    private static final int MAX_STARTS = 4;

    /** How many of the scan's jumps are tried against the exact solution. */
    private static final int MAX_JUMPS = 12;

    /** With a smaller mean share of residual, the chip has been found, and what is left is beyond the model. */
    private static final double FOUND = 0.03;

    /** A minimum is another one if its loss is lower by this much for each reading. */
    private static final double DEEPER = 0.01;

    CoherentFit run() {
        Optional<CoherentFit> warm = new WarmStart(sweep).guess().map(this::fromTable);
        if (warm.isPresent() && sweep.renewsOffsets()) {
            return warm.get();
        }
        CoherentFit best = warm.filter(BasinHopping::isFound).orElseGet(() -> from(sweep, 0));
        for (int start = 1; start < MAX_STARTS && !isFound(best); start++) {
            CoherentFit other = from(sweep.resampled(new Seed(start)), start);
            if (isDeeper(other, best)) {
                best = other;
            } else if (!isDeeper(best, other)) {
                // Two starts agree, so what is left lies in the readings.
                break;
            }
        }
        return best.balancedIfAsGood();
    }

    static boolean isFound(CoherentFit fit) {
        return fit.residuals.isNoise() || fit.residuals.meanShare() <= FOUND;
    }

    private CoherentFit fromTable(Estimate guess) {
        try (Progress.Task bar = progress.start("fitting", (long) STEPS_PER_DESCENT * MAX_DESCENTS)) {
            return hop(new CoherentFit(sweep, guess), bar);
        }
    }

    /** Guesses the couplings and then the common phases from these frames, and refines against all that were measured. */
    private CoherentFit from(MeasuredSweep frames, int start) {
        String title = start == 0 ? "fitting" : "fitting from a new start";
        try (Progress.Task bar = progress.start(title, (long) STEPS_PER_DESCENT * MAX_DESCENTS)) {
            Estimate guess = Estimate.nominal(frames.rig());
            IncoherentModel incoherent = new IncoherentModel(frames);
            new CouplingFit(frames, incoherent, guess).run();
            new FringeFit(frames, incoherent, guess).run();
            if (start > 0) {
                unstick(guess, new Seed(start).split("phases"));
            }
            // Some imbalances change the powers by their square alone, and would never leave zero.
            guess.imbalances().forEach(index -> guess.values()[index] = 0.005 * new Seed(start).gaussian(index));
            return hop(new CoherentFit(sweep, guess), bar);
        }
    }

    /** Cells in series can hide each other from the mean powers, and then seem stuck. These start with random phases. */
    private void unstick(Estimate guess, Seed phases) {
        int[] heaters = IntStream.range(0, 2 * sweep.rig().wiring().cells())
                .filter(heater -> sweep.table().drives(heater) && guess.isStuck(heater / 2))
                .toArray();
        for (int heater : heaters) {
            guess.values()[guess.gain(heater)] = 1;
            guess.values()[guess.phase(heater)] = Phases.FULL_TURN * phases.uniform(heater);
        }
    }

    private boolean isDeeper(CoherentFit one, CoherentFit other) {
        return other.lossAbove(one) > DEEPER * sweep.readings();
    }

    /** Ends at a minimum with no jump, or where a jump has led to no deeper one. */
    private CoherentFit hop(CoherentFit first, Progress.Task bar) {
        CoherentFit fit = first;
        CoherentFit lastMinimum = null;
        for (int descent = 1; ; descent++) {
            boolean hasConverged = fit.descend(STEPS_PER_DESCENT, bar);
            boolean isLast = descent == MAX_DESCENTS;
            if (fit.estimate.isConjugated() && !isLast) {
                fit = new CoherentFit(sweep, fit.estimate.conjugate());
                continue;
            }
            if ((hasConverged || isLast) && lastMinimum != null && !isDeeper(fit, lastMinimum)) {
                return lastMinimum.lossAbove(fit) > 0 ? fit : lastMinimum;
            }
            Optional<Estimate> jumped = isLast || fit.residuals.isNoise() ? Optional.empty() : jump(fit, hasConverged);
            if (isLast || (hasConverged && jumped.isEmpty())) {
                return fit;
            }
            lastMinimum = hasConverged ? fit : lastMinimum;
            fit = jumped.isPresent() ? new CoherentFit(sweep, jumped.get()) : fit;
        }
    }

    /**
     * Takes each jump that helps, and tries dead heaters too if the chip has not been found. A converged fit with no such
     * jump resets its unlikely gains, though that raises the loss.
     */
    private Optional<Estimate> jump(CoherentFit fit, boolean hasConverged) {
        OffsetScan scan = new OffsetScan(sweep, fit.estimate, fit.residuals);
        List<OffsetScan.Jump> jumps = scan.jumps();
        List<OffsetScan.Jump> tried = Stream.of(
                        jumps, hasConverged && !isFound(fit) ? scan.jumpsToDeadHeaters() : List.<OffsetScan.Jump>of())
                .flatMap(List::stream)
                .filter(jump -> jump.improvement() > 0)
                .sorted(OffsetScan.Jump.BEST_FIRST)
                .limit(MAX_JUMPS)
                .toList();
        Estimate estimate = fit.estimate;
        double left = fit.residuals.meanShare();
        boolean moved = false;
        for (OffsetScan.Jump jump : tried) {
            Estimate trial = jump.from(estimate);
            double share = new Residuals(sweep, new CoherentModel(sweep, trial).watts()).meanShare();
            if (share < 0.999 * left) {
                estimate = trial;
                left = share;
                moved = true;
            }
        }
        for (OffsetScan.Jump jump : moved || !hasConverged ? List.<OffsetScan.Jump>of() : jumps) {
            if (jump.resetsGain(estimate)) {
                estimate = jump.from(estimate);
                moved = true;
            }
        }
        return moved ? Optional.of(estimate) : Optional.empty();
    }
}
