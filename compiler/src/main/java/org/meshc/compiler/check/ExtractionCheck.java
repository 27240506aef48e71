package org.meshc.compiler.check;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.meshc.compiler.value.FitCode;
import org.meshc.grammar.source.Log;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.circuit.fit.FitResult;
import org.meshc.runtime.circuit.fit.FreeValue;
import org.meshc.runtime.circuit.fit.Uncertainty;
import org.meshc.runtime.text.Wording;

/** After a fit to a table, warns of the values that the program names or bounds, and that the table does not determine. */
public final class ExtractionCheck implements Check {
    /** A value is undetermined if its error is above this share of its range. Spread evenly, it would have 0.29. */
    private static final double WIDE = 0.15;

    private static final double CORRELATED = 0.9;

    @Override
    public void run(CompiledCircuit compiled, Log log) {
        Uncertainty uncertainty = compiled.fit().flatMap(FitResult::uncertainty).orElse(null);
        Map<String, Span> chosen = compiled.design().unknowns().chosen();
        if (uncertainty == null) {
            return;
        }
        List<FreeValue> values = compiled.fit().orElseThrow().fitted().values();
        Set<Integer> told = new HashSet<>();
        for (int index = 0; index < values.size(); index++) {
            FreeValue value = values.get(index);
            Span span = chosen.get(value.name());
            int own = index;
            if (span == null || told.contains(index)) {
                continue;
            }
            if (uncertainty.error(index) > WIDE * value.range()) {
                List<Integer> partners = IntStream.range(0, values.size())
                        .filter(other -> other != own && Math.abs(uncertainty.correlation(own, other)) > CORRELATED)
                        .boxed()
                        .toList();
                told.addAll(partners);
                String names = Wording.listed(partners.stream()
                        .map(other -> "`" + values.get(other).name() + "`")
                        .toList());
                String message = partners.isEmpty()
                        ? "the table does not determine `" + value.name() + "`"
                        : "the table cannot distinguish `" + value.name() + "` from " + names
                                + ": they are strongly correlated";
                log.report(FitCode.UNDETERMINED.at(
                        span,
                        message,
                        partners.isEmpty()
                                ? "give it a value, or measure something that depends on it"
                                : "give one of them a value, or add a table that separates them"));
            } else if (value.kind() == FreeValue.Kind.BOUNDED
                    && Math.min(value.value() - value.low(), value.high() - value.value()) < 1e-6 * value.range()) {
                log.report(FitCode.UNDETERMINED.at(
                        span,
                        "`" + value.name() + "` is at its bound, so the best value may lie outside the bounds",
                        "widen its bounds"));
            }
        }
        uncertainty.rival().ifPresent(rival -> {
            List<String> others = IntStream.range(0, rival.length)
                    .filter(index -> chosen.containsKey(values.get(index).name())
                            && Math.abs(rival[index] - values.get(index).value()) > 3 * uncertainty.error(index))
                    .mapToObj(index -> values.get(index).at(rival[index]))
                    .map(other -> other.name() + " "
                            + new FittedValue(other.name(), other.natural(), Optional.empty(), other.unit()).text())
                    .toList();
            if (!others.isEmpty()) {
                Span span = compiled.design().fit().orElseThrow().span();
                log.report(FitCode.UNDETERMINED.at(
                        span,
                        "other values fit the table equally well: " + Wording.listed(others),
                        "narrow the bounds to the solution that you want"));
            }
        });
    }
}
