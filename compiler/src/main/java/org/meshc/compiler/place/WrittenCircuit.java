package org.meshc.compiler.place;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.meshc.compiler.design.Schematic;
import org.meshc.compiler.design.Stage;
import org.meshc.compiler.place.trim.CircuitBuilder;
import org.meshc.compiler.place.trim.MatrixModel;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.Role;
import org.meshc.runtime.circuit.model.Terminal;
import org.meshc.runtime.circuit.model.Waveguide;

/**
 * A placed program's netlists with their own lengths and losses, between ports that have the chip's numbers.
 *
 * @param ports those that the netlists reach, in the order of their declarations
 */
record WrittenCircuit(Circuit circuit, List<Integer> ports) {
    /** Leaves out each netlist that has no written response: one with a free value, a set cell or another stage. */
    static Optional<WrittenCircuit> of(Schematic schematic, Placement placement) {
        Map<Integer, Integer> parts = new HashMap<>(placement.nodePorts());
        IntPredicate hasResponse = node -> placement.nodePorts().containsKey(node)
                || part(schematic.nodes().get(node)).isPresent();
        List<Subcircuit> netlists = Subcircuit.all(schematic).stream()
                .filter(each -> each.has(Schematic.Written.class)
                        && each.nodes().stream().allMatch(hasResponse::test))
                .toList();
        CircuitBuilder builder = new CircuitBuilder();
        IntStream.range(0, placement.circuit().wiring().ports()).forEach(port -> builder.add(Part.port("")));
        UnaryOperator<Terminal> built = end -> end.on(Objects.requireNonNull(parts.get(end.part())));
        List<Integer> ports = new ArrayList<>();
        for (Subcircuit netlist : netlists) {
            for (int node : netlist.nodes()) {
                Phases state = netlist.node(node) instanceof Schematic.Written written
                        ? written.state().phases()
                        : Phases.CROSS;
                part(netlist.node(node))
                        .ifPresentOrElse(
                                part -> parts.put(node, builder.add(part, state)), () -> ports.add(parts.get(node)));
            }
            for (int index : netlist.links()) {
                Schematic.Link link = schematic.links().get(index);
                builder.link(built.apply(link.from()), built.apply(link.to()));
            }
        }
        return netlists.isEmpty() ? Optional.empty() : Optional.of(new WrittenCircuit(builder.build(), ports));
    }

    private static Optional<Part> part(Schematic.Node node) {
        if (node instanceof Schematic.Written written
                && !written.isFree()
                && written.state().role() != Role.FREE) {
            return Optional.of(written.part().with(written.unrounded()));
        }
        Stage stage = node instanceof Schematic.Staged staged ? staged.stage() : null;
        if (stage instanceof Stage.Splitter splitter) {
            return Optional.of(MatrixModel.splitter(splitter.shares().stream().mapToDouble(share -> share)));
        }
        return Stage.Route.SHORTEST.equals(stage)
                ? Optional.of(new Part("", Guide.IDEAL, new Waveguide()))
                : Optional.empty();
    }
}
