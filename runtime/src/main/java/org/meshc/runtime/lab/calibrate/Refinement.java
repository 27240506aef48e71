package org.meshc.runtime.lab.calibrate;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.math.Decibels;
import org.meshc.runtime.optimize.LevenbergMarquardt;
import org.meshc.runtime.optimize.LevenbergMarquardt.Linearisation;
import org.meshc.runtime.task.Parallel;
import org.meshc.runtime.task.Progress;

/** The last stage: every value at once, against the exact solution of every frame, by Levenberg and Marquardt's method. */
final class Refinement {

    /** A step is slow if it gains less than this for each reading. */
    private static final double SLOW = 0.001;

    /** The fit ends after this many slow steps in a row. One alone may be a saddle, where a faint phase is half a turn out. */
    private static final int PATIENCE = 3;

    /** The matrix of the normal equations needs no more readings than this for each value. */
    private static final int READINGS_A_VALUE = 12;

    /** A weak pull towards where each step starts, which holds what the readings leave free. */
    private static final double PRIOR = 0.1;

    /**
     * A pull of the crosstalk towards the table's, as if that were known to 5%. Where no two paths meet again, a heater
     * that warms its twin looks just like a weaker one.
     */
    private static final double CROSSTALK_PRIOR = 400;

    /** A pull of each imbalance towards none, as if couplers were made to 5%. */
    private static final double IMBALANCE_PRIOR = 400;

    private static final double PINNED = 1e18;

    /** The mean square of the imbalances, in standard errors, above which no balanced chip needs to be tried. */
    private static final double PLAINLY_UNBALANCED = 25;

    private final MeasuredSweep sweep;

    /** The precision with which each value is drawn towards zero. */
    private final double[] priors;

    private Estimate estimate;
    private Residuals residuals;
    private double[] deviations = {};
    private double phaseScatter;

    private Refinement(MeasuredSweep sweep, Estimate start, double imbalancePrior) {
        this.sweep = sweep;
        estimate = passive(start);
        priors = new double[start.values.length];
        priors[start.twin()] = CROSSTALK_PRIOR;
        priors[start.neighbour()] = CROSSTALK_PRIOR;
        start.imbalances().forEach(index -> priors[index] = imbalancePrior);
        residuals = new Residuals(sweep, new CoherentModel(sweep, estimate).watts());
    }

    Refinement(MeasuredSweep sweep, Estimate start) {
        this(sweep, start, IMBALANCE_PRIOR);
    }

    Estimate estimate() {
        return estimate;
    }

    Residuals residuals() {
        return residuals;
    }

    /** The standard error of each value after {@link #descend}; a radian or so where the readings leave it free. */
    double[] deviations() {
        return deviations;
    }

    /** The rms error of every heater's phase in every frame that would leave what {@link #descend} did not explain. */
    double phaseScatter() {
        return phaseScatter;
    }

    /** By how much another fit's loss is lower, under this one's scatter. */
    double lead(Refinement other) {
        return residuals.loss() - residuals.loss(other.residuals.watts());
    }

    /**
     * Akaike's criterion: imbalances are kept only if they gain more than they would from noise alone. Otherwise the
     * table would make leaks of its own in a sound chip's model.
     */
    Refinement balancedIfAsGood() {
        double count = (double) estimate.imbalances().count();
        double squares = estimate.imbalances()
                .mapToDouble(index -> Math.pow(estimate.values[index] / deviations[index], 2))
                .sum();
        if (squares > PLAINLY_UNBALANCED * count) {
            return this;
        }
        Refinement balanced = new Refinement(sweep, estimate.balanced(), PINNED);
        balanced.descend(PATIENCE, Progress.SILENT.start("balancing", PATIENCE));
        balanced.estimate = balanced.estimate.balanced();
        return -lead(balanced) < count + 2 ? balanced : this;
    }

    /** Says whether it has come to rest. */
    boolean descend(int maxSteps, Progress.Task progress) {
        int stride = Math.max(1, sweep.readings() / (READINGS_A_VALUE * estimate.values.length));
        LevenbergMarquardt method = new LevenbergMarquardt(PRIOR);
        int slowSteps = 0;
        for (int step = 0; ; step++) {
            mirrorStuckCells();
            Linearisation normal = normal(stride);
            double before = residuals.share();
            double gain = method.step(normal, estimate.values, values -> adoptIfBetter(passive(estimate.with(values))));
            progress.advance(1);
            slowSteps = gain < SLOW * sweep.readings() && residuals.share() >= 0.98 * before ? slowSteps + 1 : 0;
            if (gain == 0 || slowSteps == PATIENCE || step + 1 == maxSteps) {
                deviations = method.standardErrors(normal);
                double sensitivity = sweep.table().actuators().keySet().stream()
                        .mapToDouble(heater -> normal.matrix().get(estimate.phase(heater), estimate.phase(heater)))
                        .sum();
                phaseScatter = sensitivity > 0 ? Math.sqrt(residuals.excess() / sensitivity) : 0;
                return gain == 0 || slowSteps == PATIENCE;
            }
        }
    }

