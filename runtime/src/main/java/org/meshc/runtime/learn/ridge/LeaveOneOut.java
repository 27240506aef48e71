package org.meshc.runtime.learn.ridge;

import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;
import org.meshc.runtime.learn.readout.Targets;
import org.meshc.runtime.math.Eigen;
import org.meshc.runtime.math.Vectors;

/**
 * The residuals of some training rows, each when it is left out of the fit.
 *
 * @param positions the rows, counted along the targets
 * @param residuals {@code [target][i]}: the target less the output
 */
record LeaveOneOut(int[] positions, double[][] residuals) {
    /** Beyond this many classes, or with fewer rows for each, the residuals' covariance is too slow to compute or too noisy. */
    private static final int COVARIANCE_LIMIT = 16;

    /**
     * The mean squared residual. For several classes the mean is the geometric one over the principal directions, which is
     * Wilks' criterion: the discriminant weighs each direction by its own spread, and those that hold no signal would
     * otherwise call for too large a penalty. For several numbers it is the geometric one too, so that their units do not matter.
     */
    double error(int classes) {
        if (classes > 2 && classes <= COVARIANCE_LIMIT && positions.length >= COVARIANCE_LIMIT * classes) {
            return Math.exp(Arrays.stream(Eigen.of(Vectors.gram(residuals)).values())
                            .limit(classes - 1)
                            .map(Math::log)
                            .average()
                            .orElse(Double.NEGATIVE_INFINITY))
                    / positions.length;
        }
        if (classes == 0 && residuals.length > 1) {
            return Math.exp(Arrays.stream(residuals)
                            .mapToDouble(column -> Math.log(Vectors.dot(column, column)))
                            .filter(logarithm -> logarithm != Double.NEGATIVE_INFINITY)
                            .average()
                            .orElse(Double.NEGATIVE_INFINITY))
                    / positions.length;
        }
        return Arrays.stream(residuals)
                        .mapToDouble(column -> Vectors.dot(column, column))
                        .sum()
                / positions.length
                / residuals.length;
    }

    /**
     * The outputs {@code [i, target]}. Leaving a row out moves the intercept away from its target, which would tell its
     * class; that much is put back.
     */
    DMatrixRMaj outputs(Targets targets) {
        DMatrixRMaj outputs = new DMatrixRMaj(positions.length, residuals.length);
        for (int target = 0; target < residuals.length; target++) {
            for (int i = 0; i < positions.length; i++) {
                double wanted = targets.get(positions[i], target);
                outputs.unsafe_set(
                        i,
                        target,
                        wanted - residuals[target][i] + (wanted - targets.means()[target]) / (targets.rows() - 1));
            }
        }
        return outputs;
    }
}
