package org.meshc.runtime.optimize;

/** A smooth function to be minimised. */
@FunctionalInterface
public interface Objective {
    /** A point, with the function's value and gradient there. Nobody may change its arrays. */
    record Evaluation(double[] parameters, double value, double[] gradient) {}

    Evaluation at(double[] parameters);
}
