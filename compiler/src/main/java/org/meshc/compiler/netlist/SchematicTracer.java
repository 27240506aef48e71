package org.meshc.compiler.netlist;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.compiler.design.CellState;
import org.meshc.compiler.design.Chain;
import org.meshc.compiler.design.CircuitCode;
import org.meshc.compiler.design.Schematic;
import org.meshc.compiler.design.Stage;
import org.meshc.compiler.netlist.Face.End;
import org.meshc.compiler.value.CompileError;
import org.meshc.compiler.value.LanguageCode;
import org.meshc.grammar.source.Located;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.Role;
import org.meshc.runtime.circuit.model.Terminal;
import org.meshc.runtime.circuit.model.Wiring;

/** Follows the joints of a circuit on a chip, past its components' ports, and gives the placer its schematic. */
final class SchematicTracer {
    private static final CellState AT_REST = CellState.fixed(new Phases(0, 0));

    private final Netlist netlist;
    private final Wiring chip;
    private final List<Schematic.Node> nodes = new ArrayList<>();
    private final List<Span> spans = new ArrayList<>();
    private final Map<Face, Terminal> terminals = new LinkedHashMap<>();

    private SchematicTracer(Netlist netlist, Wiring chip) {
        this.netlist = netlist;
        this.chip = chip;
    }

    /** Takes the written parts' states out of the netlist's pins, which then hold the chip's alone. */
    static Schematic trace(Netlist netlist, Wiring chip) {
        SchematicTracer tracer = new SchematicTracer(netlist, chip);
        tracer.addParts();
        for (Netlist.Node<Stage> stage : netlist.stages) {
            Schematic.Node node = new Schematic.Staged(
                    stage.name(), stage.what(), stage.inputs().size());
            tracer.add(node, stage.span(), stage.inputs(), stage.outputs());
        }
        tracer.addPinnedCells();
        tracer.addPorts();
        return tracer.schematic();
    }

    private void add(Schematic.Node node, Span span, List<Face> inputs, List<Face> outputs) {
        for (int side = 0; side < inputs.size(); side++) {
            terminals.put(inputs.get(side), Terminal.in(nodes.size(), side));
        }
        for (int side = 0; side < outputs.size(); side++) {
            terminals.put(outputs.get(side), Terminal.out(nodes.size(), side));
        }
        nodes.add(node);
        spans.add(span);
    }

    private void addParts() {
        for (int index = 0; index < netlist.written.size(); index++) {
            Netlist.Node<Part> part = netlist.written.get(index);
            CellState state = netlist.pins.take(chip.parts().size() + index).orElse(AT_REST);
            if (state.role() == Role.ENCODER || state.role() == Role.REFERENCE) {
                String message = "a cell that the compiler places cannot be made an encoder";
                String help = "use the `encoder` stage, or set one of chip.cell and connect to its terminals";
                throw new CompileError(LanguageCode.MISPLACED, part.span(), message, help);
            }
            boolean free = netlist.unknowns.isPlacedFree(part.name());
            Guide unrounded = netlist.unrounded.get(index);
            Schematic.Node node = new Schematic.Written(part.what(), unrounded, state, free);
            add(node, part.span(), part.inputs(), part.outputs());
        }
    }

    private void addPinnedCells() {
        Set<Integer> cells = netlist.cellFaces.entrySet().stream()
                .filter(face -> face.getValue().far().isPresent())
                .map(face -> face.getKey().part())
                .collect(Collectors.toCollection(TreeSet::new));
        for (int cell : cells) {
            List<Face> faces = IntStream.range(0, 4)
                    .mapToObj(at -> netlist.cellFace(new Terminal(cell, at >= 2, at % 2)))
                    .toList();
            Span span = faces.stream()
                    .flatMap(face -> Stream.ofNullable(face.joinedAt))
                    .findFirst()
                    .orElseThrow();
            if (!netlist.pins.has(cell)) {
                String message = "cell " + cell + " is not set, so a connection cannot end at it";
                String help = "give it a state, as in `set chip.cell[" + cell + "] = tunable(0.5)`";
                throw new CompileError(CircuitCode.NOT_CONNECTED, span, message, help);
            }
            add(new Schematic.PinnedCell(cell), span, faces.subList(0, 2), faces.subList(2, 4));
        }
    }

    private void addPorts() {
        for (int index = 0; index < netlist.ports.size(); index++) {
            Netlist.Port port = netlist.ports.get(index);
            if (port.inner().far().isPresent() || (netlist.isState && index >= chip.ports())) {
                Schematic.Node node = index < chip.ports()
                        ? new Schematic.NamedPort(index)
                        : open(port.name(), port.inner().outer().far());
                add(node, port.span(), List.of(port.inner()), List.of());
            } else if (index >= chip.ports()) {
                String message = "nothing inside the circuit is connected to `" + port.name() + "`";
                throw new CompileError(CircuitCode.NOT_CONNECTED, port.span(), message, "connect it with ->");
            }
        }
        for (Netlist.Instrument instrument : netlist.instruments()) {
            if (instrument.face().farPort().isEmpty()) {
                add(open("", Optional.of(instrument.face())), instrument.span(), List.of(instrument.face()), List.of());
            }
        }
    }

    private static Schematic.OpenPort open(String name, Optional<Face> outside) {
        return outside.isPresent() && outside.get().end instanceof End.Instrument instrument
                ? new Schematic.OpenPort(name, outside.get().lines(), instrument.detectors(), Chain.UNPLACED)
                : new Schematic.OpenPort(name, List.of(), List.of(), Chain.UNPLACED);
    }

    private Schematic schematic() {
        List<Located<Schematic.Link>> links = new ArrayList<>();
        Set<Face> linked = new HashSet<>();
        terminals
                .keySet()
                .forEach(face -> face.far().filter(terminals::containsKey).ifPresent(far -> {
                    if (linked.add(face) && linked.add(far)) {
                        links.add(far.leads && !face.leads ? link(far, face) : link(face, far));
                    }
                }));
        links.sort(Comparator.comparingInt(link -> link.span().start()));
        return new Schematic(
                List.copyOf(nodes),
                links.stream().map(Located::value).toList(),
                Stream.concat(spans.stream(), links.stream().map(Located::span)).toList(),
                netlist.pins.partNames());
    }

    private Located<Schematic.Link> link(Face start, Face end) {
        Span from = Objects.requireNonNull(start.joinedAt);
        Span to = Objects.requireNonNull(end.joinedAt);
        Schematic.Link link = new Schematic.Link(
                Objects.requireNonNull(terminals.get(start)), Objects.requireNonNull(terminals.get(end)));
        boolean oneLine = from.source().equals(to.source()) && from.line() == to.line() && from.start() < to.end();
        return new Located<>(link, oneLine ? from.through(to) : from);
    }
}
