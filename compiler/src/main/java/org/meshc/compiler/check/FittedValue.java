package org.meshc.compiler.check;

import java.util.Optional;
import org.meshc.runtime.circuit.analysis.FigureOfMerit;
import org.meshc.runtime.text.Decimals;

/**
 * A value that a fit chose, in SI units.
 *
 * @param error its standard error, after a fit to a table
 */
public record FittedValue(String name, double value, Optional<Double> error, FigureOfMerit.DisplayUnit unit) {
    private static final int DIGITS = 5;
    private static final int MAX_DECIMALS = 12;

    /** To five digits, or with its error to two digits of that. */
    public String text() {
        double shown = error.filter(known -> known > 0)
                        .orElse(Math.max(Math.abs(value), 0.1 / unit.factor()) * Math.pow(10, 2 - DIGITS))
                * unit.factor();
        int decimals = (int) Math.max(0, Math.min(MAX_DECIMALS, 1 - Math.floor(Math.log10(shown))));
        return error.map(
                        known -> Decimals.fixed(value * unit.factor(), decimals) + " ± " + unit.format(known, decimals))
                .orElse(unit.format(value, decimals));
    }
}
