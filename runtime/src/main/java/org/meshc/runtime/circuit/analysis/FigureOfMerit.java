package org.meshc.runtime.circuit.analysis;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.IntUnaryOperator;
import org.meshc.runtime.circuit.solve.SampledFields;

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

    /** A differentiable version, which requests from the fields the paths and wavelengths that it needs. */
    SmoothFigure smooth(Analysis analysis, SampledFields fields);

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

    /** False for a figure whose chart would only mirror that of another. */
    default boolean isCharted() {
        return true;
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

    /** Its name in a sentence. */
    default String displayName() {
        return label().replace('_', ' ');
    }

    /** Its name in JSON and CSV, which ends in its unit. */
    default String key() {
        return label() + unit().keySuffix();
    }

    default String format(double value) {
        String pattern = "%." + unit().decimals() + "f %s";
        return String.format(Locale.ROOT, pattern, value * unit().factor(), unit().symbol())
                .strip();
    }
}
