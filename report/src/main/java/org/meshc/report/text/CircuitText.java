package org.meshc.report.text;

import java.math.BigDecimal;
import java.math.MathContext;
import org.meshc.compiler.check.CompiledCircuit;
import org.meshc.runtime.circuit.analysis.Budget;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.text.Wording;

/** A circuit's size and loss budget, for people. */
public final class CircuitText {

    private CircuitText() {}

    public static String title(CompiledCircuit compiled) {
        Layout layout = compiled.circuit().layout();
        Wiring wiring = layout.wiring();
        String cells = compiled.design().chipText().isPresent()
                ? " on " + layout.chip().name() + ": " + layout.cellsInUse() + " of "
                        + Wording.count(wiring.cells(), "cell") + " in use"
                : ": "
                        + (wiring.cells() > 0
                                ? Wording.count(wiring.cells(), "cell")
                                : Wording.count(wiring.parts().size() - wiring.ports(), "part"));
        return "circuit " + compiled.name() + cells + ", " + Wording.count(wiring.ports(), "port");
    }

    public static String headline(Budget budget) {
        if (budget.worst().cancelled()) {
            return "the light cancels at the detector at port " + budget.worst().port()
                    + ", which is dark by interference";
        }
        if (!Double.isFinite(budget.dynamicRangeDb())) {
            return "no light reaches the detector at port " + budget.worst().port();
        }
        return "dynamic range " + TextTable.fixed(budget.dynamicRangeDb(), 1) + " dB ("
                + TextTable.fixed(budget.effectiveBits(), 1) + " bits), loss " + TextTable.fixed(budget.lossDb(), 1)
                + " dB" + (Double.isFinite(budget.imbalance()) ? ", path imbalance " + length(budget.imbalance()) : "");
    }

    /** In millimetres, or micrometres below one. */
    public static String length(double metres) {
        return metres >= 1e-3
                ? significant(metres * 1e3, 4) + " mm"
                : significant(metres < 1e-12 ? 0 : metres * 1e6, 4) + " um";
    }

    public static String significant(double value, int digits) {
        return new BigDecimal(value, new MathContext(digits))
                .stripTrailingZeros()
                .toPlainString();
    }
}
