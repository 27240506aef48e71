package org.meshc.runtime.circuit.fit;

import org.meshc.runtime.circuit.analysis.Analysis;

/**
 * One state of a device that is being fitted, and what it must do. The states of one fit have the same list of values.
 *
 * @param analysis of the circuit as it stands, which must have every figure of the specification
 */
public record FitState(Tunable tunable, Analysis analysis, Specification specification) {
    public Analysis at(double[] point) {
        return tunable.movedTo(point).analysis(analysis);
    }
}
