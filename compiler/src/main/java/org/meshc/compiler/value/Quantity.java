package org.meshc.compiler.value;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.meshc.runtime.circuit.analysis.FigureOfMerit;
import org.meshc.runtime.math.Decibels;

/**
 * A real number with a dimension. The value is in SI units, or in dB or dBm for those kinds.
 *
 * @param unit the unit that it was written in, if any, which is only used to show it
 */
public record Quantity(
        double value, Dimension dimension, @Nullable Unit unit) implements Value {
    private static final MathContext SHOWN_DIGITS = new MathContext(12);
    private static final MathContext TYPED_DIGITS = new MathContext(15);

    public static Quantity of(double number) {
        return new Quantity(number, Dimension.NUMBER, null);
    }

    /** A number to twelve digits, without the zeros that say nothing. */
    public static String digits(double number) {
        if (!Double.isFinite(number)) {
            return Double.toString(number);
        }
        return spelled(new BigDecimal(number, SHOWN_DIGITS).stripTrailingZeros());
    }

    /** The same, but a number that was typed with more digits keeps them, so that two such numbers read differently. */
    private static String typedDigits(double number) {
        if (number == Math.rint(number) && Math.abs(number) <= Limits.WHOLE) {
            return Long.toString((long) number);
        }
        if (!Double.isFinite(number)) {
            return digits(number);
        }
        BigDecimal typed = new BigDecimal(number, TYPED_DIGITS).stripTrailingZeros();
        return typed.doubleValue() == number ? spelled(typed) : digits(number);
    }

    private static String spelled(BigDecimal rounded) {
        double size = Math.abs(rounded.doubleValue());
        boolean moderate = size == 0 || (size >= 1e-4 && size < 1e15);
        return moderate
                ? rounded.toPlainString()
                : String.format(Locale.ROOT, "%." + (rounded.precision() - 1) + "e", rounded)
                        .replaceFirst("e\\+?(-?)0*", "e$1");
    }

    public boolean is(Dimension kind) {
        return dimension.equals(kind);
    }

    /** Of a power or a level. */
    double watts() {
        return is(Dimension.LEVEL) ? Decibels.watts(value) : value;
    }

    /** The same kind of quantity, shown the same way. */
    public Quantity with(double changed) {
        return new Quantity(changed, dimension, unit);
    }

    /** The unit to show it in: the one that it was written in, or else the usual one. */
    public Optional<Unit> shownUnit() {
        return unit != null ? Optional.of(unit) : dimension.isPlain() ? Optional.empty() : Unit.usualFor(dimension);
    }

    /** For a figure or a free value of this kind. */
    public FigureOfMerit.DisplayUnit displayUnit() {
        String suffix = is(Dimension.DECIBEL)
                ? "_db"
                : dimension.isPlain()
                        ? ""
                        : "_"
                                + dimension
                                        .symbols()
                                        .toLowerCase(Locale.ROOT)
                                        .replaceAll("(\\w+)\\^-1 (\\w+)", "$2_per_$1")
                                        .replaceAll("\\W+", "_");
        return new FigureOfMerit.DisplayUnit(
                shownUnit().map(Unit::symbol).orElse(dimension.symbols()),
                shownUnit().map(shown -> shown.count(1)).orElse(1.0),
                is(Dimension.DECIBEL) ? 2 : is(Dimension.NUMBER) && unit == null ? 4 : 3,
                suffix);
    }

    @Override
    public String describe() {
        return dimension.describe();
    }

    @Override
    public String toString() {
        return shownUnit()
                .map(shown -> typedDigits(shown.count(value)) + (shown == Unit.PERCENT ? "" : " ") + shown.symbol())
                .orElseGet(() -> (typedDigits(value) + " " + dimension.symbols()).strip());
    }
}
