package org.meshc.runtime.text;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;

/** Numbers rounded for people to read, whatever the locale. One that is not finite is a dash. */
public final class Decimals {
    private static final String PREFIXES = " mµnpfa";

    private Decimals() {}

    public static String fixed(double value, int decimals) {
        return Double.isFinite(value)
                ? BigDecimal.valueOf(value)
                        .setScale(decimals, RoundingMode.HALF_UP)
                        .toPlainString()
                : "-";
    }

    public static String significant(double value, int digits) {
        return Double.isFinite(value)
                ? new BigDecimal(value, new MathContext(digits))
                        .stripTrailingZeros()
                        .toPlainString()
                : "-";
    }

    /** With commas between the thousands. */
    public static String whole(long value) {
        return String.format(Locale.ROOT, "%,d", value);
    }

    /** To three digits, with the SI prefix that suits it. */
    public static String prefixed(double value, String unit) {
        int step =
                value > 0 ? (int) Math.max(0, Math.min(PREFIXES.length() - 1, -Math.floor(Math.log10(value) / 3))) : 0;
        return significant(value * Math.pow(1000, step), 3) + " " + (PREFIXES.charAt(step) + unit).strip();
    }
}
