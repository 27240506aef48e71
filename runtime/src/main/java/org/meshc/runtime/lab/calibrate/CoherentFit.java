package org.meshc.runtime.lab.calibrate;

import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ejml.data.DMatrixRMaj;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.math.Decibels;
import org.meshc.runtime.math.Vectors;
import org.meshc.runtime.optimize.LevenbergMarquardt;
import org.meshc.runtime.optimize.LevenbergMarquardt.Linearisation;
import org.meshc.runtime.task.Progress;

/** The last stage: every value at once, against the exact solution of every frame, by Levenberg and Marquardt's method. */
final class CoherentFit {
    /** A step is slow if it gains less than this for each reading. */
    private static final double SLOW = 0.001;

    /** The fit ends after this many slow steps in a row. One alone may be a saddle, where a faint phase is half a turn out. */
    private static final int PATIENCE = 3;

    /** The matrix of the normal equations needs no more readings than this for each value. */
    private static final int READINGS_PER_VALUE = 12;

    /** A weak pull towards where each step starts, which holds what the readings leave free. */
    private static final double PRIOR = 0.1;

    /**
     * A pull of the crosstalk towards the table's, as if that were known to 5%. Where no two paths meet again, a heater
     * that warms its twin looks just like a weaker one.
     */
    private static final double CROSSTALK_PRIOR = 400;

    /** A pull of each imbalance towards none, as if couplers were made to 5%. */
    private static final double IMBALANCE_PRIOR = 400;

    /** A pull towards a fitted table's values, as if they were known to 0.1%. */
    private static final double KEPT = 1e6;

    private static final double PINNED = 1e18;

    /** The mean square of the imbalances, in standard errors, above which no balanced chip needs to be tried. */
    private static final double CLEARLY_UNBALANCED = 25;

    Estimate estimate;
    Residuals residuals;

    /** The standard error of each value after {@link #descend}; a radian or so where the readings leave it free. */
    double[] standardErrors = {};

    /** The rms error of every heater's phase in every frame that would leave what {@link #descend} did not explain. */
    double phaseScatter;

    private final MeasuredSweep sweep;

    /** The precision with which each value is drawn towards its centre. */
    private final double[] priors;

    private final double[] centres;

    CoherentFit(MeasuredSweep sweep, Estimate start) {
        this.sweep = sweep;
        estimate = passive(start);
        priors = new double[start.values().length];
        priors[start.twin()] = CROSSTALK_PRIOR;
        priors[start.neighbour()] = CROSSTALK_PRIOR;
        start.imbalances().forEach(index -> priors[index] = IMBALANCE_PRIOR);
        centres = new double[priors.length];
        if (sweep.renewsOffsets()) {
            IntStream gains = IntStream.range(0, start.heaters()).map(start::gain);
            Stream.of(gains, start.imbalances(), IntStream.of(start.twin(), start.neighbour()))
                    .flatMapToInt(some -> some)
                    .forEach(index -> priors[index] = KEPT);
            IntStream.range(0, start.heaters()).forEach(heater -> centres[start.gain(heater)] = 1);
            sweep.table().imbalances().forEach((coupler, imbalance) -> centres[start.imbalance(coupler)] = imbalance);
        }
        residuals = new Residuals(sweep, new CoherentModel(sweep, estimate).watts());
    }

    /** By how much another fit's loss is lower, under this one's scatter. */
    double lossAbove(CoherentFit other) {
        return residuals.lossAbove(other.residuals.predicted);
    }

    /**
     * Akaike's criterion: imbalances are kept only if they gain more than they would from noise alone. Otherwise the table
     * would make leaks of its own in a sound chip's model.
     */
    CoherentFit balancedIfAsGood() {
        double count = (double) estimate.imbalances().count();
        DoubleStream scores = estimate.imbalances().mapToDouble(at -> estimate.values()[at] / standardErrors[at]);
        if (scores.map(score -> score * score).sum() > CLEARLY_UNBALANCED * count) {
            return this;
        }
        Estimate start = estimate.copy();
        start.imbalances().forEach(index -> start.values()[index] = 0);
        CoherentFit balanced = new CoherentFit(sweep, start);
        start.imbalances().forEach(index -> balanced.priors[index] = PINNED);
        balanced.descend(PATIENCE, Progress.SILENT.start("balancing", PATIENCE));
        start.imbalances().forEach(index -> balanced.estimate.values()[index] = 0);
        return -lossAbove(balanced) < count + 2 ? balanced : this;
    }

