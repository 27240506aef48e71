package org.meshc.compiler.check;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.meshc.compiler.design.CircuitCode;
import org.meshc.compiler.design.Directions;
import org.meshc.compiler.design.FitCode;
import org.meshc.compiler.design.FitSettings;
import org.meshc.compiler.value.CompileError;
import org.meshc.compiler.value.InputCode;
import org.meshc.grammar.source.Diagnostic;
import org.meshc.grammar.source.Located;
import org.meshc.grammar.source.Log;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.circuit.analysis.Analysis;
import org.meshc.runtime.circuit.analysis.Budget;
import org.meshc.runtime.circuit.analysis.FigureOfMerit;
import org.meshc.runtime.circuit.analysis.Loop;
import org.meshc.runtime.circuit.analysis.Requirement;
import org.meshc.runtime.circuit.analysis.UnresolvedBandException;
import org.meshc.runtime.circuit.fit.FitResult;
import org.meshc.runtime.circuit.fit.Specification;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.math.Decibels;
import org.meshc.runtime.text.Wording;

/** Judges each {@code require} on the first repeat's circuit, after any fit. */
public final class RequirementCheck implements Check {
    @Override
    public void run(CompiledCircuit compiled, Log log) {
        run(compiled, compiled, log);
    }

    /** Loops are those of the design, and figures those of the real chip. */
    @Override
    public void run(CompiledCircuit designed, CompiledCircuit compiled, Log log) {
        Analysis analysis = compiled.analysis();
        List<Located<Requirement.Bound>> bounds = new ArrayList<>();
        for (Located<Requirement> required : compiled.design().requirements()) {
            if (required.value() instanceof Requirement.Bound bound) {
                lack(bound.figure(), analysis, required.span())
                        .ifPresentOrElse(log::report, () -> bounds.add(new Located<>(bound, required.span())));
            } else if (!required.value().isMetBy(designed.analysis())) {
                log.report(resonant(designed.analysis(), required.span()));
            }
        }
        Optional<Located<Specification.Goal>> goal = compiled.design().fit().flatMap(FitSettings::goal);
        goal.flatMap(given -> Directions.check(
                        given.value().figure(), given.value().maximise(), CircuitCode.VACUOUS_GOAL, given.span()))
                .ifPresent(log::report);
        Optional<Diagnostic> unjudged = goal.flatMap(given -> lack(given.value().figure(), analysis, given.span()));
        if (unjudged.isPresent()) {
            log.report(unjudged.get());
            return;
        }
        Stream<Located<Requirement.Bound>> missed =
                bounds.stream().filter(bound -> !bound.value().isMetBy(analysis));
        if (compiled.fit().filter(fit -> !fit.starts().isEmpty()).isPresent()) {
            missed.max(Comparator.comparingDouble(
                            bound -> Specification.shortfall(bound.value(), measured(bound.value(), analysis))))
                    .ifPresent(worst ->
                            log.report(blamingCouplers(unmet(worst, bounds, compiled), worst.value(), designed)));
        } else {
            missed.forEach(bound -> log.report(
                    blamingCouplers(missed(bound.value(), analysis, bound.span()), bound.value(), designed)));
        }
    }

    private static Diagnostic blamingCouplers(Diagnostic miss, Requirement.Bound bound, CompiledCircuit designed) {
        return bound.isMetBy(designed.analysis())
                ? miss.withHelp(
                        "the design meets this, but not with the couplers of its calibration table; loosen the bound")
                : miss;
    }

    /** Throws if the circuit does not have this figure. */
    public static void requireFigure(FigureOfMerit figure, Analysis analysis, Span span) {
        lack(figure, analysis, span).ifPresent(diagnostic -> {
            throw new CompileError(diagnostic);
        });
    }

    private static Optional<Diagnostic> lack(FigureOfMerit figure, Analysis analysis, Span span) {
        try {
            if (figure.of(analysis).isPresent()) {
                return Optional.empty();
            }
        } catch (InputException outside) {
            return Optional.of(InputCode.of(outside.kind()).at(span, String.valueOf(outside.getMessage())));
        } catch (UnresolvedBandException band) {
            return Optional.of(unresolved(band, "this band", span));
        }
        BiFunction<String, String, Optional<Diagnostic>> lacking =
                (what, help) -> Optional.of(CircuitCode.REQUIREMENT_FAILED
                        .at(span, "this circuit has no " + what)
                        .withHelp(help));
        if (figure == Requirement.Figure.FIDELITY) {
            return lacking.apply("unitary", "a fidelity is that of a `unitary` stage");
        }
        return figure instanceof Requirement.Figure
                ? lacking.apply("loss budget", "give it a laser and a detector")
                : lacking.apply(
                        "single path for this figure",
                        "give it one laser and one detector, or name two of its ports with from = and to =");
    }

