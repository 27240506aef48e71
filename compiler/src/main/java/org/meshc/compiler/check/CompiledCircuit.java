package org.meshc.compiler.check;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.meshc.compiler.design.CircuitDesign;
import org.meshc.compiler.design.FitSettings;
import org.meshc.compiler.place.Change;
import org.meshc.compiler.place.Origin;
import org.meshc.compiler.place.Placement;
import org.meshc.compiler.place.ResponseChanges;
import org.meshc.grammar.source.Located;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.circuit.analysis.Analysis;
import org.meshc.runtime.circuit.analysis.FigureOfMerit;
import org.meshc.runtime.circuit.fit.FitResult;
import org.meshc.runtime.circuit.fit.Specification;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Coupler;

/**
 * A circuit that has been placed and solved.
 *
 * @param analysis of the first repeat, whose random region is drawn from the seed
 */
public record CompiledCircuit(
        CircuitDesign design, Placement placement, Analysis analysis, Origin origin, Optional<FitResult> fit)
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
        return new CompiledCircuit(design, placement, analysis.with(changed), origin, fit);
    }

    public CompiledCircuit fitted(FitResult result) {
        return new CompiledCircuit(
                design, placement, analysis.with(result.fitted().circuit()), origin, Optional.of(result));
    }

    /** Its requirements, and the goal of its fit. */
    public Specification specification() {
        return new Specification(
                design.requirements().stream().map(Located::value).toList(),
                design.fit().flatMap(FitSettings::goal).map(Located::value));
    }

    /** What placing changed: lengths and losses, and then the figures that follow from them. */
    public List<Change> changes() {
        List<FigureOfMerit> figures =
                specification().figures().stream().distinct().toList();
        return Stream.concat(
                        placement.changes().stream(),
                        ResponseChanges.of(design.schematic(), placement, analysis, figures).stream())
                .toList();
    }

    /** The coupling that the fit gave each free coupler, by name. On a chip, a cell plays it. */
    public Map<String, Double> fittedCouplings() {
        Map<String, Double> couplings = new LinkedHashMap<>();
        design.freeParts().stream()
                .map(circuit().wiring()::part)
                .filter(part -> part.model() instanceof Coupler)
                .forEach(coupler -> couplings.put(coupler.name(), coupler.coupling()));
        placement.knobs().stream().filter(Placement.Knob::isCoupling).forEach(knob -> {
            double coupling = circuit().settings().phases(knob.part()).coupling();
            couplings.put(knob.name(), knob.isCrossed() ? 1 - coupling : coupling);
        });
        return couplings;
    }
}