    /** Returns whether it has converged. */
    boolean descend(int maxSteps, Progress.Task progress) {
        LevenbergMarquardt method = new LevenbergMarquardt(PRIOR);
        int slowSteps = 0;
        for (int step = 1; ; step++) {
            IntStream.range(0, sweep.rig().wiring().cells()).forEach(this::mirrorIfStuck);
            Linearisation normal = normalEquations();
            double before = residuals.share;
            double gain =
                    method.step(normal, estimate.values(), values -> adoptIfBetter(passive(estimate.with(values))));
            progress.advance(1);
            slowSteps = gain < SLOW * sweep.readings() && residuals.share >= 0.98 * before ? slowSteps + 1 : 0;
            if (gain == 0 || slowSteps == PATIENCE || step == maxSteps) {
                standardErrors = method.standardErrors(normal);
                IntStream phases = sweep.table().actuators().keySet().stream().mapToInt(estimate::phase);
                double sensitivity =
                        phases.mapToDouble(at -> normal.matrix().get(at, at)).sum();
                phaseScatter = sensitivity > 0 ? Math.sqrt(residuals.excess() / sensitivity) : 0;
                return gain == 0 || slowSteps == PATIENCE;
            }
        }
    }

    /** The model gives no cell a gain, so a transmission beyond that would have no effect, and could not return. */
    private Estimate passive(Estimate of) {
        Wiring wiring = sweep.rig().wiring();
        Stream<Part> cells = wiring.parts().stream().limit(wiring.cells());
        double lossDb = cells.mapToDouble(cell -> cell.guide().lossDb()).max().orElse(0);
        double[] values = of.values().clone();
        values[of.transmission()] = Math.min(values[of.transmission()], Math.log(Decibels.toRatio(lossDb)));
        return of.with(values);
    }

    /** Tries the other sign for the weaker way through a stuck cell, which no small step would reach. */
    private void mirrorIfStuck(int cell) {
        if (estimate.isStuck(cell)) {
            double[] mirrored = estimate.values().clone();
            double turn = estimate.isMostlyCross(cell) ? 0 : Math.PI;
            for (int heater = 2 * cell; heater < 2 * cell + 2; heater++) {
                mirrored[estimate.phase(heater)] = estimate.values()[estimate.phase(heater ^ 1)] + turn;
            }
            adoptIfBetter(estimate.with(mirrored));
        }
    }

    /** Returns the fall in the loss, or 0 if the trial is no better. */
    private double adoptIfBetter(Estimate trial) {
        double[][] watts = new CoherentModel(sweep, trial).watts();
        double gain = residuals.lossAbove(watts) + priorLoss(estimate.values()) - priorLoss(trial.values());
        if (!(gain > 0)) {
            return 0;
        }
        estimate = trial;
        residuals = new Residuals(sweep, watts);
        return gain;
    }

    private double priorLoss(double[] values) {
        return IntStream.range(0, priors.length)
                .mapToDouble(index -> priors[index] * Math.pow(values[index] - centres[index], 2) / 2)
                .sum();
    }

    /** The gradient is over all readings. The matrix only shapes the step, so a sample of them serves. */
    private Linearisation normalEquations() {
        int size = priors.length;
        int stride = Math.max(1, sweep.readings() / (READINGS_PER_VALUE * size));
        // The matrix's lower triangle, and the gradient below it.
        CoherentModel model = new CoherentModel(sweep, estimate);
        double[][] total = model.sumOverGradients(size + 1, size, (frame, output, gradient, sums) -> {
            double weight = residuals.weight(frame, output);
            Vectors.addScaled(sums[size], weight * residuals.residual(frame, output), gradient);
            for (int row = 0; row < size && (frame + output) % stride == 0; row++) {
                double factor = stride * weight * gradient[row];
                double[] sum = sums[row];
                int end = factor == 0 ? 0 : row + 1;
                for (int column = 0; column < end; column++) {
                    sum[column] += factor * gradient[column];
                }
            }
        });
        Linearisation normal = new Linearisation(new DMatrixRMaj(size, size), new DMatrixRMaj(total[size]));
        for (int row = 0; row < size; row++) {
            for (int column = 0; column < size; column++) {
                normal.matrix().set(row, column, total[Math.max(row, column)][Math.min(row, column)]);
            }
            normal.matrix().add(row, row, priors[row]);
            normal.gradient().add(row, 0, priors[row] * (centres[row] - estimate.values()[row]));
        }
        return normal;
    }
}
