package org.meshc.compiler.design;

import java.util.List;
import java.util.Map;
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
    public sealed interface Node {}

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
    public record NamedPort(int port) implements Node {}

    /**
     * A port that the placer is to choose, with the instruments that wait for it.
     *
     * @param name that of a declared port; empty for a laser's or a detector's own
     */
    public record OpenPort(String name, List<Laser> lasers, List<Detector> detectors) implements Node {}

    /** Its ends as they stand on either side of the arrow. A terminal's part is the index of its node. */
    public record Link(Terminal from, Terminal to) {}

    public Span spanOfNode(int node) {
        return spans.get(node);
    }

    public Span spanOfLink(int link) {
        return spans.get(nodes.size() + link);
    }
}
