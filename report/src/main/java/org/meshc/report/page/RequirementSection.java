package org.meshc.report.page;

import java.util.List;
import org.meshc.compiler.design.StatedRequirement;
import org.meshc.engine.result.CircuitResult;
import org.meshc.report.text.TextTable;

/** Each {@code require} of a circuit, with its figure and its margin. */
final class RequirementSection {
    private RequirementSection() {}

    static Section of(CircuitResult result) {
        TextTable table = TextTable.of(
                List.of("requirement", "value", "margin", "verdict"),
                result.compiled().design().requirements(),
                required -> row(required, result));
        return new Section("Requirements", List.of(PageBlock.Table.of(table, "--json")));
    }

    private static List<String> row(StatedRequirement required, CircuitResult result) {
        String verdict = result.compiled().meets(required) ? "met" : "missed";
        return required.bound()
                .map(bound -> {
                    double value = result.figure(bound.figure()).orElse(Double.NaN);
                    return List.of(
                            required.text(),
                            bound.figure().format(value),
                            bound.figure().format(-bound.excess(value)),
                            verdict);
                })
                .orElse(List.of(required.text(), "-", "-", verdict));
    }
}