    public static Diagnostic unresolved(UnresolvedBandException band, String subject, Span span) {
        return CircuitCode.UNRESOLVED_BAND
                .at(span, subject + " cannot be judged: " + band.getMessage())
                .withHelp(band.remedy());
    }

    private static double measured(Requirement.Bound bound, Analysis analysis) {
        return bound.figure().of(analysis).orElseThrow();
    }

    private static String reading(FigureOfMerit figure, Analysis analysis) {
        return "the " + FigureText.name(figure) + " is "
                + FigureText.value(figure, figure.of(analysis).orElseThrow());
    }

    private static Diagnostic unmet(
            Located<Requirement.Bound> worst, List<Located<Requirement.Bound>> bounds, CompiledCircuit compiled) {
        Analysis analysis = compiled.analysis();
        FitResult fit = compiled.fit().orElseThrow();
        Diagnostic diagnostic = FitCode.FIT_FAILED
                .at(
                        worst.span(),
                        "the fit falls furthest short here: in the best of "
                                + Wording.count(fit.starts().size(), "start") + " "
                                + reading(worst.value().figure(), analysis) + ", against a bound of "
                                + FigureText.limit(worst.value()))
                .withHelp(fit.specification()
                                .goal()
                                .map(goal -> "there " + reading(goal.figure(), analysis) + "; ")
                                .orElse("")
                        + "loosen a bound, or make more of the circuit free");
        for (Located<Requirement.Bound> other : bounds) {
            if (!other.equals(worst)) {
                diagnostic = diagnostic.withNote(
                        other.span(),
                        reading(other.value().figure(), analysis)
                                + (other.value().isMetBy(analysis) ? ", which meets this" : ", which misses this too"));
            }
        }
        return diagnostic;
    }

    private static Diagnostic missed(Requirement.Bound bound, Analysis analysis, Span span) {
        double measured = measured(bound, analysis);
        if (!Double.isFinite(measured)) {
            return CircuitCode.REQUIREMENT_FAILED.at(
                    span,
                    "no light reaches the detector at port "
                            + analysis.budget().worst().port());
        }
        String help = "";
        if (bound.figure() == Requirement.Figure.LOSS && measured > bound.limit()) {
            help = "use fewer cells, or fewer outputs";
        } else if (bound.figure() == Requirement.Figure.DYNAMIC_RANGE && measured <= bound.limit()) {
            help = morePower(analysis.budget(), bound.limit());
        }
        return CircuitCode.REQUIREMENT_FAILED
                .at(span, reading(bound.figure(), analysis) + ", which misses the bound of " + FigureText.limit(bound))
                .withHelp(help);
    }

    /** What would give every detector this dynamic range. */
    private static String morePower(Budget budget, double rangeDb) {
        if (budget.worst().cancelled()) {
            return "the light cancels at the detector at port " + budget.worst().port();
        }
        double moreDb = budget.detectors().stream()
                .mapToDouble(
                        entry -> Decibels.dbm(entry.noise().wattsFor(Decibels.toRatio(rangeDb))) - entry.powerDbm())
                .max()
                .orElseThrow();
        return Double.isFinite(moreDb)
                ? String.format(Locale.ROOT, "%.2f dB more laser power would meet it", Math.ceil(100 * moreDb) / 100)
                : "the laser's intensity noise is the limit, at any power; lower its `rin` or the detector's `bandwidth`";
    }

    private static Diagnostic resonant(Analysis analysis, Span span) {
        int others = analysis.loops().size() - 1;
        String loop = describe(analysis.loops().get(0), analysis.circuit().wiring());
        return CircuitCode.RESONANT
                .at(
                        span,
                        "light can circle through " + loop
                                + (others > 0 ? ", and in " + others + " more groups of loops" : ""))
                .withHelp("open the loop, or drop this requirement");
    }

    /** A loop's cells by number, or its parts by name if it has no cells. */
    public static String describe(Loop loop, Wiring wiring) {
        return loop.cells().isEmpty()
                ? loop.parts().stream()
                        .limit(12)
                        .map(part -> wiring.part(part).name())
                        .collect(Collectors.joining(", "))
                : "cells " + Wording.runs(loop.cells());
    }
}
