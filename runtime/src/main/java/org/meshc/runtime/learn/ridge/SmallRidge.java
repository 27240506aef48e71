package org.meshc.runtime.learn.ridge;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.meshc.runtime.data.Split;
import org.meshc.runtime.learn.readings.ChannelScales;
import org.meshc.runtime.learn.readings.Readings;
import org.meshc.runtime.learn.readout.Penalty;
import org.meshc.runtime.learn.readout.Readout;
import org.meshc.runtime.learn.readout.Targets;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.math.Svd;
import org.meshc.runtime.math.Vectors;
import org.meshc.runtime.math.blas.Precision;

/** A ridge problem held in memory. One decomposition serves every λ, each at a cost of rows × rank × targets. */
final class SmallRidge {
    /** A row whose leverage is this close to 1 is fitted exactly when λ vanishes. */
    private static final double INTERPOLATED = 1e-9;

    /** Beyond this many rows × targets, a sample of the rows is left out in turn. */
    private static final int MAX_RESIDUALS = 1 << 22;

    private static final int MAX_RECOMPUTED = 200;
    private static final double MIN_PRECISE_LAMBDA = 1e-20;

    private final double minLambda;
    private final int rows;
    private final ChannelScales scaling;
    private final double unit;
    private final Targets targets;
    private final Svd svd;
    private final double[][] projections;

    /** @param precise whether to avoid the Gram matrix, whose rounding hides what a λ below 10⁻¹⁰ would use */
    SmallRidge(Readings readings, int[] chosen, Targets targets, boolean precise) {
        // A few channels are cheaper to compute again than to store.
        boolean wide = readings.channels() > MAX_RECOMPUTED;
        DMatrixRMaj matrix = (wide ? readings.held(chosen, 0, Long.MAX_VALUE) : readings).matrix(chosen);
        this.targets = targets;
        minLambda = precise ? MIN_PRECISE_LAMBDA : Precision.DOUBLE.minLambda;
        rows = matrix.numRows;
        scaling = ChannelScales.of(matrix, readings.roundoff());
        unit = scaling.meanDiagonal(rows);
        svd = precise ? Svd.precise(scaling.columns(matrix), rows) : Svd.of(scaling.columns(matrix), rows);
        projections = new double[targets.count()][svd.left().length];
        for (int target = 0; target < targets.count(); target++) {
            double[] column = targets.centred(target);
            Arrays.setAll(projections[target], mode -> Vectors.dot(svd.left()[mode], column));
        }
    }

    /** @param leavesOut whether to fold in a discriminant of the leave-one-out outputs */
    Ridge.Fit fit(Penalty penalty, boolean leavesOut) {
        LambdaSearch.Result chosen = penalty instanceof Penalty.Fixed fixed
                ? new LambdaSearch.Result(fixed.lambda(), Double.NaN, false)
                : LambdaSearch.overAll(leaveOneOutError(), minLambda);
        Readout readout = solve(chosen.lambda());
        return new Ridge.Fit(
                leavesOut ? Discriminant.ofLeftOut(readout, new Residuals().at(chosen.lambda()), targets) : readout,
                chosen);
    }

    private Readout solve(double lambda) {
        double[][] weights = new double[targets.count()][scaling.scales().length];
        Vectors.addProduct(weights, filtered(value -> Math.sqrt(value) / (value + lambda * unit)), svd.right());
        return Readout.unscaled(scaling, weights, targets.means(), lambda);
    }

    /** The projections {@code [target][mode]}, each times a function of its mode's eigenvalue. */
    private double[][] filtered(DoubleUnaryOperator filter) {
        double[][] factors = new double[projections.length][svd.eigenvalues().length];
        for (int mode = 0; mode < svd.eigenvalues().length; mode++) {
            double gain = filter.applyAsDouble(svd.eigenvalues()[mode]);
            for (int target = 0; target < factors.length; target++) {
                factors[target][mode] = gain * projections[target][mode];
            }
        }
        return factors;
    }

    /** The mean squared error of predicting each row from all the others, for any λ above zero. */
    DoubleUnaryOperator leaveOneOutError() {
        Residuals residuals = new Residuals();
        return lambda -> residuals.at(lambda).error(targets.classes());
    }

    /**
     * A row's leave-one-out residual is its residual over its slack, 1 − leverage. Both are kept as their values at λ = 0
     * plus what λ adds, so that nothing cancels near interpolation.
     */
    private final class Residuals {
        private final int count = Math.min(rows, Math.max(1, MAX_RESIDUALS / targets.count()));
        private final int[] positions = count < rows
                ? Split.sorted(new Seed(rows).permutation(rows, count), 0, count)
                : IntStream.range(0, rows).toArray();
        private final double[][] modes =
                Arrays.stream(svd.left()).map(this::sampled).toArray(double[][]::new);
        private final double[] minSlack = new double[count];
        private final double[][] minResiduals = new double[targets.count()][];
        private final double[][] errors = new double[targets.count()][count];

        Residuals() {
            Arrays.fill(minSlack, 1 - 1.0 / rows);
            Arrays.setAll(minResiduals, target -> sampled(targets.centred(target)));
            for (double[] mode : modes) {
                Vectors.addScaledSquares(minSlack, -1, mode);
            }
            Vectors.addProduct(minResiduals, filtered(value -> -1), modes);
            for (int row = 0; row < count; row++) {
                if (minSlack[row] < INTERPOLATED) {
                    minSlack[row] = 0;
                    for (double[] column : minResiduals) {
                        column[row] = 0;
                    }
                }
            }
        }

        private double[] sampled(double[] column) {
            return count == rows
                    ? column
                    : Arrays.stream(positions).mapToDouble(row -> column[row]).toArray();
        }

        /** Overwrites the residuals that the call before gave. */
        LeaveOneOut at(double lambda) {
            DoubleUnaryOperator shrinkage = value -> lambda * unit / (value + lambda * unit);
            double[] slack = minSlack.clone();
            for (int mode = 0; mode < modes.length; mode++) {
                Vectors.addScaledSquares(slack, shrinkage.applyAsDouble(svd.eigenvalues()[mode]), modes[mode]);
            }
            for (int target = 0; target < errors.length; target++) {
                System.arraycopy(minResiduals[target], 0, errors[target], 0, count);
            }
            Vectors.addProduct(errors, filtered(shrinkage), modes);
            for (double[] column : errors) {
                for (int row = 0; row < count; row++) {
                    column[row] /= slack[row];
                }
            }
            return new LeaveOneOut(positions, errors);
        }
    }
}
