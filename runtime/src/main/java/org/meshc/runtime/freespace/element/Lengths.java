package org.meshc.runtime.freespace.element;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Lengths in messages, to three digits. A limit is rounded to the side on which it holds. */
public final class Lengths {
    private Lengths() {}

    public static String millimetres(double metres, RoundingMode rounding) {
        return digits(metres * 1e3, rounding) + " mm";
    }

    public static String micrometres(double metres, RoundingMode rounding) {
        return digits(metres * 1e6, rounding) + " um";
    }

    private static String digits(double value, RoundingMode rounding) {
        return new BigDecimal(value, new MathContext(12))
                .round(new MathContext(3, rounding))
                .stripTrailingZeros()
                .toPlainString();
    }
}
