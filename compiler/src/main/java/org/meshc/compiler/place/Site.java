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
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.compiler.design.Chain;
import org.meshc.compiler.design.CircuitDesign;
import org.meshc.compiler.design.Schematic;
import org.meshc.compiler.place.floorplan.Floorplan;
import org.meshc.compiler.place.floorplan.HandSetCircuits;
import org.meshc.compiler.place.floorplan.Slot;
import org.meshc.grammar.source.Located;
import org.meshc.runtime.circuit.analysis.UnitaryTarget;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Detector;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Laser;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.model.Modulation;
import org.meshc.runtime.circuit.model.Terminal;

/** A design on its way to a circuit: the floorplan, and the ports, arms and parts of what has been placed. */
final class Site {
    final Floorplan floorplan;
    final List<Integer> encoders;
    final Map<Integer, Modulation> modulations;
    final List<Integer> references;

    /** A route, with what puts it in the order of the text. */
    private record Listed(int start, int sink, Placement.Route route) {}

    private final CircuitDesign design;
    private final List<Subcircuit> subcircuits;
    private final Layout pinned;

    /** The port of each node that is one. */
    private final Map<Integer, Integer> ports = new HashMap<>();

    private final List<Listed> routes = new ArrayList<>();
    private final List<Placement.Played> parts = new ArrayList<>();
    private final List<Placement.Knob> knobs = new ArrayList<>();
    private List<Change> changes = List.of();
    private Optional<Boolean> hasLeastLoss = Optional.empty();

    Site(CircuitDesign design, List<Subcircuit> subcircuits) {
        this.design = design;
        this.subcircuits = subcircuits;
        this.pinned = design.pinned().layout();
        this.floorplan =
                new Floorplan(pinned.chip(), pinned.roles(), design.pinned().settings());
        this.encoders = new ArrayList<>(pinned.encoders());
        this.modulations = new HashMap<>(pinned.modulations());
        this.references = new ArrayList<>(pinned.references());
        Set<Integer> joined = new LinkedHashSet<>();
        for (Schematic.Link link : schematic().links()) {
            for (Terminal end : List.of(link.from(), link.to())) {
                if (node(end.part()) instanceof Schematic.NamedPort named) {
                    connect(end.part(), named.port());
                    joined.add(floorplan.lattice().portSlot(named.port()));
                } else if (node(end.part()) instanceof Schematic.PinnedCell cell) {
                    joined.add(Slot.of(end.on(cell.cell())).id());
                }
            }
        }
        pinned.detectors().forEach(detector -> floorplan.reserve(detector.port()));
        List<Integer> lasers =
                pinned.lasers().stream().map(Laser::port).distinct().toList();
        lasers.forEach(floorplan::reserve);
        HandSetCircuits.keep(floorplan, lasers, joined);
    }

    Schematic schematic() {
        return design.schematic();
    }

    private Schematic.Node node(int index) {
        return schematic().nodes().get(index);
    }

    /** A chain's stages of one type, in order. */
    static <T> List<Located<T>> stages(Chain chain, Class<T> type) {
        return chain.stages().stream()
                .filter(stage -> type.isInstance(stage.value()))
                .map(stage -> new Located<>(type.cast(stage.value()), stage.span()))
                .toList();
    }

    double wavelength(Chain chain) {
        return wavelength(chain.sources());
    }

    /** The first wavelength of a laser at one of these nodes, or else of any laser, or else 1550 nm. */
    double wavelength(List<Integer> nodes) {
        return Stream.of(
                        nodes.stream().map(this::node).flatMap(this::lasersAt),
                        pinned.lasers().stream(),
                        schematic().nodes().stream().flatMap(this::lasersAt))
                .flatMap(lasers -> lasers)
                .mapToDouble(Laser::wavelength)
                .findFirst()
                .orElse(Guide.REFERENCE_WAVELENGTH);
    }

    private Stream<Laser> lasersAt(Schematic.Node node) {
        return node instanceof Schematic.OpenPort open
                ? open.lasers().stream()
                : pinned.lasers().stream().filter(laser -> node.equals(new Schematic.NamedPort(laser.port())));
    }

    boolean hasDetector(int index) {
        return node(index) instanceof Schematic.OpenPort open
                ? !open.detectors().isEmpty()
                : pinned.detectors().stream()
                        .anyMatch(detector -> node(index).equals(new Schematic.NamedPort(detector.port())));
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

    /** The port of a node that has been given one. */
    int port(int node) {
        return Objects.requireNonNull(ports.get(node));
    }

    /** Takes the node at which the route ends. */
    void recordRoute(Subcircuit owner, int sink, Placement.Route route) {
        routes.add(new Listed(owner.span().start(), inOrder(owner).indexOf(sink), route));
    }

    void recordPart(Placement.Played part) {
        parts.add(part);
    }

    void recordFree(Placement.Knob knob) {
        knobs.add(knob);
    }

    void recordSearch(boolean exhaustive, List<Change> changed) {
        changes = changed;
        hasLeastLoss = Optional.of(exhaustive);
    }

    /** A chain's ports in the order of its buses, and any other subcircuit's nodes as they were declared. */
    private static List<Integer> inOrder(Subcircuit subcircuit) {
        return subcircuit
                .asChain()
                .map(chain -> Stream.concat(chain.sources().stream(), chain.sinks().stream())
                        .toList())
                .orElse(subcircuit.nodes());
    }

    /** Lasers and detectors at named ports come first, then those of each subcircuit in the order of the text. */
    Placement placement(List<UnitaryTarget> unitaries) {
        List<Laser> lasers = new ArrayList<>(pinned.lasers());
        List<Detector> detectors = new ArrayList<>(pinned.detectors());
        for (int index :
                subcircuits.stream().flatMap(each -> inOrder(each).stream()).toList()) {
            if (node(index) instanceof Schematic.OpenPort open) {
                open.lasers().forEach(line -> lasers.add(line.at(port(index))));
                open.detectors().forEach(detector -> detectors.add(detector.at(port(index))));
            }
        }
        Map<String, Integer> declared = new LinkedHashMap<>();
        for (int index = 0; index < schematic().nodes().size(); index++) {
            if (node(index) instanceof Schematic.OpenPort open && !open.name().isEmpty()) {
                declared.put(open.name(), port(index));
            }
        }
        return new Placement(
                new Circuit(
                        new Layout(
                                pinned.chip(), floorplan.roles(), encoders, modulations, references, lasers, detectors),
                        floorplan.settings()),
                routes.stream()
                        .sorted(Comparator.comparingInt(Listed::start).thenComparingInt(Listed::sink))
                        .map(Listed::route)
                        .toList(),
                Stream.concat(design.unitaries().stream(), unitaries.stream()).toList(),
                Collections.unmodifiableMap(declared),
                List.copyOf(parts),
                List.copyOf(knobs),
                hasLeastLoss,
                Collections.unmodifiableMap(new TreeMap<>(ports)),
                changes);
    }
}
