package org.meshc.runtime.circuit.fit;

import java.util.Arrays;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.meshc.runtime.circuit.analysis.Analysis;
import org.meshc.runtime.circuit.analysis.ChipYield;
import org.meshc.runtime.circuit.analysis.SmoothFigure;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Settings;
import org.meshc.runtime.circuit.solve.SampledFields;
import org.meshc.runtime.math.Formula;
import org.meshc.runtime.math.Vectors;

/** Some figures of one circuit, as smooth functions of its free values. One thread uses it. */
final class SmoothState implements SmoothFigure.Source {
    /** The share of a free value's range that counts as one decibel, where the value is itself a figure. */
    private static final double VALUE_SCALE = 0.1;

    final Tunable tunable;
    private final Analysis analysis;
    private final SampledFields fields;
    private final Supplier<SmoothYield> chips;
    private final double[] byVariable;
    private final double[] byValue;
    private double[] point;
    private Settings commanded;

    SmoothState(FitState state, Supplier<SmoothYield> chips) {
        this.chips = chips;
        tunable = state.tunable();
        analysis = state.analysis();
        fields = new SampledFields(tunable.circuit(), tunable.variables());
        point = tunable.standing();
        commanded = tunable.circuit().settings();
        byVariable = new double[tunable.variables().size()];
        byValue = new double[point.length];
    }

    /** Solves what a chip makes of the circuit at a point, and clears all weights. */
    void solve(double[] at, Circuit asked, UnaryOperator<Circuit> chip) {
        point = at;
        commanded = asked.settings();
        fields.solve(chip.apply(asked));
        Arrays.fill(byVariable, 0);
        Arrays.fill(byValue, 0);
    }

    /** Adds the gradient that follows from the weights, given the tunable's {@link Tunable#pullBack} at the point. */
    void addGradient(UnaryOperator<double[]> pullBack, double[] gradient) {
        fields.addGradient(byVariable);
        Vectors.addScaled(gradient, 1, pullBack.apply(byVariable));
        Vectors.addScaled(gradient, 1, byValue);
    }

    @Override
    public Analysis analysis() {
        return analysis;
    }

    @Override
    public SampledFields fields() {
        return fields;
    }

    @Override
    public Settings commanded() {
        return commanded;
    }

    @Override
    public void addDerivative(int variable, double derivative) {
        byVariable[variable] += derivative;
    }

    /** One that this fit does not move is a constant. */
    @Override
    public SmoothFigure freeValue(String name) {
        Formula<Integer> formula = tunable.has(name)
                ? tunable.byIndex(Formula.variable(name))
                : Formula.of(analysis.context().freeValues().getOrDefault(name, 0.0));
        double range = formula.variables().stream()
                .mapToDouble(index -> tunable.values().get(index).range())
                .findFirst()
                .orElse(0);
        return new SmoothFigure() {
            @Override
            public double value(double sharpness) {
                return formula.value(index -> point[index]);
            }

            @Override
            public void addWeights(double factor) {
                formula.trace(index -> point[index])
                        .pullBack(factor, (index, derivative) -> byValue[index] += derivative);
            }

            @Override
            public double scale() {
                return Math.max(Double.MIN_NORMAL, VALUE_SCALE * range);
            }
        };
    }

    @Override
    public SmoothFigure chipYield() {
        SmoothYield smooth = chips.get();
        return new SmoothFigure() {
            @Override
            public double value(double sharpness) {
                return smooth.at(point).value();
            }

            @Override
            public void addWeights(double factor) {
                Vectors.addScaled(byValue, factor, smooth.at(point).gradient());
            }

            @Override
            public double scale() {
                return ChipYield.YIELD.scale(1);
            }
        };
    }
}
