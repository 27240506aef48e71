package org.meshc.compiler.design;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.circuit.model.Detector;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Laser;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.Terminal;

/**
 * What a circuit on a chip has written and is still to be placed: nodes, and links between their terminals. A port's only
 * terminal is its {@code in[0]}.
 *
 * @param links in the order of the text
 * @param spans one for each node, and then one for each link
 * @param partNames what the program calls cells that it sets by hand
 */
public record Schematic(List<Node> nodes, List<Link> links, List<Span> spans, Map<Integer, String> partNames) {
    public static final Schematic EMPTY = new Schematic(List.of(), List.of(), List.of(), Map.of());

    /** Something with terminals. */
    public sealed interface Node {
        /** The chip's port, if this is a port and it is known which. */
        default OptionalInt knownPort() {
            return OptionalInt.empty();
        }
    }

    /**
     * A coupler, shifter, waveguide or cell, in its state. It is free if a fit is to choose its coupling or phase.
     *
     * @param unrounded its guide as written, where the part's has been rounded to whole cells
     */
    public record Written(Part part, Guide unrounded, CellState state, boolean isFree) implements Node {}

    /** A stage, with the width of the bus that feeds it. */
    public record Staged(String name, Stage stage, int inputs) implements Node {}

    /** A cell of the chip that the program sets. */
    public record PinnedCell(int cell) implements Node {}

    /** A port of the chip that the program names. */
    public record NamedPort(int port) implements Node {
        @Override
        public OptionalInt knownPort() {
            return OptionalInt.of(port);
        }
    }

    /**
     * A port that the placer is to choose, with the instruments that wait for it.
     *
     * @param name that of a declared port; empty for a laser's or a detector's own
     * @param port {@link Chain#UNPLACED}, unless it has been chosen for all the states of a device
     */
    public record OpenPort(String name, List<Laser> lasers, List<Detector> detectors, int port) implements Node {
        @Override
        public OptionalInt knownPort() {
            return port == Chain.UNPLACED ? OptionalInt.empty() : OptionalInt.of(port);
        }
    }

    /** Its ends as they stand on either side of the arrow. A terminal's part is the index of its node. */
    public record Link(Terminal from, Terminal to) {}

    /** The same, with a port of the chip for some of its open ones, by their nodes. */
    public Schematic withPorts(Map<Integer, Integer> ports) {
        List<Node> pinned = new ArrayList<>(nodes);
        ports.forEach((node, port) -> {
            OpenPort open = (OpenPort) nodes.get(node);
            pinned.set(node, new OpenPort(open.name, open.lasers, open.detectors, port));
        });
        return new Schematic(List.copyOf(pinned), links, spans, partNames);
    }

    public Span spanOfNode(int node) {
        return spans.get(node);
    }

    public Span spanOfLink(int link) {
        return spans.get(nodes.size() + link);
    }
}
