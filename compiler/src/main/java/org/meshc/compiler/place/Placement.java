package org.meshc.compiler.place;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.compiler.place.floorplan.Floorplan;
import org.meshc.compiler.place.floorplan.Lattice;
import org.meshc.runtime.circuit.analysis.UnitaryTarget;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Detector;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.Terminal;
import org.meshc.runtime.math.Decibels;

/**
 * A circuit with all its parts and stages in place, and what the placer made of all that the program leaves open.
 *
 * @param ports the chip's port for each declared one, in the order of the text
 * @param hasLeastLoss for a netlist, whether the search showed that no placement loses less
 * @param nodePorts the chip's port for each node of the schematic that is one
 * @param changes to the lengths and losses of rings, imbalances and routes
 */
public record Placement(
        Circuit circuit,
        List<Route> routes,
        List<UnitaryTarget> unitaries,
        Map<String, Integer> ports,
        List<PlacedPart> parts,
        List<Knob> knobs,
        Optional<Boolean> hasLeastLoss,
        Map<Integer, Integer> nodePorts,
        List<Change> changes) {

    /** That of a circuit which leaves nothing open. */
    static Placement of(Circuit circuit, List<UnitaryTarget> unitaries) {
        return new Placement(
                circuit, List.of(), unitaries, Map.of(), List.of(), List.of(), Optional.empty(), Map.of(), List.of());
    }

    /**
     * The way from one port to another. A splitter has one for each output.
     *
     * @param lossDb from port to port, with what splitters send elsewhere, and without what rings take
     * @param length metres
     * @param delay seconds
     * @param rings the cells of each ring beside it, beginning with the one that couples it
     */
    public record Route(
            int from,
            int to,
            List<Integer> cells,
            double lossDb,
            double length,
            double delay,
            List<List<Integer>> rings) {
        /** Takes the share of the power that splitting leaves to it. */
        static Route along(
                Lattice lattice, int from, int to, List<Integer> parts, double share, List<List<Integer>> rings) {
            List<Guide> guides =
                    parts.stream().map(lattice::part).map(Part::guide).toList();
            return new Route(
                    from,
                    to,
                    parts.stream().filter(part -> part < lattice.cells()).toList(),
                    guides.stream().mapToDouble(Guide::lossDb).sum() - Decibels.ofRatio(share),
                    guides.stream().mapToDouble(Guide::length).sum(),
                    guides.stream().mapToDouble(Guide::delay).sum(),
                    rings);
        }
    }

    /**
     * The cells that implement a written part, in the order that light passes them.
     *
     * @param terminals of a coupler that the placer put on a cell: those that stand for in[0], in[1], out[0] and out[1]
     */
    public record PlacedPart(String name, Kind kind, List<Integer> cells, List<Terminal> terminals) {
        /** Whether its bar paths are its cell's cross paths, so that the cell's coupling is 1 − κ. */
        public boolean isCrossed() {
            return !terminals.isEmpty()
                    && terminals.get(0).side() != terminals.get(2).side();
        }

        /** What the cells do for it. */
        public enum Kind {
            /** One cell is a coupler or a cell, or an interferometer of several. */
            COUPLER,
            /** They carry the light of waveguides and shifters in a row. */
            PATH
        }
    }

    /**
     * What a fit turns for a free part. No other part's value changes with it.
     *
     * @param part of the chip: the cell whose coupling it is, or the cell or shifter whose common phase it is
     * @param isCrossed whether the cell's outputs are the coupler's in the other order, so that its coupling is 1 − κ
     */
    public record Knob(String name, int part, boolean isCoupling, boolean isCrossed) {}

    Placement with(Circuit other) {
        return new Placement(other, routes, unitaries, ports, parts, knobs, hasLeastLoss, nodePorts, changes);
    }

    /** The same, where the search had no say in the ports and so shows nothing about other ones. */
    Placement withoutProof() {
        return new Placement(
                circuit, routes, unitaries, ports, parts, knobs, hasLeastLoss.map(proved -> false), nodePorts, changes);
    }

    /** The chip's ports that the program joins to anything. */
    public IntStream usedPorts() {
        Layout layout = circuit.layout();
        return Stream.of(
                        nodePorts.values().stream().mapToInt(port -> port),
                        layout.laserPorts(),
                        layout.detectors().stream().mapToInt(Detector::port))
                .flatMapToInt(some -> some)
                .distinct();
    }

    /** The same, with the part names that the program gives to cells which it sets by hand. */
    public Placement withPartNames(Map<Integer, String> names) {
        List<PlacedPart> all = new ArrayList<>(parts);
        Map<Map.Entry<String, PlacedPart.Kind>, List<Integer>> cells = new LinkedHashMap<>();
        names.forEach((cell, name) -> cells.computeIfAbsent(Map.entry(name, kindOf(cell)), part -> new ArrayList<>())
                .add(cell));
        cells.forEach((part, own) -> all.add(new PlacedPart(part.getKey(), part.getValue(), own, List.of())));
        return new Placement(
                circuit, routes, unitaries, ports, List.copyOf(all), knobs, hasLeastLoss, nodePorts, changes);
    }

    private PlacedPart.Kind kindOf(int cell) {
        double coupling = circuit.settings().phases(cell).coupling();
        return Math.min(coupling, 1 - coupling) > Floorplan.DARK ? PlacedPart.Kind.COUPLER : PlacedPart.Kind.PATH;
    }

    /** For each cell that implements a part, that part's name. A cell with one on each of its tracks has both. */
    public Map<Integer, String> namesOfCells() {
        Set<Map.Entry<Integer, String>> named = new LinkedHashSet<>();
        parts.forEach(part -> part.cells().forEach(cell -> named.add(Map.entry(cell, part.name()))));
        return named.stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, (one, other) -> one + " / " + other));
    }
}
