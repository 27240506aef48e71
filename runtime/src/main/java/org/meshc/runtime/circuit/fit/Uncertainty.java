package org.meshc.runtime.circuit.fit;

import java.util.Optional;
import java.util.stream.IntStream;
import org.meshc.runtime.math.Formula;
import org.meshc.runtime.math.Vectors;

/**
 * How well a table determines the values that were fitted to it.
 *
 * @param covariance of the values, by their indices, if the table's noise is independent from row to row
 * @param inflation how many times too small the errors are, going by the correlation of neighbouring residuals
 * @param rival other values that fit as well, if a start found any
 */
public record Uncertainty(double[][] covariance, double inflation, Optional<double[]> rival) {
    /** The standard error of a formula of the values, to first order. */
    public double error(Formula<Integer> formula, double[] point) {
        double[] gradient = new double[point.length];
        formula.trace(index -> point[index]).pullBack(1, (index, derivative) -> gradient[index] += derivative);
        return Math.sqrt(Math.max(
                0,
                IntStream.range(0, point.length)
                        .mapToDouble(row -> gradient[row] * Vectors.dot(covariance[row], gradient))
                        .sum()));
    }

    public double error(int value) {
        return Math.sqrt(covariance[value][value]);
    }

    public double correlation(int one, int other) {
        return covariance[one][other] / (error(one) * error(other));
    }
}
