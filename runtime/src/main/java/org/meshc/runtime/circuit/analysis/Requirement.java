package org.meshc.runtime.circuit.analysis;

/** A condition that a circuit must meet. */
public sealed interface Requirement {
    boolean isMetBy(Analysis analysis);

    /** False for one on the yield. */
    default boolean isOfOneChip() {
        return !(this instanceof Bound bound && ChipYield.isIn(bound.figure()));
    }

    /** Light enters no loop. */
    record Feedforward() implements Requirement {
        @Override
        public boolean isMetBy(Analysis analysis) {
            return analysis.loops().isEmpty();
        }
    }

    /**
     * A figure lies on one side of a limit. A circuit that lacks the figure does not meet it.
     *
     * @param isStrict whether the limit itself misses the bound
     */
    record Bound(FigureOfMerit figure, boolean isUpper, boolean isStrict, double limit) implements Requirement {
        /** Figures this close, in the unit that they are shown in, count as equal, so that rounding does not decide. */
        private static final double TOLERANCE = 1e-9;

        @Override
        public boolean isMetBy(Analysis analysis) {
            return holdsAt(figure.of(analysis).orElse(Double.NaN));
        }

        public boolean holdsAt(double value) {
            double excess = excess(value) * figure.unit().factor();
            return isStrict ? excess < -TOLERANCE : excess <= TOLERANCE;
        }

        /** How far a value lies on the wrong side, in units of the figure's scale. It is negative on the right side. */
        public double shortfall(double value) {
            return excess(value) / figure.scale(limit);
        }

        /** The derivative of the {@link #shortfall} by the value. */
        public double slope() {
            return (isUpper ? 1 : -1) / figure.scale(limit);
        }

        /** How far a value lies on the wrong side. */
        public double excess(double value) {
            return isUpper ? value - limit : limit - value;
        }

        public Bound on(FigureOfMerit other) {
            return new Bound(other, isUpper, isStrict, limit);
        }
    }
}
