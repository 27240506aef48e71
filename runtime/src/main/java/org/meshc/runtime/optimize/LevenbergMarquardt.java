package org.meshc.runtime.optimize;

import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.meshc.runtime.math.Vectors;

/**
 * Damped Gauss-Newton steps. It takes the normal equations and not the Jacobian, which is too large to hold where every
 * reading of a chip depends on every heater.
 */
public final class LevenbergMarquardt {
    private static final int MAX_RETRIES = 6;

    /** The matrix {@code Jᵀ W J} and the column {@code Jᵀ W r}, which points downhill. */
    public record Linearisation(DMatrixRMaj matrix, DMatrixRMaj gradient) {}

    private final double prior;
    private double damping = 1e-2;

    /** Takes the strength of a pull towards where each step starts, which holds what the residuals leave free. */
    public LevenbergMarquardt(double prior) {
        this.prior = prior;
    }

    /**
     * Offers ever shorter steps until one is taken, and gives its gain, or 0.
     *
     * @param adopt gives the fall in the loss if it takes these values, and else 0
     */
    public double step(Linearisation at, double[] values, ToDoubleFunction<double[]> adopt) {
        for (int retry = 0; retry < MAX_RETRIES; retry++) {
            DMatrixRMaj trial = new DMatrixRMaj(values.length, 1);
            CommonOps_DDRM.solveSPD(damped(at.matrix(), damping), at.gradient().copy(), trial);
            Vectors.addScaled(trial.data, 1, values);
            double gain = adopt.applyAsDouble(trial.data);
            damping = gain > 0 ? damping / 5 : Math.max(1e-3, damping * 8);
            if (gain > 0) {
                return gain;
            }
        }
        return 0;
    }

    public double[] standardErrors(Linearisation at) {
        DMatrixRMaj covariance = damped(at.matrix(), 0);
        CommonOps_DDRM.invertSPD(covariance, covariance);
        return IntStream.range(0, covariance.numRows)
                .mapToDouble(index -> Math.sqrt(covariance.get(index, index)))
                .toArray();
    }

    private DMatrixRMaj damped(DMatrixRMaj matrix, double share) {
        DMatrixRMaj sum = matrix.copy();
        for (int index = 0; index < sum.numRows; index++) {
            sum.add(index, index, prior + (share + 1e-11) * matrix.get(index, index));
        }
        return sum;
    }
}
