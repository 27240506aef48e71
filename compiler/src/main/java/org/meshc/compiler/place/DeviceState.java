package org.meshc.compiler.place;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.compiler.design.CircuitDesign;
import org.meshc.compiler.design.Schematic;
import org.meshc.compiler.design.Stage;
import org.meshc.compiler.place.elm.AnnealingCache;
import org.meshc.grammar.source.Diagnostic;
import org.meshc.grammar.source.Log;
import org.meshc.runtime.circuit.model.Detector;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.model.Role;

/** One state of a device, and the ports that it leaves open, by names that all states share. */
final class DeviceState {
    /** What came of placing it. */
    record Outcome(Optional<Placement> placement, List<Diagnostic> diagnostics) {
        /** The loss of its worst route, and of all the cells that are on no route, with a penalty for missed lengths. Infinite if it does not fit. */
        double lossDb() {
            return placement.map(DeviceState::lossDb).orElse(Double.POSITIVE_INFINITY);
        }
    }

    /** Added for each cell, so that a chip without loss is not used more than it must be. */
    private static final double TIE_BREAK_DB = 1e-5;

    /** Added for each cell by which a route misses its length, which matters more than any loss. */
    private static final double MISSED_CELL_DB = 100;

    final CircuitDesign design;

    /** The node of each open port. A laser's or a detector's own is named by its place among those. */
    final Map<String, Integer> openPorts = new LinkedHashMap<>();

    /** Those among them that it joins to something. */
    final Set<String> joinedPorts = new LinkedHashSet<>();

    DeviceState(CircuitDesign design) {
        this.design = design;
        List<Schematic.Node> nodes = design.schematic().nodes();
        Set<Integer> linked = design.schematic().links().stream()
                .flatMap(link -> Stream.of(link.from().part(), link.to().part()))
                .collect(Collectors.toSet());
        Map<String, Integer> counts = new HashMap<>();
        for (int node = 0; node < nodes.size(); node++) {
            if (nodes.get(node) instanceof Schematic.OpenPort open) {
                String kind = open.lasers().isEmpty() ? "detector " : "laser ";
                String name = open.name().isEmpty() ? kind + counts.merge(kind, 1, Integer::sum) : open.name();
                openPorts.put(name, node);
                if (linked.contains(node)) {
                    joinedPorts.add(name);
                }
            }
        }
    }

    /** The chip's ports that it names. */
    IntStream namedPorts() {
        Layout layout = design.pinned().layout();
        return Stream.of(
                        design.schematic().nodes().stream().flatMapToInt(node -> node.knownPort().stream()),
                        layout.laserPorts(),
                        layout.detectors().stream().mapToInt(Detector::port))
                .flatMapToInt(some -> some);
    }

    /** Those that are worth keeping in their cells: plain routes are better laid around one another. */
    Set<List<Object>> netlists() {
        return Subcircuit.all(design.schematic()).stream()
                .filter(each -> each.has(Schematic.Written.class)
                        || each.stages().anyMatch(stage -> !stage.equals(Stage.Route.SHORTEST)))
                .map(Subcircuit::netlist)
                .collect(Collectors.toSet());
    }

    /** With these ports, and the placer's own choice for any other. */
    Outcome place(Map<String, Integer> ports, OtherStates others, AnnealingCache searches) {
        Map<Integer, Integer> byNode = new HashMap<>();
        openPorts.forEach(
                (name, node) -> Optional.ofNullable(ports.get(name)).ifPresent(port -> byNode.put(node, port)));
        Log log = new Log();
        return new Outcome(
                Placer.place(design, design.schematic().withPorts(byNode), others, searches, log), log.diagnostics());
    }

    /** The ports that a placement gave to these of its open ones. */
    Map<String, Integer> portsIn(Placement placement, Set<String> names) {
        Map<String, Integer> ports = new TreeMap<>();
        names.forEach(name ->
                ports.put(name, Objects.requireNonNull(placement.nodePorts().get(openPorts.get(name)))));
        return ports;
    }

    private static double lossDb(Placement placement) {
        Layout layout = placement.circuit().layout();
        Set<Integer> routed = placement.routes().stream()
                .flatMap(route -> route.cells().stream())
                .collect(Collectors.toSet());
        double others = IntStream.range(0, layout.roles().size())
                .filter(cell -> layout.roles().get(cell) != Role.UNUSED
                        && layout.roles().get(cell) != Role.DEAD
                        && !routed.contains(cell))
                .mapToDouble(cell -> layout.wiring().part(cell).guide().lossDb())
                .sum();
        Guide cell = layout.wiring().part(0).guide();
        double missedCells = placement.changes().stream()
                .filter(change -> change.kind() == Change.Kind.ROUTE)
                .mapToDouble(change -> Math.abs(change.placed() - change.written())
                        / (change.unit() == Change.Unit.S ? cell.delay() : cell.length()))
                .filter(Double::isFinite)
                .sum();
        return MISSED_CELL_DB * missedCells
                + placement.routes().stream()
                        .mapToDouble(Placement.Route::lossDb)
                        .max()
                        .orElse(0)
                + others
                + TIE_BREAK_DB * layout.cellsInUse();
    }
}
