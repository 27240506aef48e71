package org.meshc.runtime.circuit.analysis;

import java.util.OptionalDouble;

/** A free value itself, as a requirement or a goal names it. */
public record FreeValueFigure(String label, DisplayUnit unit) implements FigureOfMerit {
    @Override
    public OptionalDouble of(Analysis analysis) {
        Double value = analysis.context().freeValues().get(label);
        return value == null ? OptionalDouble.empty() : OptionalDouble.of(value);
    }

    @Override
    public Prerequisite prerequisite() {
        return new Prerequisite("value for `" + label + "`", "add a `fit` block");
    }

    @Override
    public String displayName() {
        return label;
    }

    @Override
    public SmoothFigure smooth(SmoothFigure.Source source) {
        return source.freeValue(label);
    }
}
