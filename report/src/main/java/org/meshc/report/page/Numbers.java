package org.meshc.report.page;

import org.meshc.runtime.text.Decimals;

/** Numbers as the page prints them. */
final class Numbers {
    private Numbers() {}

    static String fixed(double value, int decimals) {
        return typeset(Decimals.fixed(value, decimals));
    }

    /** Gives a value from the terminal a proper minus sign, dash and micro sign. */
    static String typeset(String value) {
        return value.equals("-")
                ? "–"
                : value.replaceAll("(?<![^ ])-(?=\\d)", "−").replaceAll("(?<=\\d) um\\b", " µm");
    }
}
