package org.meshc.report.text;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.meshc.compiler.check.CompiledCircuit;
import org.meshc.engine.result.CircuitResult;
import org.meshc.engine.result.Notation;
import org.meshc.engine.result.YieldReport;
import org.meshc.report.drawing.PartNames;
import org.meshc.runtime.circuit.analysis.Budget;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.lab.imperfect.Yield;
import org.meshc.runtime.text.Decimals;
import org.meshc.runtime.text.Wording;

/** A circuit's size, detectors and requirements, for people. */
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

    /** Says why the worst detector is dark, if it is. */
    public static Optional<String> darkness(Budget budget) {
        String detector = "the detector at port " + budget.worst().port();
        if (budget.worst().cancelled()) {
            return Optional.of("the light cancels at " + detector + ", by destructive interference");
        }
        return Double.isFinite(budget.dynamicRangeDb())
                ? Optional.empty()
                : Optional.of("no light reaches " + detector);
    }

    /** A row for each detector. */
    public static TextTable detectors(List<Budget.Entry> entries, Function<Budget.Entry, String> name) {
        List<String> header =
                List.of("detector port", "cells", "path budget (dB)", "power (dBm)", "dynamic range (dB)");
        return TextTable.of(
                header,
                entries,
                entry -> List.of(
                        name.apply(entry),
                        entry.path().isEmpty() ? "-" : Decimals.whole(entry.cells()),
                        Decimals.fixed(entry.pathBudgetDb(), 1),
                        Decimals.fixed(entry.powerDbm(), 2),
                        Decimals.fixed(entry.dynamicRangeDb(), 1)));
    }

    /** The share of the chips that meet each requirement. */
    public static TextTable requirements(YieldReport yieldReport) {
        List<Yield> states = Stream.concat(Stream.of(yieldReport.chips()), yieldReport.refitted().stream())
                .toList();
        List<String> header = List.of("requirement", "chips that meet it", "after refitting");
        return TextTable.of(
                header.subList(0, 1 + states.size()),
                yieldReport.requirements().size(),
                index -> TextTable.row(
                        yieldReport.requirements().get(index),
                        states.stream().map(chips -> Notation.PERCENT.text(chips.share(index)))));
    }

    /** What a port is called in a sentence or a legend. */
    public static String port(CircuitResult result, int port) {
        return PartNames.of(result.compiled().placement()).port(result.circuit().wiring(), port);
    }
}
