package org.meshc.runtime.lab.calibrate;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.meshc.runtime.lab.drive.Crosstalk;
import org.meshc.runtime.math.Vectors;
import org.meshc.runtime.optimize.Adam;

/**
 * The first stage: each cell's difference of phases and its heaters' gains, from mean powers. A coupling starts as a
 * free sum of sinusoids of the drives, all of weight zero, which needs no guess of any offset. The strongest of them then
 * says which heaters work, and starts the fit of the true form.
 */
record CouplingFit(MeasuredSweep sweep, IncoherentModel incoherent, Estimate estimate) {
    private static final int SINUSOID_STEPS = 100;
    private static final int PHASE_STEPS = 100;
    private static final double RATE = 0.04;

    /** Keeps couplings off 0 and 1, where the derivative of a dark route has no bound. */
    private static final double CONTRAST = 0.98;

    /** A sinusoid's weight is 1 in a cell that follows it. Below this, the cell follows none. */
    private static final double FAINT = 0.35;

    /** Which of a cell's heaters work, in each of the sinusoids. */
    private static final int[][] WORKING = {{1, 1}, {1, 0}, {0, 1}};

    private static final int TERMS = 2 * WORKING.length + 1;

    /** Fills in the estimate, and leaves the incoherent model solved for it. */
    void run() {
        int cells = incoherent.couplings.length;
        scalePorts();
        double[] weights = fitSinusoids(cells);
        for (int cell = 0; cell < cells; cell++) {
            start(cell, Arrays.copyOfRange(weights, TERMS * cell, TERMS * (cell + 1)));
        }
        fitPhases(cells);
    }

    /** Matches the total power, so that neither the laser's level nor the fibres' loss need be known. */
    private void scalePorts() {
        Arrays.stream(incoherent.couplings).forEach(cell -> Arrays.fill(cell, 0.5));
        for (int round = 0; round < 5; round++) {
            incoherent.solve(estimate, new double[estimate.values().length]);
        }
        Rig rig = sweep.rig();
        double read = rig.floorWatts
                + sweep.each((frame, output) -> Math.abs(sweep.watts()[output][frame]))
                        .sum();
        double modelled = sweep.each((frame, output) -> incoherent.powers[rig.arriving(output)][frame])
                .sum();
        for (int input : sweep.rig().inputs()) {
            estimate.values()[estimate.input(input)] = Math.log(read / modelled);
        }
    }

    private double[] fitSinusoids(int cells) {
        double[][][] terms = IntStream.range(0, cells).mapToObj(this::terms).toArray(double[][][]::new);
        double[] weights = new double[TERMS * cells];
        Adam ofWeights = new Adam(weights, SINUSOID_STEPS);
        Adam ofScales = new Adam(estimate.values(), SINUSOID_STEPS);
        for (int step = 0; step < SINUSOID_STEPS; step++) {
            for (int cell = 0; cell < cells; cell++) {
                combine(terms[cell], weights, TERMS * cell, incoherent.couplings[cell]);
            }
            double[] scaleGradient = new double[estimate.values().length];
            incoherent.solve(estimate, scaleGradient);
            double[] weightGradient = new double[weights.length];
            for (int cell = 0; cell < cells; cell++) {
                double[] derivatives = incoherent.couplingDerivatives(cell);
                for (int term = 0; term < TERMS; term++) {
                    weightGradient[TERMS * cell + term] = Vectors.dot(derivatives, terms[cell][term]);
                }
            }
            ofWeights.step(weightGradient, RATE);
            scaleGradient[estimate.transmission()] = 0;
            ofScales.step(scaleGradient, RATE);
        }
        return weights;
    }

    /** {@code [term][frame]}: a cosine and a sine for each of {@link #WORKING}, and a constant. */
    private double[][] terms(int cell) {
        double[][] terms = new double[TERMS][sweep.frames()];
        for (int frame = 0; frame < sweep.frames(); frame++) {
            for (int kind = 0; kind < WORKING.length && sweep.table().drives(2 * cell); kind++) {
                double angle = WORKING[kind][0] * sweep.drives()[frame][2 * cell]
                        - WORKING[kind][1] * sweep.drives()[frame][2 * cell + 1];
                terms[2 * kind][frame] = Math.cos(angle);
                terms[2 * kind + 1][frame] = -Math.sin(angle);
            }
            terms[TERMS - 1][frame] = 1;
        }
        return terms;
    }

    /** Overwrites a cell's coupling in each frame with the one whose cosine is the weighted sum of its terms. */
    private static void combine(double[][] terms, double[] weights, int first, double[] couplings) {
        Arrays.fill(couplings, 0);
        IntStream.range(0, TERMS).forEach(term -> Vectors.addScaled(couplings, weights[first + term], terms[term]));
        Arrays.setAll(couplings, frame -> (1 + clamp(couplings[frame])) / 2);
    }

    private static double clamp(double cosine) {
        return Math.max(-0.9, Math.min(0.9, cosine));
    }

    private void start(int cell, double[] weights) {
        IntToDoubleFunction size = kind -> Math.hypot(weights[2 * kind], weights[2 * kind + 1]);
        int best = IntStream.range(0, WORKING.length)
                .reduce(0, (one, other) -> size.applyAsDouble(other) > size.applyAsDouble(one) ? other : one);
        boolean stuck = size.applyAsDouble(best) < FAINT;
        estimate.values()[estimate.phase(2 * cell)] =
                stuck ? Math.acos(clamp(weights[TERMS - 1])) : Math.atan2(weights[2 * best + 1], weights[2 * best]);
        for (int arm = 0; arm < 2; arm++) {
            estimate.values()[estimate.gain(2 * cell + arm)] = stuck ? 0 : WORKING[best][arm];
        }
    }

    private void fitPhases(int cells) {
        Crosstalk crosstalk = estimate.crosstalk(sweep.table());
        Adam adam = new Adam(estimate.values(), PHASE_STEPS);
        double[][] sines = new double[cells][sweep.frames()];
        for (int step = 0; step < PHASE_STEPS; step++) {
            for (int frame = 0; frame < sweep.frames(); frame++) {
                double[] phases = estimate.phases(sweep.drives()[frame], crosstalk);
                for (int cell = 0; cell < cells; cell++) {
                    double difference = phases[2 * cell] - phases[2 * cell + 1];
                    incoherent.couplings[cell][frame] = (1 + CONTRAST * Math.cos(difference)) / 2;
                    sines[cell][frame] = Math.sin(difference);
                }
            }
            double[] gradient = new double[estimate.values().length];
            incoherent.solve(estimate, gradient);
            for (int cell = 0; cell < cells; cell++) {
                addGradient(cell, sines[cell], gradient);
            }
            adam.step(gradient, RATE / 2);
        }
    }

    private void addGradient(int cell, double[] sines, double[] gradient) {
        double[] derivatives = incoherent.couplingDerivatives(cell);
        for (int frame = 0; frame < derivatives.length; frame++) {
            double byDifference = -derivatives[frame] * sines[frame];
            gradient[estimate.phase(2 * cell)] += byDifference;
            gradient[estimate.gain(2 * cell)] += byDifference * sweep.drives()[frame][2 * cell];
            gradient[estimate.gain(2 * cell + 1)] -= byDifference * sweep.drives()[frame][2 * cell + 1];
        }
    }
}
