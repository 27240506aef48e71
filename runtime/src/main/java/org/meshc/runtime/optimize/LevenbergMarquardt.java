package org.meshc.runtime.optimize;

import java.util.Arrays;
import java.util.function.ToDoubleFunction;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.MatrixFeatures_DDRM;
import org.meshc.runtime.math.Vectors;

/**
 * The Levenberg–Marquardt method. It takes the normal equations and not the Jacobian, which is too large to hold where every
 * reading of a chip depends on every heater.
 */
public final class LevenbergMarquardt {
    private static final int MAX_RETRIES = 6;

    /** The matrix {@code Jᵀ W J} and the column {@code Jᵀ W r}, which points downhill. */
    public record Linearisation(DMatrixRMaj matrix, DMatrixRMaj gradient) {}

    private final double prior;
    private double damping = 1e-2;

    /** Takes a Tikhonov weight on each step, which keeps in place the values that the residuals do not determine. */
    public LevenbergMarquardt(double prior) {
        this.prior = prior;
    }

    /**
     * Offers ever shorter steps until one is taken, and gives its gain, or 0. Where the damped matrix is not positive
     * definite, no step is offered and the damping grows.
     *
     * @param adopt gives the fall in the loss if it takes these values, and else 0
     */
    public double step(Linearisation at, double[] values, ToDoubleFunction<double[]> adopt) {
        for (int retry = 0; retry < MAX_RETRIES; retry++) {
            DMatrixRMaj trial = new DMatrixRMaj(values.length, 1);
            boolean solved = CommonOps_DDRM.solveSPD(
                    damped(at.matrix(), damping), at.gradient().copy(), trial);
            Vectors.addScaled(trial.data, 1, values);
            double gain = solved && !MatrixFeatures_DDRM.hasUncountable(trial) ? adopt.applyAsDouble(trial.data) : 0;
            damping = gain > 0 ? damping / 5 : Math.max(1e-3, damping * 8);
            if (gain > 0) {
                return gain;
            }
        }
        return 0;
    }

    /** All are infinite if the matrix cannot be inverted, since the residuals then do not determine the values. */
    public double[] standardErrors(Linearisation at) {
        DMatrixRMaj covariance = damped(at.matrix(), 0);
        if (!CommonOps_DDRM.invertSPD(covariance, covariance) || MatrixFeatures_DDRM.hasUncountable(covariance)) {
            covariance.fill(Double.POSITIVE_INFINITY);
        }
        double[] errors = new double[covariance.numRows];
        Arrays.setAll(errors, index -> Math.sqrt(covariance.get(index, index)));
        return errors;
    }

    private DMatrixRMaj damped(DMatrixRMaj matrix, double share) {
        DMatrixRMaj sum = matrix.copy();
        for (int index = 0; index < sum.numRows; index++) {
            sum.add(index, index, prior + (share + 1e-11) * matrix.get(index, index));
        }
        return sum;
    }
}
