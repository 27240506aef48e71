package org.meshc.report.text;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.meshc.compiler.check.CompiledCircuit;
import org.meshc.compiler.check.FittedValue;
import org.meshc.compiler.design.StatedRequirement;
import org.meshc.compiler.design.Unknowns;
import org.meshc.engine.result.CircuitResult;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.circuit.analysis.FigureOfMerit;
import org.meshc.runtime.circuit.analysis.Requirement;
import org.meshc.runtime.circuit.fit.FitResult;
import org.meshc.runtime.circuit.fit.FreeValue;
import org.meshc.runtime.circuit.fit.Uncertainty;
import org.meshc.runtime.circuit.model.WavelengthRange;
import org.meshc.runtime.circuit.sparams.SampleQuality;
import org.meshc.runtime.text.Decimals;
import org.meshc.runtime.text.Wording;

/** A circuit's fit and figures, and the quality of its parts from files, a line each. */
public final class SpecificationText {
    private static final int SHOWN_VALUES = 12;

    /** Standard errors that are too small by this factor are said to be. */
    private static final double MISLEADING = 1.5;

    private SpecificationText() {}

    public static List<String> fit(CircuitResult result) {
        List<String> lines = new ArrayList<>();
        result.compiled().fit().ifPresent(fit -> {
            int starts = fit.starts().size();
            String how = starts == 0 ? ", taken from its `result`" : ", the best of " + Wording.count(starts, "start");
            Optional<String> goal = fit.specification().goal().map(each -> ": " + reading(each.figure(), result));
            lines.add("fit of " + Wording.count(fit.fitted().values().size(), "free value") + how + goal.orElse(""));
        });
        lines.addAll(values(result.compiled()));
        refitLimit(result).ifPresent(lines::add);
        return lines;
    }

    /** The bounds on figures that no other line gives. */
    public static List<String> requirements(CircuitResult result) {
        List<String> lines = new ArrayList<>();
        for (StatedRequirement required : result.compiled().design().requirements()) {
            if (required.value() instanceof Requirement.Bound bound
                    && !FigureOfMerit.standard().contains(bound.figure())
                    && result.figure(bound.figure()).isPresent()) {
                lines.add(reading(bound.figure(), result)
                        + (result.compiled().meets(required) ? ", which meets " : ", which misses ")
                        + required.text());
            }
        }
        return lines;
    }

    /** Those that the program names or bounds come first. Whole cells are in the phase map. */
    private static List<String> values(CompiledCircuit compiled) {
        Unknowns unknowns = compiled.design().unknowns();
        Set<String> own = Stream.concat(
                        unknowns.free().values().stream().map(FreeValue::name),
                        unknowns.derived().stream().map(Unknowns.Named::name))
                .collect(Collectors.toSet());
        List<FittedValue> values = compiled.fittedValues().stream()
                .filter(value -> own.contains(value.name()))
                .sorted(Comparator.comparingInt(
                        value -> Optional.ofNullable(unknowns.chosen().get(value.name()))
                                .map(Span::start)
                                .orElse(Integer.MAX_VALUE)))
                .toList();
        List<String> lines = new ArrayList<>();
        if (!values.isEmpty()) {
            String more = values.size() > SHOWN_VALUES ? ", and more, which --json lists" : "";
            lines.add(values.stream()
                    .limit(SHOWN_VALUES)
                    .map(value -> value.name() + " " + value.text())
                    .collect(Collectors.joining(", ", "values: ", more)));
        }
        compiled.fit()
                .flatMap(FitResult::uncertainty)
                .map(Uncertainty::inflation)
                .filter(factor -> factor > MISLEADING)
                .ifPresent(factor -> lines.add(
                        "the standard errors assume independent noise, but neighbouring residuals are correlated, so"
                                + " the true errors may be about " + Decimals.significant(factor, 2)
                                + " times as large"));
        return lines;
    }

    /** What fitting each imperfect chip again cannot make up for. */
    public static Optional<String> refitLimit(CircuitResult result) {
        Optional<FitResult> fit = result.compiled().fit().filter(each -> result.isImperfect());
        if (fit.isPresent() && !fit.get().hasHeaters()) {
            return Optional.of(
                    "no heater is free and the other parts are fixed at fabrication, so refitting an imperfect"
                            + " chip changes nothing");
        }
        String drift = "the drift is applied after each imperfect chip is refitted, so the refit does not correct it";
        return result.driftsAfterRefit() ? Optional.of(drift) : Optional.empty();
    }

    private static String reading(FigureOfMerit figure, CircuitResult result) {
        return figure.displayName() + " " + figure.format(result.figure(figure).orElse(Double.NaN));
    }

    public static List<String> parts(CircuitResult result) {
        List<String> lines = new ArrayList<>();
        result.sampledParts().forEach((part, name) -> {
            SampleQuality quality = part.quality();
            String size = Wording.count(part.terminals(), "port") + ", " + Wording.count(part.hertz().length, "sample");
            String gain = (quality.isPassive() ? "passive" : "not passive") + ", with a largest singular value of "
                    + Decimals.fixed(quality.gain(), 4) + " at " + WavelengthRange.describe(quality.gainWavelength());
            String symmetry = part.isReciprocal()
                    ? "reciprocal"
                    : "not reciprocal, by up to " + Decimals.significant(quality.asymmetry(), 2);
            lines.add("part " + name + ": " + size + " " + span(part.range()) + "; " + gain + "; " + symmetry);
            lines.add("the phases of " + name + " were read in the "
                    + part.sign().convention().key() + " convention, "
                    + part.sign().basis().explanation);
            quality.coarse()
                    .ifPresent(range -> lines.add(
                            "the samples of " + name + " are too far apart for its delay in parts of the range "
                                    + span(range) + ", so values between them may be wrong"));
        });
        return lines;
    }

    private static String span(WavelengthRange range) {
        return "from " + WavelengthRange.describe(range.shortest()) + " to "
                + WavelengthRange.describe(range.longest());
    }
}
