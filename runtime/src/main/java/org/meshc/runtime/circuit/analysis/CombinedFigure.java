package org.meshc.runtime.circuit.analysis;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;
import org.meshc.runtime.math.Formula;
import org.meshc.runtime.math.Operation;

/**
 * A formula of other figures.
 *
 * @param text as the program writes it
 */
public record CombinedFigure(String text, DisplayUnit unit, Formula<FigureOfMerit> formula) implements FigureOfMerit {
    private static final int MAX_NAME_LENGTH = 50;

    @Override
    public String label() {
        return "combined";
    }

    @Override
    public String displayName() {
        if (text.length() <= MAX_NAME_LENGTH && !text.contains("\n")) {
            return "value of " + text;
        }
        List<String> names =
                operands().stream().map(FigureOfMerit::displayName).distinct().toList();
        return kind() + String.join(" and ", names);
    }

    private String kind() {
        if (formula.usesOnly(Operation.MAX)) {
            return "maximum ";
        }
        if (formula.usesOnly(Operation.MIN)) {
            return "minimum ";
        }
        // Such as abs(figure - target), or the largest of several of those.
        boolean isDeviation = formula.usesOnly(Operation.ABS, Operation.MINUS, Operation.MAX)
                && !formula.usesOnly(Operation.MINUS, Operation.MAX);
        return isDeviation ? "deviation of " : "value computed from ";
    }

    @Override
    public List<FigureOfMerit> operands() {
        return formula.variables();
    }

    @Override
    public OptionalDouble of(Analysis analysis) {
        return operands().stream().allMatch(operand -> operand.of(analysis).isPresent())
                ? OptionalDouble.of(
                        formula.value(operand -> operand.of(analysis).orElseThrow()))
                : OptionalDouble.empty();
    }

    @Override
    public Prerequisite prerequisite() {
        return operands().get(0).prerequisite();
    }

    @Override
    public FigureOfMerit renumbered(IntUnaryOperator ports) {
        return new CombinedFigure(text, unit, formula.map(operand -> operand.renumbered(ports)));
    }

    /** Whether it is the greatest or the least of its operands, so that a limit on it is one on them. */
    public boolean isExtreme() {
        return formula.usesOnly(Operation.MAX, Operation.MIN);
    }

    @Override
    public Optional<String> insteadOfPushing(boolean upwards) {
        return operands().stream()
                .flatMap(operand -> operand.insteadOfPushing(upwards).stream())
                .filter(advice -> isExtreme())
                .findFirst();
    }

    @Override
    public SmoothFigure smooth(SmoothFigure.Source source) {
        Map<FigureOfMerit, SmoothFigure> operands = new LinkedHashMap<>();
        operands().forEach(operand -> operands.put(operand, operand.smooth(source)));
        Function<FigureOfMerit, SmoothFigure> smooth = operand -> Objects.requireNonNull(operands.get(operand));
        double scale = formula.trace(
                        operand -> operand.of(source.analysis()).orElse(0),
                        operand -> smooth.apply(operand).scale())
                .width();
        return new Smooth(formula.map(smooth), scale > 0 && Double.isFinite(scale) ? scale : 1 / unit.factor());
    }

    private static final class Smooth implements SmoothFigure {
        private final Formula<SmoothFigure> formula;
        private final double scale;
        private Formula.@Nullable Trace<SmoothFigure> last;

        Smooth(Formula<SmoothFigure> formula, double scale) {
            this.formula = formula;
            this.scale = scale;
        }

        @Override
        public double value(double sharpness) {
            last = formula.trace(operand -> operand.value(sharpness), operand -> operand.scale() / sharpness);
            return last.value();
        }

        @Override
        public void addWeights(double factor) {
            Objects.requireNonNull(last).pullBack(factor, SmoothFigure::addWeights);
        }

        @Override
        public double scale() {
            return scale;
        }

        @Override
        public void refine(Analysis analysis) {
            formula.variables().forEach(operand -> operand.refine(analysis));
        }
    }
}
