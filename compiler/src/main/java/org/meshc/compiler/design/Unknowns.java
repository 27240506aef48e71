package org.meshc.compiler.design;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.circuit.analysis.FigureOfMerit;
import org.meshc.runtime.circuit.fit.FreeValues;
import org.meshc.runtime.math.Formula;

/**
 * What a circuit's program leaves free, other than whole cells.
 *
 * @param free every value, and its effects on the parts that need no placing
 * @param placed for each free coupler or shifter that is still to be placed, by its name, its coupling or phase
 * @param chosen where each value stands that the program names or bounds, by its name
 * @param derived what the program's {@code let}s compute from the values
 * @param firstUse where a part first takes one
 */
public record Unknowns(
        FreeValues free,
        Map<String, Formula<String>> placed,
        Map<String, Span> chosen,
        List<Named> derived,
        Optional<Span> firstUse) {
    /** A quantity that follows from the free values. */
    public record Named(String name, Formula<String> formula, FigureOfMerit.DisplayUnit unit) {}
}
