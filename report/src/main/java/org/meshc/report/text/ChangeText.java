package org.meshc.report.text;

import org.meshc.compiler.place.Change;
import org.meshc.compiler.place.ResponseChanges;
import org.meshc.runtime.text.Decimals;

/** The two values of a figure that placing changed, with enough digits to tell them apart. */
public record ChangeText(String written, String placed) {
    private static final int MAX_DIGITS = 8;

    public static ChangeText of(Change change) {
        for (int digits = 4; ; digits++) {
            ChangeText text = new ChangeText(
                    value(change.unit(), change.written(), digits), value(change.unit(), change.placed(), digits));
            if (!text.written.equals(text.placed) || digits == MAX_DIGITS) {
                return text;
            }
        }
    }

    private static String value(Change.Unit unit, double value, int digits) {
        return switch (unit) {
            case HZ -> Decimals.significant(value / 1e9, digits) + " GHz";
            case S -> Decimals.significant(Math.rint(value * 1e18) / 1e6, digits) + " ps";
            case M -> Decimals.significant(value * 1e3, digits) + " mm";
            case DB ->
                value >= ResponseChanges.MAX_DB
                        ? "over " + Decimals.fixed(value, 0) + " dB"
                        : Decimals.fixed(value, digits - 3) + " dB";
        };
    }
}
