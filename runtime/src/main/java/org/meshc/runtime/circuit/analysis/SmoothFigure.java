package org.meshc.runtime.circuit.analysis;

import org.meshc.runtime.circuit.model.Settings;
import org.meshc.runtime.circuit.solve.SampledFields;

/** A figure of merit as a differentiable function of sampled fields. One thread uses it. */
public interface SmoothFigure {
    /** What a fit offers to the figures of one circuit. */
    interface Source {
        /** Of the circuit as it stands before the fit. */
        Analysis analysis();

        /** A figure requests from them the paths and wavelengths that it needs. */
        SampledFields fields();

        /** The settings that were last asked for, which an imperfect chip does not quite take. */
        Settings commanded();

        /** Adds to the derivative by one of the fields' variables, for what does not depend on the light. */
        void addDerivative(int variable, double derivative);

        SmoothFigure freeValue(String name);

        SmoothFigure chipYield();
    }

    /** Reads the fields as last solved. Extremes are rounded off over about {@code 1 / sharpness} decibels. */
    double value(double sharpness);

    /** Adds this multiple of the last value's derivative to the fields' weights. */
    void addWeights(double factor);

    /** As the goal of a fit, the change that counts as one decibel. */
    default double scale() {
        return 1;
    }

    /** Adds samples at the places where the true figure of this circuit is decided, if the samples lack them. */
    default void refine(Analysis analysis) {}

    /** Overwrites the values with their shares in the log-sum-exp, which is returned: a smooth maximum. */
    static double softMax(double[] values, double sharpness) {
        double top = Double.NEGATIVE_INFINITY;
        for (double value : values) {
            top = Math.max(top, value);
        }
        double sum = 0;
        for (int index = 0; index < values.length; index++) {
            values[index] = Math.exp(sharpness * (values[index] - top));
            sum += values[index];
        }
        for (int index = 0; index < values.length; index++) {
            values[index] /= sum;
        }
        return top + Math.log(sum) / sharpness;
    }
}
