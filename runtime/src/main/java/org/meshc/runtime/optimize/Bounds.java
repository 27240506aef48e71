package org.meshc.runtime.optimize;

import java.util.Arrays;

/**
 * The minimum and maximum of each parameter. Nobody may change its arrays.
 *
 * @param longestStep how far one step may move any of them
 */
public record Bounds(double[] lower, double[] upper, double longestStep) {
    public static Bounds open(int parameters, double longestStep) {
        Bounds bounds = new Bounds(new double[parameters], new double[parameters], longestStep);
        Arrays.fill(bounds.lower, Double.NEGATIVE_INFINITY);
        Arrays.fill(bounds.upper, Double.POSITIVE_INFINITY);
        return bounds;
    }

    /** Overwrites the parameters, and returns them. */
    public double[] clamp(double[] parameters) {
        Arrays.setAll(parameters, index -> Math.max(lower[index], Math.min(upper[index], parameters[index])));
        return parameters;
    }

    /** A copy of a vector, with zero for each parameter that the gradient presses against its bound. */
    double[] projected(Objective.Evaluation at, double[] vector) {
        double[] projected = vector.clone();
        for (int index = 0; index < projected.length; index++) {
            double value = at.parameters()[index];
            boolean pressed = at.gradient()[index] > 0 ? value <= lower[index] : value >= upper[index];
            projected[index] = pressed ? 0 : vector[index];
        }
        return projected;
    }
}