    /** The model gives no cell a gain, so a transmission beyond that would have no effect, and could not return. */
    private Estimate passive(Estimate of) {
        Wiring wiring = sweep.rig().wiring();
        double lossDb = IntStream.range(0, wiring.cells())
                .mapToDouble(cell -> wiring.part(cell).guide().lossDb())
                .max()
                .orElse(0);
        double[] values = of.values.clone();
        values[of.transmission()] = Math.min(values[of.transmission()], Math.log(Decibels.toRatio(lossDb)));
        return of.with(values);
    }

    /** Tries the other sign for the weaker way through each stuck cell, which no small step would reach. */
    private void mirrorStuckCells() {
        for (int cell = 0; cell < sweep.rig().wiring().cells(); cell++) {
            if (FringeFit.isStuck(estimate, cell)) {
                Estimate mirrored = estimate.with(estimate.values.clone());
                double turn = FringeFit.isMostlyCross(estimate, cell) ? 0 : Math.PI;
                for (int heater = 2 * cell; heater < 2 * cell + 2; heater++) {
                    mirrored.values[estimate.phase(heater)] = estimate.values[estimate.phase(heater ^ 1)] + turn;
                }
                adoptIfBetter(mirrored);
            }
        }
    }

    /** Gives the fall in the loss, or 0 if the trial is no better. */
    private double adoptIfBetter(Estimate trial) {
        double[][] watts = new CoherentModel(sweep, trial).watts();
        double gain = residuals.loss() + priorLoss(estimate) - residuals.loss(watts) - priorLoss(trial);
        if (!(gain > 0)) {
            return 0;
        }
        estimate = trial;
        residuals = new Residuals(sweep, watts);
        return gain;
    }

    private double priorLoss(Estimate of) {
        return IntStream.range(0, priors.length)
                .mapToDouble(index -> priors[index] * of.values[index] * of.values[index] / 2)
                .sum();
    }

    /** The gradient is over all readings. The matrix only shapes the step, so a sample of one in {@code stride} serves. */
    private Linearisation normal(int stride) {
        int size = estimate.values.length;
        CoherentModel coherent = new CoherentModel(sweep, estimate);
        List<int[]> blocks =
                CoherentModel.blocks(IntStream.range(0, sweep.frames()).toArray());
        Linearisation total = new Linearisation(new DMatrixRMaj(size, size), new DMatrixRMaj(size, 1));
        Parallel.stream(
                blocks.size(),
                () -> new double[size + 1][size],
                (sums, block) -> sum(coherent, blocks.get(block), stride, sums),
                sums -> {
                    for (int row = 0; row < size; row++) {
                        total.gradient().add(row, 0, sums[size][row]);
                        for (int column = 0; column < size; column++) {
                            total.matrix().add(row, column, sums[Math.max(row, column)][Math.min(row, column)]);
                        }
                    }
                });
        for (int index = 0; index < size; index++) {
            total.matrix().add(index, index, priors[index]);
            total.gradient().add(index, 0, -priors[index] * estimate.values[index]);
        }
        return total;
    }

    /** Overwrites the sums with the matrix's lower triangle, and the gradient below it. */
    private double[][] sum(CoherentModel coherent, int[] frames, int stride, double[][] sums) {
        Arrays.stream(sums).forEach(row -> Arrays.fill(row, 0));
        int size = estimate.values.length;
        coherent.differentiate(frames, (frame, output, slopes) -> {
            double weight = residuals.weight(frame, output);
            addScaled(sums[size], slopes, weight * residuals.residual(frame, output), size);
            for (int row = 0; row < size && (frame + output) % stride == 0; row++) {
                if (slopes[row] != 0) {
                    addScaled(sums[row], slopes, stride * weight * slopes[row], row + 1);
                }
            }
        });
        return sums;
    }

    private static void addScaled(double[] target, double[] source, double factor, int length) {
        for (int index = 0; index < length; index++) {
            target[index] += factor * source[index];
        }
    }
}
