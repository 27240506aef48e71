package org.meshc.runtime.circuit.fit;

import java.util.List;
import org.meshc.runtime.circuit.analysis.FigureOfMerit;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.PartModel;
import org.meshc.runtime.math.Formula;

/** Frees any parameter of a part for a test. */
public final class Fractions {
    private Fractions() {}

    /** An unknown that goes from 0 to 1 as the parameter goes from one bound to the other. */
    public static FreeValues between(
            Circuit circuit, int part, PartModel.Parameter parameter, double low, double high) {
        String name = part + " " + parameter;
        double standing = (circuit.parameters(part).get(parameter) - low) / (high - low);
        FreeValue value = new FreeValue(name, FreeValue.Kind.BOUNDED, 0, 1, standing, FigureOfMerit.DisplayUnit.SHARE);
        Formula<String> formula = Formula.variable(name).times(high - low).plus(Formula.of(low));
        return new FreeValues(List.of(value), List.of(FreeValues.Effect.on(part, parameter, formula)));
    }
}
