package org.meshc.compiler.check;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.meshc.compiler.design.CircuitCode;
import org.meshc.compiler.design.FitSettings;
import org.meshc.compiler.design.StatedRequirement;
import org.meshc.compiler.figure.FigureBuiltins;
import org.meshc.compiler.value.FitCode;
import org.meshc.compiler.value.InputCode;
import org.meshc.compiler.value.Quantity;
import org.meshc.grammar.source.Diagnostic;
import org.meshc.grammar.source.Located;
import org.meshc.grammar.source.Log;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.circuit.analysis.Analysis;
import org.meshc.runtime.circuit.analysis.FigureOfMerit;
import org.meshc.runtime.circuit.analysis.Loop;
import org.meshc.runtime.circuit.analysis.Requirement;
import org.meshc.runtime.circuit.analysis.UnresolvedBandException;
import org.meshc.runtime.circuit.fit.FitResult;
import org.meshc.runtime.circuit.fit.Specification;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.io.InputException;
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
        List<StatedRequirement> bounds = new ArrayList<>();
        for (StatedRequirement required : compiled.design().requirements()) {
            if (required.value() instanceof Requirement.Bound bound) {
                missingFigure(bound.figure(), analysis, required.span())
                        .ifPresentOrElse(log::report, () -> bounds.add(required));
            } else if (!compiled.meets(required)) {
                log.report(resonant(designed.analysis(), required.span()));
            }
        }
        Optional<Located<Specification.Goal>> goal = compiled.design().fit().flatMap(FitSettings::goal);
        if (goal.isPresent()) {
            Specification.Goal given = goal.get().value();
            Span span = goal.get().span();
            FigureBuiltins.vacuous(given.figure(), given.maximise(), CircuitCode.VACUOUS_GOAL, span)
                    .ifPresent(log::report);
            Optional<Diagnostic> lacking = missingFigure(given.figure(), analysis, span);
            if (lacking.isPresent()) {
                log.report(lacking.get());
                return;
            }
        }
        Stream<StatedRequirement> missed = bounds.stream().filter(bound -> !compiled.meets(bound));
        if (compiled.fit().filter(fit -> !fit.starts().isEmpty()).isPresent()) {
            missed.max(Comparator.comparingDouble(stated -> bound(stated).shortfall(measured(bound(stated), analysis))))
                    .ifPresent(worst -> log.report(blamingCouplers(unmet(worst, bounds, compiled), worst, designed)));
        } else {
            missed.forEach(bound -> log.report(blamingCouplers(missed(bound, analysis), bound, designed)));
        }
    }

    private static Diagnostic blamingCouplers(Diagnostic miss, StatedRequirement bound, CompiledCircuit designed) {
        String help = "the design meets this, but not with the couplers of its calibration table; loosen the bound";
        return designed.meets(bound) ? miss.withHelp(help) : miss;
    }

    /** The error, if the circuit does not have this figure. */
    public static Optional<Diagnostic> missingFigure(FigureOfMerit figure, Analysis analysis, Span span) {
        FigureOfMerit absent;
        try {
            absent = figure.operands().stream()
                    .filter(operand -> operand.of(analysis).isEmpty())
                    .findFirst()
                    .orElse(null);
        } catch (InputException outside) {
            return Optional.of(InputCode.of(outside.kind()).at(span, String.valueOf(outside.getMessage())));
        } catch (UnresolvedBandException band) {
            return Optional.of(unresolved(band, "this band", span));
        }
        if (absent == null) {
            return Optional.empty();
        }
        FigureOfMerit.Prerequisite needed = absent.prerequisite();
        Diagnostic lacking = CircuitCode.REQUIREMENT_FAILED.at(span, "this circuit has no " + needed.what());
        return Optional.of(lacking.withHelp(needed.remedy()));
    }

    public static Diagnostic unresolved(UnresolvedBandException band, String subject, Span span) {
        return CircuitCode.UNRESOLVED_BAND.at(
                span, subject + " cannot be evaluated: " + band.getMessage(), band.remedy());
    }

    private static Requirement.Bound bound(StatedRequirement stated) {
        return stated.bound().orElseThrow();
    }

    private static double measured(Requirement.Bound bound, Analysis analysis) {
        return bound.figure().of(analysis).orElseThrow();
    }

    private static String reading(FigureOfMerit figure, Analysis analysis) {
        return "the " + figure.displayName() + " is "
                + figure.format(figure.of(analysis).orElseThrow());
    }

    private static String limit(Requirement.Bound bound) {
        FigureOfMerit.DisplayUnit unit = bound.figure().unit();
        return (Quantity.digits(bound.limit() * unit.factor()) + (unit.symbol().equals("%") ? "" : " ") + unit.symbol())
                .strip();
    }

    private static Diagnostic unmet(StatedRequirement worst, List<StatedRequirement> bounds, CompiledCircuit compiled) {
        Analysis analysis = compiled.analysis();
        FitResult fit = compiled.fit().orElseThrow();
        String message = "the fit misses this requirement the most: in the best of "
                + Wording.count(fit.starts().size(), "start") + " "
                + reading(bound(worst).figure(), analysis) + ", against a bound of " + limit(bound(worst));
        Optional<String> goal =
                fit.specification().goal().map(each -> "in that result, " + reading(each.figure(), analysis) + "; ");
        String help = goal.orElse("") + "loosen a bound, or make more of the circuit free";
        Diagnostic diagnostic = FitCode.FIT_FAILED.at(worst.span(), worst.about(message), help);
        for (StatedRequirement other : bounds) {
            if (!other.equals(worst)) {
                String verdict = compiled.meets(other) ? ", which meets this" : ", which misses this too";
                diagnostic = diagnostic.withNote(
                        other.span(), other.about(reading(bound(other).figure(), analysis) + verdict));
            }
        }
        return diagnostic;
    }

    private static Diagnostic missed(StatedRequirement required, Analysis analysis) {
        Requirement.Bound bound = bound(required);
        if (bound.figure().isInBudget() && !Double.isFinite(measured(bound, analysis))) {
            int port = analysis.budget().worst().port();
            return CircuitCode.REQUIREMENT_FAILED.at(required.span(), "no light reaches the detector at port " + port);
        }
        String message = reading(bound.figure(), analysis) + ", which misses the bound of " + limit(bound);
        String advice = bound.figure().advice(analysis, bound.limit());
        return CircuitCode.REQUIREMENT_FAILED.at(required.span(), required.about(message), advice);
    }

    private static Diagnostic resonant(Analysis analysis, Span span) {
        int others = analysis.loops().size() - 1;
        String loop = describe(analysis.loops().get(0), analysis.circuit().wiring());
        String message = "light can circulate through " + loop
                + (others > 0 ? ", and in " + others + " more groups of loops" : "");
        return CircuitCode.RESONANT.at(span, message, "open the loop, or remove this requirement");
    }

    /** A loop's cells by number, or its parts by name if it has no cells. */
    public static String describe(Loop loop, Wiring wiring) {
        return loop.cells().isEmpty()
                ? loop.parts().stream()
                        .limit(12)
                        .map(part -> wiring.part(part).name())
                        .collect(Collectors.joining(", ", "", loop.parts().size() > 12 ? ", …" : ""))
                : "cells " + Wording.runs(loop.cells());
    }
}
