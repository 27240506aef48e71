package org.meshc.compiler.place;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.ejml.data.ZMatrixRMaj;
import org.meshc.compiler.design.Schematic;
import org.meshc.compiler.design.Stage;
import org.meshc.compiler.place.trim.MatrixModel;
import org.meshc.runtime.circuit.model.Chip;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.Role;
import org.meshc.runtime.circuit.model.Settings;
import org.meshc.runtime.circuit.model.Terminal;
import org.meshc.runtime.circuit.model.Waveguide;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.circuit.model.WiringBuilder;

/**
 * A placed program's netlists with their own lengths and losses, between ports that have the chip's numbers.
 *
 * @param ports those that the netlists reach, in the order of their declarations
 */
record WrittenCircuit(Circuit circuit, List<Integer> ports) {
    /** Leaves out each netlist that has no written response: one with a free value, a set cell or another stage. */
    static Optional<WrittenCircuit> of(Schematic schematic, Placement placement) {
        List<Subcircuit> netlists = Subcircuit.all(schematic).stream()
                .filter(each -> each.nodes(Schematic.Written.class).findAny().isPresent()
                        && each.nodes().stream()
                                .allMatch(node -> placement.nodePorts().containsKey(node)
                                        || part(each.node(node)).isPresent()))
                .toList();
        if (netlists.isEmpty()) {
            return Optional.empty();
        }
        WiringBuilder builder = new WiringBuilder();
        IntStream.range(0, placement.circuit().wiring().ports()).forEach(port -> builder.add(Part.port("")));
        Map<Integer, Integer> parts = new HashMap<>(placement.nodePorts());
        UnaryOperator<Terminal> built = end -> end.on(Objects.requireNonNull(parts.get(end.part())));
        List<Integer> ports = new ArrayList<>();
        for (Subcircuit netlist : netlists) {
            for (int node : netlist.nodes()) {
                part(netlist.node(node))
                        .ifPresentOrElse(part -> parts.put(node, builder.add(part)), () -> ports.add(parts.get(node)));
            }
            netlist.links().stream()
                    .map(schematic.links()::get)
                    .forEach(link -> builder.link(built.apply(link.from()), built.apply(link.to())));
        }
        Wiring wiring = builder.build();
        int[] numbering = builder.numbering();
        Settings settings = Settings.atRest(wiring);
        parts.forEach((node, part) -> {
            if (schematic.nodes().get(node) instanceof Schematic.Written written
                    && numbering[part] < wiring.tunableParts()) {
                settings.set(numbering[part], written.state().phases());
            }
        });
        List<Role> roles = Collections.nCopies(wiring.cells(), Role.FIXED);
        Layout layout = new Layout(Chip.of("", wiring), roles, List.of(), List.of(), List.of(), List.of());
        return Optional.of(new WrittenCircuit(new Circuit(layout, settings), ports));
    }

    private static Optional<Part> part(Schematic.Node node) {
        if (node instanceof Schematic.Written written) {
            return Optional.of(written.part().with(written.unrounded()))
                    .filter(part -> !written.isFree() && written.state().role() != Role.FREE);
        }
        if (node instanceof Schematic.Staged staged && staged.stage() instanceof Stage.Splitter splitter) {
            ZMatrixRMaj fields = new ZMatrixRMaj(splitter.outputs(), 1);
            IntStream.range(0, splitter.outputs())
                    .forEach(way ->
                            fields.setReal(way, 0, Math.sqrt(splitter.shares().get(way))));
            return Optional.of(new Part("", Guide.IDEAL, new MatrixModel(fields)));
        }
        return node instanceof Schematic.Staged staged && staged.stage().equals(Stage.Route.SHORTEST)
                ? Optional.of(new Part("", Guide.IDEAL, new Waveguide()))
                : Optional.empty();
    }
}
