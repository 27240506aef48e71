package org.meshc.compiler.netlist;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.meshc.compiler.design.Stage;
import org.meshc.compiler.netlist.Face.End;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.Terminal;

/** Turns the netlist of a chip declaration or a purpose-built circuit into hardware. */
final class Fabrication {
    private static final Comparator<Terminal> ORDER = Comparator.comparingInt(Terminal::part)
            .thenComparing(Terminal::isOut)
            .thenComparingInt(Terminal::side);

    private final Netlist netlist;

    /** The terminal behind each face that is not a part's own. */
    private final Map<Face, Terminal> terminals = new LinkedHashMap<>();

    Fabrication(Netlist netlist) {
        this.netlist = netlist;
    }

    /**
     * Builds the stages and the ports, in the order that numbers them, and makes every link. Gives each instrument's port: the
     * declared one that it is joined to, or else one of its own.
     */
    Map<Face, Integer> build() {
        for (Netlist.Node<Stage> node : netlist.stages) {
            StageBuilder.Ends ends = new StageBuilder(netlist, node).build();
            bind(node.inputs(), ends.inputs());
            bind(node.outputs(), ends.outputs());
        }
        netlist.ports.forEach(port -> addPort(port.inner(), port.name(), port.span()));
        Map<Face, Integer> instrumentPorts = new HashMap<>();
        int nextPort = netlist.ports.size();
        for (Netlist.Instrument instrument : netlist.instruments()) {
            Optional<Integer> declared = instrument.face().farPort();
            instrumentPorts.put(instrument.face(), declared.isPresent() ? declared.get() : nextPort++);
            if (declared.isEmpty()) {
                addPort(instrument.face(), instrument.name(), instrument.span());
            }
        }
        netlist.terminals.forEach(this::link);
        terminals.keySet().forEach(this::link);
        return instrumentPorts;
    }

    private void bind(List<Face> faces, List<Terminal> ends) {
        IntStream.range(0, ends.size()).forEach(index -> terminals.put(faces.get(index), ends.get(index)));
    }

    private void addPort(Face face, String name, Span span) {
        terminals.put(face, Terminal.in(netlist.hardware.add(Part.port(name), span), 0));
    }

    private void link(Face face) {
        Terminal near = terminalOf(face);
        face.far()
                .map(this::terminalOf)
                .filter(far -> ORDER.compare(near, far) < 0)
                .ifPresent(far -> netlist.hardware.wiring.link(near, far));
    }

    private Terminal terminalOf(Face face) {
        return face.end instanceof End.OfPart part ? part.terminal() : Objects.requireNonNull(terminals.get(face));
    }
}
