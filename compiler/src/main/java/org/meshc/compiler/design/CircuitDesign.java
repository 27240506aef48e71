package org.meshc.compiler.design;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.circuit.analysis.Requirement;
import org.meshc.runtime.circuit.analysis.UnitaryTarget;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Role;

/**
 * An elaborated {@code circuit}.
 *
 * @param chipText the text after {@code on}; empty for a purpose-built circuit
 * @param pinned the chip with all that the program fixed: cell states, and lasers and detectors at named ports. Cells
 *     that are left to the placer are {@link Role#UNUSED}
 * @param schematic what is still to be placed; nothing in a purpose-built circuit
 * @param unitaries those that a purpose-built circuit has built
 * @param unknowns what its fit chooses, besides free cells
 */
public record CircuitDesign(
        String name,
        Span span,
        Optional<Span> chipText,
        ChipOptions options,
        Circuit pinned,
        Schematic schematic,
        List<UnitaryTarget> unitaries,
        List<StatedRequirement> requirements,
        Unknowns unknowns,
        Optional<FitSettings> fit)
        implements Design {
    @Override
    public <T> T match(Function<CircuitDesign, T> circuit, Function<BenchDesign, T> bench) {
        return circuit.apply(this);
    }

    /** This design with its figures at the ports that placing gave to the declared ones, which follow the chip's own. */
    public CircuitDesign withDeclaredPortsAt(List<Integer> ports) {
        int own = pinned.wiring().ports();
        IntUnaryOperator placed = port -> port < own ? port : ports.get(port - own);
        List<StatedRequirement> moved = new ArrayList<>(requirements);
        moved.replaceAll(each -> each.value() instanceof Requirement.Bound bound
                ? new StatedRequirement(bound.on(bound.figure().renumbered(placed)), each.span(), each.context())
                : each);
        Optional<FitSettings> movedFit = fit.map(settings -> settings.renumbered(placed));
        return new CircuitDesign(
                name, span, chipText, options, pinned, schematic, unitaries, moved, unknowns, movedFit);
    }
}
