package org.meshc.runtime.circuit.analysis;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.IntUnaryOperator;
import org.meshc.runtime.text.Decimals;

/**
 * A number that can be read off a solved circuit, for a requirement to bound or a fit to improve. All that is particular to a
 * figure is in its own class. That must be a record or an enum, since figures are keys of stored results.
 */
public interface FigureOfMerit {
    /** How a figure is shown: its SI value times the factor, with so many decimals. A key in JSON ends in the suffix. */
    record DisplayUnit(String symbol, double factor, int decimals, String keySuffix) {
        public static final DisplayUnit DECIBELS = new DisplayUnit("dB", 1, 2, "_db");
        public static final DisplayUnit PICOSECONDS = new DisplayUnit("ps", 1e12, 3, "_s");
        public static final DisplayUnit SHARE = new DisplayUnit("", 1, 6, "");

        /** In this unit, to so many decimals. */
        public String format(double value, int places) {
            return (Decimals.fixed(value * factor, places) + (symbol.equals("%") ? "" : " ") + symbol).strip();
        }
    }

    /** What a circuit needs in order to have a figure, without an article, and how to give it that. */
    record Prerequisite(String what, String remedy) {}

    /** Those that are reported of every circuit that has them, whether or not its program names them. */
    static List<FigureOfMerit> standard() {
        return List.of(BudgetFigure.DYNAMIC_RANGE, BudgetFigure.LOSS, Fidelity.FIDELITY);
    }

    /** As a program names it. */
    String label();

    DisplayUnit unit();

    /** The exact value; empty where the circuit lacks the {@link #prerequisite}. */
    OptionalDouble of(Analysis analysis);

    Prerequisite prerequisite();

    /** A differentiable version. */
    SmoothFigure smooth(SmoothFigure.Source source);

    /** The figures that it is computed from, or else itself. */
    default List<FigureOfMerit> operands() {
        return List.of(this);
    }

    /** The same figure, once placement has given its ports other numbers. */
    default FigureOfMerit renumbered(IntUnaryOperator ports) {
        return this;
    }

    /** A change near this value that matters about as much as a decibel does. */
    default double scale(double near) {
        return unit().equals(DisplayUnit.DECIBELS) ? 1 : Math.max(1e-3 / unit().factor(), Math.abs(near));
    }

    /** A value that no circuit can exceed. */
    default double maximum() {
        return Double.POSITIVE_INFINITY;
    }

    /** Whether it is a line of the {@link Budget}, which is reported by itself. */
    default boolean isInBudget() {
        return false;
    }

    /** What to write instead, if a single wavelength could move the figure this way whatever the rest of its band does. */
    default Optional<String> insteadOfPushing(boolean upwards) {
        return Optional.empty();
    }

    /** How a circuit that misses this limit could meet it; empty if there is no advice. */
    default String advice(Analysis analysis, double limit) {
        return "";
    }

    /** What a plot of the spectrum should show of this figure, with these limits on it. */
    default Optional<SpectralMask> mask(Analysis analysis, List<Double> limits) {
        return Optional.empty();
    }

    /** The curves of a table that it compares the circuit with. */
    default List<MeasuredCurve> comparisons(Analysis analysis) {
        return List.of();
    }

    /** Its name in a sentence. */
    default String displayName() {
        return label().replace('_', ' ');
    }

    /** Its name in JSON and CSV, which ends in its unit. */
    default String key() {
        return label() + unit().keySuffix();
    }

    default String format(double value) {
        return unit().format(value, unit().decimals());
    }
}
