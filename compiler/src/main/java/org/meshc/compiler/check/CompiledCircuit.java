package org.meshc.compiler.check;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.meshc.compiler.design.CircuitDesign;
import org.meshc.compiler.design.FitSettings;
import org.meshc.compiler.design.StatedRequirement;
import org.meshc.compiler.design.Unknowns;
import org.meshc.compiler.place.Change;
import org.meshc.compiler.place.Origin;
import org.meshc.compiler.place.Placement;
import org.meshc.compiler.place.ResponseChanges;
import org.meshc.compiler.value.CompileError;
import org.meshc.grammar.source.Located;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.circuit.analysis.Analysis;
import org.meshc.runtime.circuit.analysis.FigureOfMerit;
import org.meshc.runtime.circuit.analysis.UnresolvedBandException;
import org.meshc.runtime.circuit.fit.FitResult;
import org.meshc.runtime.circuit.fit.FreeValue;
import org.meshc.runtime.circuit.fit.Specification;
import org.meshc.runtime.circuit.fit.Tunable;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Coupler;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.lab.imperfect.Yield;
import org.meshc.runtime.math.Formula;

/**
 * A circuit that has been placed and solved.
 *
 * @param analysis of the first repeat, whose random region is drawn from the seed
 * @param ideal the analysis with ideal couplers, if the circuit has those that a calibration found
 */
public record CompiledCircuit(
        CircuitDesign design,
        Placement placement,
        Analysis analysis,
        Origin origin,
        Optional<FitResult> fit,
        Optional<Analysis> ideal)
        implements Compiled {

    @Override
    public String name() {
        return design.name();
    }

    @Override
    public Span span() {
        return design.span();
    }

    /** The first repeat's circuit. */
    public Circuit circuit() {
        return analysis.circuit();
    }

    @Override
    public <T> T match(Function<CompiledCircuit, T> circuit, Function<CompiledBench, T> bench) {
        return circuit.apply(this);
    }

    /** The same design with other phases, as evolution finds them. */
    public CompiledCircuit with(Circuit changed) {
        return new CompiledCircuit(design, placement, analysis.with(changed), origin, fit, ideal);
    }

    /** The same design with the couplers that a calibration found. */
    public CompiledCircuit withRealCouplers(Circuit real) {
        return new CompiledCircuit(design, placement, analysis.with(real), origin, fit, Optional.of(analysis));
    }

    /** A bound is checked on the real couplers, and {@code feedforward} on ideal ones, since a real bar or cross leaks. */
    public boolean meets(StatedRequirement required) {
        return required.value().isMetBy(required.bound().isPresent() ? analysis : ideal.orElse(analysis));
    }

    public CompiledCircuit fitted(FitResult result) {
        return new CompiledCircuit(
                design, placement, result.fitted().analysis(analysis), origin, Optional.of(result), ideal);
    }

    /** Whether it has imperfect chips, and a requirement that they could miss. */
    public boolean hasYield() {
        return design.options().imperfections().isPresent()
                && !specification().onOneChip().requirements().isEmpty();
    }

    /** How its imperfect chips fare with its own phases. It must have some. */
    public Yield judgeChips() {
        try {
            return Yield.of(
                    analysis, design.options().imperfections().orElseThrow(), specification(), origin.firstRepeat());
        } catch (UnresolvedBandException band) {
            throw unresolvedChip(band);
        }
    }

    public CompileError unresolvedChip(UnresolvedBandException band) {
        return new CompileError(RequirementCheck.unresolved(
                band, "a band on one of these imperfect chips", design.options().imperfectionsSpan()));
    }

    public CompiledCircuit withYield(double share) {
        return new CompiledCircuit(design, placement, analysis.withYield(share), origin, fit, ideal);
    }

    /** Each value that its fit chose, and then what the program computes from them. */
    public List<FittedValue> fittedValues() {
        return fit.stream()
                .flatMap(result -> {
                    Tunable fitted = result.fitted();
                    double[] point = fitted.values().stream()
                            .mapToDouble(value ->
                                    value.kind() == FreeValue.Kind.PHASE ? Phases.wrap(value.value()) : value.value())
                            .toArray();
                    Stream<Unknowns.Named> own = fitted.values().stream()
                            .map(value ->
                                    new Unknowns.Named(value.name(), Formula.variable(value.name()), value.unit()));
                    return Stream.concat(own, design.unknowns().derived().stream())
                            .map(named -> {
                                Formula<Integer> formula = fitted.byIndex(named.formula());
                                double[] at = named.formula().asVariable().isPresent() ? point : fitted.standing();
                                return new FittedValue(
                                        named.name(),
                                        formula.value(index -> at[index]),
                                        result.uncertainty().map(known -> known.error(formula, at)),
                                        named.unit());
                            });
                })
                .toList();
    }

    /** Its requirements, and the goal of its fit. */
    public Specification specification() {
        return new Specification(
                design.requirements().stream().map(StatedRequirement::value).toList(),
                design.fit().flatMap(FitSettings::goal).map(Located::value));
    }

    /** What placing changed: lengths and losses, and then the figures that follow from them. */
    public List<Change> changes() {
        List<FigureOfMerit> figures = specification().allFigures();
        return Stream.concat(
                        placement.changes().stream(),
                        ResponseChanges.of(design.schematic(), placement, analysis, figures).stream())
                .toList();
    }

    /** The coupling that the fit gave each free coupler, by name. On a chip, a cell implements it. */
    public Map<String, Double> fittedCouplings() {
        Map<String, Double> couplings = new LinkedHashMap<>();
        design.unknowns().free().effects().stream()
                .map(effect -> circuit().wiring().part(effect.variable().part()))
                .filter(part -> part.model() instanceof Coupler)
                .forEach(coupler -> couplings.put(coupler.name(), coupler.coupling()));
        placement.knobs().stream().filter(Placement.Knob::isCoupling).forEach(knob -> {
            double coupling = circuit().settings().phases(knob.part()).coupling();
            couplings.put(knob.name(), knob.isCrossed() ? 1 - coupling : coupling);
        });
        return couplings;
    }
}
