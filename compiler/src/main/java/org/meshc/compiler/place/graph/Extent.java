package org.meshc.compiler.place.graph;

import java.util.List;
import java.util.function.ToDoubleFunction;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.circuit.model.Part;

/**
 * How long some joints should be together. Coming near the target matters more than loss.
 *
 * @param target in metres, seconds or cells; 0 for as short as can be
 */
public record Extent(List<Integer> joints, Measure measure, double target, Span span) {
    /** Whether it is the size of a {@code ring} stage's ring. */
    public boolean isRing() {
        return measure == Measure.CELLS;
    }

    public Extent withJoints(List<Integer> others) {
        return new Extent(others, measure, target, span);
    }

    /** A quantity that adds up along a walk. */
    public enum Measure implements ToDoubleFunction<Part> {
        LENGTH,
        DELAY,
        CELLS;

        @Override
        public double applyAsDouble(Part part) {
            return switch (this) {
                case LENGTH -> part.guide().length();
                case DELAY -> part.guide().delay();
                case CELLS -> part.kind() == Part.Kind.CELL ? 1 : 0;
            };
        }
    }
}
