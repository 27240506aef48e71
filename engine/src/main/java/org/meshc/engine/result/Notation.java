package org.meshc.engine.result;

import static org.meshc.runtime.text.Decimals.significant;

import java.util.Locale;
import java.util.function.DoubleFunction;
import org.meshc.runtime.circuit.analysis.FigureOfMerit;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.learn.Metric;
import org.meshc.runtime.text.Decimals;

/**
 * How a value in SI units is shown to people.
 *
 * @param unit that of a chart's axis, or an empty string
 * @param factor converts a value to that unit
 * @param rounding gives the text of a finite value with its unit, which may be another that suits its size
 */
public record Notation(String unit, double factor, DoubleFunction<String> rounding) {
    public static final Notation COUNT = new Notation("", 1, value -> Decimals.whole((long) value));
    public static final Notation PERCENT = fixed("%", 100, 1);
    public static final Notation DECIBELS = fixed("dB", 1, 2);
    public static final Notation THREE_DIGITS = new Notation("", 1, value -> significant(value, 3));

    public static final Notation EXPONENT = new Notation(
            "", 1, value -> String.format(Locale.ROOT, "%.1e", value).replaceFirst("e\\+0?", "e"));

    /** Millimetres, or micrometres below one millimetre. */
    public static final Notation LENGTH = new Notation("mm", 1e3, Notation::length);

    /** A span of wavelengths: nanometres, or picometres below 0.1 nm. */
    public static final Notation SPAN = new Notation("nm", 1e9, Notation::span);

    private static final int ERROR_DIGITS = 4;
    private static final int MAX_DECIMALS = 9;

    public static Notation fixed(String unit, double factor, int decimals) {
        String suffix = unit.isEmpty() || unit.equals("%") ? unit : " " + unit;
        return new Notation(unit, factor, value -> Decimals.fixed(factor * value, decimals) + suffix);
    }

    /** Three digits with any SI prefix. Charts take the prefix micro. */
    static Notation prefixed(String unit) {
        return new Notation("µ" + unit, 1e6, value -> Decimals.prefixed(value, unit));
    }

    private static String length(double metres) {
        double micrometres = metres < 1e-12 ? 0 : metres * 1e6;
        return metres >= 1e-3 ? significant(metres * 1e3, 4) + " mm" : significant(micrometres, 4) + " um";
    }

    private static String span(double metres) {
        return Math.abs(metres) >= 1e-10 ? significant(metres * 1e9, 3) + " nm" : significant(metres * 1e12, 3) + " pm";
    }

    /** A {@link #SPAN} around this wavelength, followed by the same span in frequency. */
    public static Notation spanAt(double wavelength) {
        return new Notation(SPAN.unit, SPAN.factor, metres -> {
            double hertz = Guide.SPEED_OF_LIGHT * metres / (wavelength * wavelength);
            int prefix = Math.abs(hertz) >= 1e12 ? 2 : Math.abs(hertz) >= 1e9 ? 1 : 0;
            return SPAN.text(metres) + " (" + significant(hertz / (1e6 * Math.pow(1000, prefix)), 3) + " "
                    + "MGT".charAt(prefix) + "Hz)";
        });
    }

    public static Notation of(FigureOfMerit figure) {
        return new Notation(figure.unit().symbol(), figure.unit().factor(), figure::format);
    }

    /** For scores near this one. An error has four significant digits, and its deviation as many decimals. */
    public static Notation of(Metric metric, double score) {
        if (metric == Metric.ACCURACY || metric == Metric.BALANCED_ACCURACY) {
            return PERCENT;
        }
        if (metric == Metric.R2 || metric == Metric.ROC_AUC || !(score > 0)) {
            return fixed("", 1, 3);
        }
        int decimals = ERROR_DIGITS - 1 - (int) Math.floor(Math.log10(score));
        return decimals > MAX_DECIMALS
                ? new Notation("", 1, value -> String.format(Locale.ROOT, "%.3e", value))
                : fixed("", 1, Math.max(0, decimals));
    }

    /** A dash if the value is not finite. */
    public String text(double value) {
        return Double.isFinite(value) ? rounding.apply(value) : "-";
    }
}
