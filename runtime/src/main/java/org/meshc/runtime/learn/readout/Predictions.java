package org.meshc.runtime.learn.readout;

import org.ejml.data.DMatrixRMaj;

/**
 * What a model answers for some rows.
 *
 * @param values for each row the index of a class, or its numbers side by side
 * @param ranks where there are two classes, a figure for each row that rises with the odds of the second; otherwise none
 */
public record Predictions(double[] values, double[] ranks) {
    /** From a model that does not say how sure it is. */
    public static Predictions of(double[] values) {
        return new Predictions(values, values);
    }

    /** From outputs {@code [row, target]}. There are no classes in regression. */
    public static Predictions of(DMatrixRMaj outputs, int classes) {
        if (classes == 0) {
            return of(outputs.data);
        }
        double[] row = new double[outputs.numCols];
        double[] decisions = new double[outputs.numRows];
        for (int at = 0; at < decisions.length; at++) {
            System.arraycopy(outputs.data, at * row.length, row, 0, row.length);
            decisions[at] = Targets.decide(row, classes);
        }
        return new Predictions(decisions, classes == 2 ? outputs.data : new double[0]);
    }
}
