package org.meshc.runtime.learn.ridge;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.meshc.runtime.learn.readings.Readings;
import org.meshc.runtime.learn.readout.Readout;
import org.meshc.runtime.learn.readout.Targets;
import org.meshc.runtime.math.Eigen;
import org.meshc.runtime.math.Vectors;
import org.meshc.runtime.task.Progress;

/**
 * Linear discriminant analysis of a readout's outputs, which is flexible discriminant analysis (Hastie, Tibshirani and
 * Buja, 1994). Taking the largest output would hide any class that lies between two others. The discriminant is linear,
 * so it is folded into the readout, whose outputs are then each class's log posterior, up to a constant.
 */
public final class Discriminant {
    /** The least variance within the classes, as a share of the whole, so that a perfect separation has a solution. */
    private static final double FLOOR = 1e-9;

    /** The score of a class that no training row has. */
    private static final double NEVER = -1e30;

    private static final int BLOCK_ROWS = 1024;

    private final int width;
    private final int[] sizes;
    private final double[][] means;
    private final double[][] within;

    private Discriminant(int classes, int width) {
        this.width = width;
        sizes = new int[classes];
        means = new double[classes][width];
        within = new double[width][width];
    }

    /**
     * From the outputs for the rows that the readout was fitted on, which serve where the rows far outnumber the
     * channels. Fewer channels than classes hold the same as the outputs do, and are taken in their place.
     */
    static Readout ofFitted(Readout readout, Readings readings, int[] rows, Targets targets) {
        boolean direct = readings.channels() < targets.count();
        Discriminant sums = new Discriminant(targets.classes(), direct ? readings.channels() : targets.count());
        for (int first = 0; first < rows.length; first += BLOCK_ROWS) {
            int[] some = Arrays.copyOfRange(rows, first, Math.min(rows.length, first + BLOCK_ROWS));
            sums.add(direct ? readings.matrix(some) : readout.predict(readings, some, Progress.SILENT), targets, first);
        }
        Readout scores = sums.scores(targets.priors(), 0, readout.lambda());
        return direct ? scores : readout.then(scores);
    }

    /** From leave-one-out outputs, for where the fitted ones have too little spread. */
    static Readout ofLeftOut(Readout readout, LeaveOneOut leftOut, Targets targets) {
        return readout.then(ofUnseen(leftOut.outputs(targets), targets.select(leftOut.positions()), targets));
    }

    /**
     * The map from outputs to scores, learnt from outputs {@code [i, target]} for rows that were not fitted. There may
     * be few of them, so their covariance is shrunk towards a sphere.
     *
     * @param all the training rows, which give the priors
     */
    public static Readout ofUnseen(DMatrixRMaj outputs, Targets wanted, Targets all) {
        Readout agreeing = agreeing(outputs, wanted);
        Discriminant sums = new Discriminant(all.classes(), agreeing.intercepts().length);
        sums.add(agreeing.predict(outputs), wanted, 0);
        return agreeing.then(sums.scores(all.priors(), (double) sums.width / outputs.numRows, 0));
    }

    /**
     * Projects onto the optimal scores: the directions in which the outputs rise with the targets. In any other, a
     * left-out row shows only the gap that it left, which no new row has.
     */
    private static Readout agreeing(DMatrixRMaj outputs, Targets wanted) {
        DMatrixRMaj cross = NormalEquations.of(
                        CommonOps_DDRM.transpose(outputs, null).get2DData(), wanted)
                .cross();
        double[][] axes = Eigen.of(CommonOps_DDRM.add(cross, CommonOps_DDRM.transpose(cross, null), null))
                .vectors();
        return axes.length == 0
                ? new Readout(new DMatrixRMaj(1, outputs.numCols), new double[1], 0)
                : new Readout(new DMatrixRMaj(axes), new double[axes.length], 0);
    }

    /** Takes in rows by Welford's update. The first is at this position among the targets. */
    private void add(DMatrixRMaj block, Targets targets, int first) {
        double[] offsets = new double[width];
        for (int row = 0; row < block.numRows; row++) {
            int label = targets.label(first + row);
            System.arraycopy(block.data, row * width, offsets, 0, width);
            Vectors.addScaled(offsets, -1, means[label]);
            double share = 1.0 / ++sizes[label];
            Vectors.addScaled(means[label], share, offsets);
            for (int i = 0; i < width; i++) {
                Vectors.addScaled(within[i], (1 - share) * offsets[i], offsets);
            }
        }
    }

    private Readout scores(double[] priors, double shrinkage, double lambda) {
        int rows = Arrays.stream(sizes).sum();
        int[] present = IntStream.range(0, sizes.length)
                .filter(label -> sizes[label] > 0)
                .toArray();
        // Offsets from one class's mean are exact zeros in a constant channel.
        double[] origin = means[present[0]];
        DMatrixRMaj covariance = new DMatrixRMaj(within);
        double sphere = shrinkage * CommonOps_DDRM.trace(covariance) / width;
        DMatrixRMaj offsets = new DMatrixRMaj(width, sizes.length);
        for (int i = 0; i < width; i++) {
            covariance.add(i, i, sphere);
            for (int label : present) {
                offsets.set(i, label, means[label][i] - origin[i]);
                covariance.add(i, i, FLOOR * sizes[label] * Math.pow(offsets.get(i, label), 2));
            }
        }
        CommonOps_DDRM.divide(covariance, Math.max(1, rows - present.length));
        DMatrixRMaj weights =
                new NormalEquations(rows, covariance, offsets, 0).solve(0).weights();
        double[] intercepts = new double[sizes.length];
        Arrays.fill(intercepts, NEVER);
        for (int label : present) {
            intercepts[label] = Math.log(priors[label]);
            for (int i = 0; i < width; i++) {
                intercepts[label] -= weights.get(label, i) * (means[label][i] + origin[i]) / 2;
            }
        }
        return Readout.ofScores(weights, intercepts, lambda);
    }
}
