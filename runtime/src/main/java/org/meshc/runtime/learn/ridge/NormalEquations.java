package org.meshc.runtime.learn.ridge;

import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.decomposition.TriangularSolver_DDRM;
import org.ejml.dense.row.decomposition.chol.CholeskyDecompositionInner_DDRM;
import org.meshc.runtime.learn.readout.Targets;
import org.meshc.runtime.math.Vectors;

/**
 * Sums over the rows of products of centred readings and targets. A ridge fit needs nothing else, so its cost no longer
 * grows with the rows. They are solved for one λ, where a Cholesky factor is several times cheaper than the
 * decomposition by which {@link Ridge} tries them all.
 *
 * @param gram {@code [channel, channel]}
 * @param cross {@code [channel, target]}
 * @param targetSquares summed over all targets
 */
public record NormalEquations(int rows, DMatrixRMaj gram, DMatrixRMaj cross, double targetSquares) {
    /** Keeps the matrix invertible when there is no penalty and no noise. */
    private static final double MIN_LAMBDA = 1e-12;

    /**
     * @param weights {@code [target, channel]}
     * @param freedom the trace of the hat matrix, without the intercept
     * @param shift the share by which the penalty raised the Gram matrix's diagonal
     * @param factor the inverse of the Cholesky factor of that matrix, with each channel multiplied by its scale
     */
    record Solution(
            DMatrixRMaj weights,
            double squaredError,
            double freedom,
            double shift,
            DMatrixRMaj factor,
            double[] scales) {
        /** Of the penalised Gram matrix. */
        DMatrixRMaj inverse() {
            DMatrixRMaj scaled = factor.copy();
            CommonOps_DDRM.multCols(scaled, scales);
            return CommonOps_DDRM.multTransA(scaled, scaled, null);
        }
    }

    /** From columns {@code [channel][row]}. O(rows × channels²). */
    public static NormalEquations of(double[][] channels, Targets targets) {
        double[][] readings = Arrays.stream(channels).map(Vectors::centred).toArray(double[][]::new);
        DMatrixRMaj cross = new DMatrixRMaj(readings.length, targets.count());
        double squares = 0;
        for (int target = 0; target < targets.count(); target++) {
            double[] wanted = targets.centred(target);
            squares += Vectors.dot(wanted, wanted);
            for (int channel = 0; channel < readings.length; channel++) {
                cross.unsafe_set(channel, target, Vectors.dot(readings[channel], wanted));
            }
        }
        return new NormalEquations(targets.rows(), Vectors.gram(readings), cross, squares);
    }

    /** The equations of new channels, each a weighted sum {@code [new, old]} of these. Weights of zero cost nothing. */
    public NormalEquations mixed(DMatrixRMaj weights) {
        int count = weights.numRows;
        double[][] mixing = rowsOf(weights);
        double[][] half = new double[count][gram.numCols];
        double[][] whole = new double[count][count];
        Vectors.addProduct(half, mixing, rowsOf(gram));
        Vectors.addProduct(whole, mixing, Vectors.transposed(half));
        return new NormalEquations(
                rows, new DMatrixRMaj(whole), CommonOps_DDRM.mult(weights, cross, null), targetSquares);
    }

    private static double[][] rowsOf(DMatrixRMaj matrix) {
        double[][] rows = new double[matrix.numRows][];
        Arrays.setAll(rows, row -> Arrays.copyOfRange(matrix.data, row * matrix.numCols, (row + 1) * matrix.numCols));
        return rows;
    }

    /** The equations of the outputs of one readout for each of this many equal runs of the channels. */
    public NormalEquations stacked(int members, double lambda) {
        return mixed(memberWeights(members, lambda));
    }

    /** Each member's readout in its own block. */
    DMatrixRMaj memberWeights(int members, double lambda) {
        int channels = gram.numRows / members;
        DMatrixRMaj weights = new DMatrixRMaj(members * cross.numCols, gram.numRows);
        for (int member = 0; member < members; member++) {
            CommonOps_DDRM.insert(
                    run(member * channels, channels).solve(lambda).weights(),
                    weights,
                    member * cross.numCols,
                    member * channels);
        }
        return weights;
    }

    /** The equations of so many channels alone. */
    NormalEquations run(int from, int channels) {
        return new NormalEquations(
                rows,
                CommonOps_DDRM.extract(gram, from, from + channels, from, from + channels),
                CommonOps_DDRM.extract(cross, from, from + channels, 0, cross.numCols),
                targetSquares);
    }

    /**
     * The generalised cross-validation error of a ridge fit: the mean squared leave-one-out error, with every row's
     * leverage replaced by their mean. O(channels³).
     */
    public double generalisedError(double lambda) {
        return generalisedError(solve(lambda));
    }

    /** Those of a ridge fit, {@code [target, channel]}. */
    public DMatrixRMaj weights(double lambda) {
        return solve(lambda).weights();
    }

    double generalisedError(Solution solution) {
        return solution.squaredError / rows / cross.numCols / (slack(solution) * slack(solution));
    }

    /** One less the mean leverage. */
    double slack(Solution solution) {
        return 1 - (solution.freedom + 1) / rows;
    }

    /** As in {@link Ridge}, channels have unit variance and λ is relative. It is raised if rounding makes the matrix indefinite. */
    Solution solve(double lambda) {
        int channels = gram.numRows;
        double[] scales = new double[channels];
        Arrays.setAll(scales, i -> gram.unsafe_get(i, i) > 0 ? 1 / Math.sqrt(gram.unsafe_get(i, i)) : 0);
        double shift = Math.max(MIN_LAMBDA, lambda) * Math.max(1, (double) channels / rows);
        DMatrixRMaj factor = new DMatrixRMaj(channels, channels);
        for (int i = 0; i < channels; i++) {
            for (int j = 0; j < channels; j++) {
                factor.unsafe_set(i, j, gram.unsafe_get(i, j) * scales[i] * scales[j] + (i == j ? shift : 0));
            }
        }
        if (!new CholeskyDecompositionInner_DDRM(true).decompose(factor) && shift < 1) {
            return solve(10 * shift);
        }
        TriangularSolver_DDRM.invertLower(factor.data, channels);
        DMatrixRMaj right = cross.copy();
        CommonOps_DDRM.multRows(scales, right);
        DMatrixRMaj half = CommonOps_DDRM.mult(factor, right, null);
        DMatrixRMaj weights = CommonOps_DDRM.multTransA(half, factor, null);
        double squaredError = targetSquares - squares(half) - shift * squares(weights);
        CommonOps_DDRM.multCols(weights, scales);
        return new Solution(
                weights, Math.max(0, squaredError), channels - shift * squares(factor), shift, factor, scales);
    }

    private static double squares(DMatrixRMaj matrix) {
        return Vectors.dot(matrix.data, matrix.data);
    }
}
