package org.meshc.compiler.place;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.compiler.design.Chain;
import org.meshc.compiler.design.Schematic;
import org.meshc.compiler.design.Stage;
import org.meshc.compiler.place.graph.DisjointSets;
import org.meshc.grammar.source.Located;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.circuit.model.Terminal;

/** A connected component of a schematic: nodes, and the links that join them, by their indices. */
record Subcircuit(Schematic schematic, List<Integer> nodes, List<Integer> links) {
    /** In the order of the text. */
    static List<Subcircuit> all(Schematic schematic) {
        DisjointSets sets = new DisjointSets(schematic.nodes().size());
        schematic
                .links()
                .forEach(link -> sets.union(link.from().part(), link.to().part()));
        Map<Integer, Subcircuit> all = new TreeMap<>();
        IntFunction<Subcircuit> of = node -> all.computeIfAbsent(
                sets.find(node), first -> new Subcircuit(schematic, new ArrayList<>(), new ArrayList<>()));
        IntStream.range(0, schematic.nodes().size())
                .forEach(node -> of.apply(node).nodes.add(node));
        for (int link = 0; link < schematic.links().size(); link++) {
            of.apply(schematic.links().get(link).from().part()).links.add(link);
        }
        return all.values().stream()
                .sorted(Comparator.comparingInt(each -> each.span().start()))
                .toList();
    }

    /** Its first part or stage, or else its first link. */
    Span span() {
        return nodes.stream()
                .filter(node -> node(node) instanceof Schematic.Written || node(node) instanceof Schematic.Staged)
                .map(schematic::spanOfNode)
                .min(Comparator.comparingInt(Span::start))
                .orElse(links.isEmpty() ? schematic.spanOfNode(nodes.get(0)) : schematic.spanOfLink(links.get(0)));
    }

    Schematic.Node node(int index) {
        return schematic.nodes().get(index);
    }

    <T> Stream<T> nodes(Class<T> type) {
        return nodes.stream().map(this::node).filter(type::isInstance).map(type::cast);
    }

    boolean has(Class<? extends Schematic.Node> type) {
        return nodes(type).findAny().isPresent();
    }

    Stream<Stage> stages() {
        return nodes(Schematic.Staged.class).map(Schematic.Staged::stage);
    }

    /** Whether it holds nothing but ports and stages that only carry light from one to another. */
    boolean isCarrier() {
        return !has(Schematic.Written.class)
                && stages().noneMatch(stage -> stage instanceof Stage.Unitary || stage instanceof Stage.Linear);
    }

    /** Whether it is a declared port that this state of a device joins to nothing. */
    boolean isUnusedPort() {
        return links.isEmpty() && has(Schematic.OpenPort.class);
    }

    /** Its parts, their lengths and their links, without the couplings and phases that a state gives them. */
    List<Object> netlist() {
        Stream<Object> parts = nodes.stream().map(this::node).map(node -> {
            if (node instanceof Schematic.Written written) {
                return List.of(written.part().name(), written.part().guide().length());
            }
            if (node instanceof Schematic.Staged staged) {
                return staged.stage() instanceof Stage.Delays || staged.stage() instanceof Stage.Route
                        ? staged
                        : List.of(staged.name(), staged.inputs());
            }
            return node instanceof Schematic.OpenPort open ? open.name() : node;
        });
        Stream<Terminal> ends =
                links.stream().map(schematic.links()::get).flatMap(link -> Stream.of(link.from(), link.to()));
        return Stream.concat(parts, ends.map(end -> end.on(nodes.indexOf(end.part()))))
                .toList();
    }

    boolean isPipeline() {
        return stages().anyMatch(stage -> stage instanceof Stage.Encoder || stage instanceof Stage.RandomRegion);
    }

    /** A chain's ports in the order of its buses, and any other subcircuit's nodes as they were declared. */
    List<Integer> portOrder() {
        return asChain()
                .map(chain -> Stream.concat(chain.sources().stream(), chain.sinks().stream())
                        .toList())
                .orElse(nodes);
    }

    /** It as a chain, if it is one. Routes of least loss are left out, since every stage is reached by one anyway. */
    Optional<Chain> asChain() {
        if (has(Schematic.Written.class) || has(Schematic.PinnedCell.class)) {
            return Optional.empty();
        }
        Map<Terminal, Terminal> mates = new HashMap<>();
        links.stream().map(schematic.links()::get).forEach(link -> {
            mates.put(link.from(), link.to());
            mates.put(link.to(), link.from());
        });
        Optional<Integer> first = nodes.stream()
                .filter(node -> node(node) instanceof Schematic.Staged)
                .filter(node -> isPort(Objects.requireNonNull(mates.get(Terminal.in(node, 0)))))
                .findFirst();
        if (first.isEmpty()) {
            Schematic.Link only = nodes.size() == 2 ? schematic.links().get(links.get(0)) : null;
            return only == null ? Optional.empty() : chain(List.of(only.from()), List.of(), List.of(only.to()));
        }
        List<Located<Stage>> stages = new ArrayList<>();
        for (int node = first.get(); stages.size() < nodes.size(); ) {
            stages.add(new Located<>(((Schematic.Staged) node(node)).stage(), schematic.spanOfNode(node)));
            List<Terminal> fed = bus(node, true).map(mates::get).toList();
            node = fed.get(0).part();
            if (isPort(fed.get(0))) {
                return chain(bus(first.get(), false).map(mates::get).toList(), stages, fed);
            }
            if (!fed.equals(bus(node, false).toList())) {
                break;
            }
        }
        return Optional.empty();
    }

    private Stream<Terminal> bus(int node, boolean outputs) {
        Schematic.Staged staged = (Schematic.Staged) node(node);
        return IntStream.range(0, outputs ? staged.stage().outputs() : staged.inputs())
                .mapToObj(index -> new Terminal(node, outputs, index));
    }

    private boolean isPort(Terminal terminal) {
        return node(terminal.part()) instanceof Schematic.NamedPort
                || node(terminal.part()) instanceof Schematic.OpenPort;
    }

    /** The ports at each end must be all named or all open. */
    private Optional<Chain> chain(List<Terminal> sources, List<Located<Stage>> stages, List<Terminal> sinks) {
        for (List<Terminal> bus : List.of(sources, sinks)) {
            if (!bus.stream().allMatch(this::isPort)
                    || (!named(bus).isEmpty() && named(bus).size() < bus.size())) {
                return Optional.empty();
            }
        }
        List<Located<Stage>> proper = stages.stream()
                .filter(stage -> !stage.value().equals(Stage.Route.SHORTEST))
                .toList();
        return Optional.of(new Chain(
                named(sources),
                proper.isEmpty() ? List.of(new Located<>(Stage.Route.SHORTEST, span())) : proper,
                named(sinks),
                sources.stream().map(Terminal::part).toList(),
                sinks.stream().map(Terminal::part).toList()));
    }

    private List<Integer> named(List<Terminal> bus) {
        return bus.stream()
                .flatMap(end -> node(end.part()).knownPort().stream().boxed())
                .toList();
    }
}
