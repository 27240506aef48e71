package org.meshc.compiler.place;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.compiler.design.Chain;
import org.meshc.compiler.design.Schematic;
import org.meshc.compiler.place.floorplan.Floorplan;
import org.meshc.compiler.place.floorplan.HandSetCircuits;
import org.meshc.compiler.place.floorplan.Slot;
import org.meshc.runtime.circuit.analysis.UnitaryTarget;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Detector;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Laser;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.model.Modulation;
import org.meshc.runtime.circuit.model.Terminal;

/** A design while it is being placed: the floorplan, and the ports, arms and parts of what has been placed so far. */
final class Site {
    /** A route, with what puts it in the order of the text. */
    private record ListedRoute(int start, int sink, Placement.Route route) {}

    final Schematic schematic;
    final OtherStates others;
    final Floorplan floorplan;
    final List<Integer> encoders;
    final Map<Integer, Modulation> modulations;
    final List<Integer> references;
    final List<Placement.PlacedPart> parts = new ArrayList<>();
    final List<Placement.Knob> knobs = new ArrayList<>();
    final List<Change> changes = new ArrayList<>();
    Optional<Boolean> hasLeastLoss = Optional.empty();

    private final Layout pinned;
    private final List<ListedRoute> routes = new ArrayList<>();

    /** The port of each node that is one. */
    private final Map<Integer, Integer> ports = new TreeMap<>();

    Site(Schematic schematic, Circuit handSet, OtherStates others) {
        this.others = others;
        this.schematic = schematic;
        pinned = handSet.layout();
        floorplan = new Floorplan(pinned.chip(), pinned.roles(), handSet.settings(), others.hints());
        encoders = new ArrayList<>(pinned.encoders());
        modulations = new HashMap<>(pinned.modulations());
        references = new ArrayList<>(pinned.references());
        Set<Integer> joined = new LinkedHashSet<>();
        for (Schematic.Link link : schematic.links()) {
            Stream.of(link.from(), link.to()).forEach(end -> slot(end).ifPresent(joined::add));
        }
        IntStream.range(0, schematic.nodes().size())
                .forEach(index -> node(index).knownPort().ifPresent(port -> connect(index, port)));
        others.ports().forEach(floorplan::reserve);
        pinned.detectors().forEach(detector -> floorplan.reserve(detector.port()));
        pinned.lasers().forEach(laser -> floorplan.reserve(laser.port()));
        HandSetCircuits.keep(floorplan, pinned.laserPorts().boxed().toList(), joined);
    }

    private Schematic.Node node(int index) {
        return schematic.nodes().get(index);
    }

    /** The slot of a terminal of the schematic, if that is on a named port or a pinned cell. */
    OptionalInt slot(Terminal terminal) {
        if (node(terminal.part()) instanceof Schematic.PinnedCell cell) {
            return OptionalInt.of(Slot.of(terminal.on(cell.cell())));
        }
        return node(terminal.part()).knownPort().stream()
                .map(floorplan.lattice()::portSlot)
                .findFirst();
    }

    /** The first wavelength of a laser at one of these nodes, or else of any laser, or else 1550 nm. */
    double wavelength(List<Integer> nodes) {
        List<Laser> lasers = new ArrayList<>();
        nodes.forEach(node -> lasers.addAll(lasersAt(node(node))));
        lasers.addAll(pinned.lasers());
        schematic.nodes().forEach(node -> lasers.addAll(lasersAt(node)));
        return lasers.isEmpty() ? Guide.REFERENCE_WAVELENGTH : lasers.get(0).wavelength();
    }

    private List<Laser> lasersAt(Schematic.Node node) {
        return node instanceof Schematic.OpenPort open
                ? open.lasers()
                : pinned.lasers().stream()
                        .filter(laser -> isPort(node, laser.port()))
                        .toList();
    }

    boolean hasDetector(int index) {
        return node(index) instanceof Schematic.OpenPort open
                ? !open.detectors().isEmpty()
                : pinned.detectors().stream().anyMatch(detector -> isPort(node(index), detector.port()));
    }

    private static boolean isPort(Schematic.Node node, int port) {
        return node instanceof Schematic.NamedPort named && named.port() == port;
    }

    /** Records the ports at which a chain begins and ends. */
    void connect(Chain chain, List<Integer> sources, List<Integer> sinks) {
        IntStream.range(0, chain.sources().size())
                .forEach(at -> connect(chain.sources().get(at), sources.get(at)));
        IntStream.range(0, chain.sinks().size())
                .forEach(at -> connect(chain.sinks().get(at), sinks.get(at)));
    }

    void connect(int node, int port) {
        ports.put(node, port);
        floorplan.reserve(port);
    }

    /** Gives a spare port to a declared one that this state does not use, unless it has one. */
    void connectUnused(Subcircuit lone) {
        int node = lone.nodes().get(0);
        if (!ports.containsKey(node)) {
            String message = "this cannot be placed: not enough ports";
            connect(
                    node,
                    floorplan.sparePorts().stream()
                            .findFirst()
                            .orElseThrow(() ->
                                    PlacementCode.DOES_NOT_FIT.error(lone.span(), message, CapacityChecks.MORE_ROOM)));
        }
    }

    /** The port of a node that has been given one. */
    int port(int node) {
        return Objects.requireNonNull(ports.get(node));
    }

    /** Takes the node at which the route ends. */
    void addRoute(Subcircuit owner, int sink, Placement.Route route) {
        routes.add(new ListedRoute(owner.span().start(), owner.portOrder().indexOf(sink), route));
    }

    /** Lasers and detectors at named ports come first, then those of each subcircuit in the order of the text. */
    Placement placement(List<Subcircuit> subcircuits, List<UnitaryTarget> unitaries) {
        List<Laser> lasers = new ArrayList<>(pinned.lasers());
        List<Detector> detectors = new ArrayList<>(pinned.detectors());
        subcircuits.stream().flatMap(each -> each.portOrder().stream()).forEach(index -> {
            if (node(index) instanceof Schematic.OpenPort open) {
                open.lasers().forEach(line -> lasers.add(line.at(port(index))));
                open.detectors().forEach(detector -> detectors.add(detector.at(port(index))));
            }
        });
        Map<String, Integer> declared = new LinkedHashMap<>();
        for (int index = 0; index < schematic.nodes().size(); index++) {
            if (node(index) instanceof Schematic.OpenPort open && !open.name().isEmpty()) {
                declared.put(open.name(), port(index));
            }
        }
        routes.sort(Comparator.comparingInt(ListedRoute::start).thenComparingInt(ListedRoute::sink));
        Layout layout =
                new Layout(pinned.chip(), floorplan.roles(), encoders, modulations, references, lasers, detectors);
        return new Placement(
                new Circuit(layout, floorplan.settings()),
                routes.stream().map(ListedRoute::route).toList(),
                unitaries,
                Collections.unmodifiableMap(declared),
                List.copyOf(parts),
                List.copyOf(knobs),
                hasLeastLoss,
                Collections.unmodifiableMap(ports),
                List.copyOf(changes));
    }
}
