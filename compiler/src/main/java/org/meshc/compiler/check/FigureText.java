package org.meshc.compiler.check;

import org.meshc.runtime.circuit.analysis.FigureOfMerit;

/** The wording of a {@link FigureOfMerit}. */
public final class FigureText {
    private FigureText() {}

    public static String name(FigureOfMerit figure) {
        return figure.displayName();
    }

    public static String value(FigureOfMerit figure, double value) {
        return figure.format(value);
    }

    public static String key(FigureOfMerit figure) {
        return figure.key();
    }
}
