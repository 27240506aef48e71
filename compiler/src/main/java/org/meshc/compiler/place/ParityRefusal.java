package org.meshc.compiler.place;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import org.meshc.compiler.place.assign.Fabric;
import org.meshc.compiler.place.assign.PortParity;
import org.meshc.compiler.place.assign.Search;
import org.meshc.compiler.place.floorplan.Lattice;
import org.meshc.compiler.place.floorplan.Slot;
import org.meshc.compiler.place.graph.Embedding;
import org.meshc.compiler.place.graph.MixerGraph;
import org.meshc.compiler.place.graph.Outlet;
import org.meshc.compiler.value.CompileError;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.text.Wording;

/** The error for named ports whose paths have the wrong parity, with ports at which the circuit was really placed. */
record ParityRefusal(Lattice lattice, Fabric fabric, MixerGraph graph, PortParity.Conflict conflict) {
    CompileError explain(Span span, Predicate<Embedding> canTrim) {
        PortParity.Way odd = conflict.odd().get(0);
        PortParity.Way usual = conflict.rest().stream()
                .filter(way -> way.source() == odd.source() || way.sink() == odd.sink())
                .findFirst()
                .orElse(conflict.rest().get(0));
        double written = odd.written() - usual.written();

        List<Integer> moved = culprits();
        return new CompileError(
                odd.network() == usual.network() ? PlacementCode.WRONG_PARITY : PlacementCode.NO_ROUTE,
                span,
                odd.network() != usual.network()
                        ? "no port of this chip has both a path " + describe(odd) + " and one " + describe(usual)
                        : "the path " + describe(odd) + " must be " + difference(written) + " the path "
                                + describe(usual) + ", but " + obstacle(odd, usual),
                substitutes(moved, canTrim)
                        .map(found -> "it fits with "
                                + Wording.listed(moved.stream()
                                        .map(end -> place(found.slots()[end]) + " in place of " + named(end))
                                        .toList()))
                        .orElse("declare the ports with `port` to let the compiler choose them"));
    }

    private String obstacle(PortParity.Way odd, PortParity.Way usual) {
        double period = fabric.period();
        double offered = odd.offered() - usual.offered();
        if (period == 0) {
            return "on this chip it is always " + difference(offered) + " that";
        }
        boolean named = graph.outlet(odd.source()).slot() >= 0
                && graph.outlet(odd.sink()).slot() >= 0;
        if (period == 2 && fabric.countsCells() && named) {
            return "their parity forbids that: on this chip the first is always an " + parity(odd)
                    + " number of cells, and the second an " + parity(usual) + " number";
        }
        double below = offered + period * Math.floor((odd.written() - usual.written() - offered) / period);
        return "their parity forbids that: on this chip their difference moves in steps of " + Refusals.cells(period)
                + ", so the first can be " + difference(below) + " the second, or " + difference(below + period)
                + " it";
    }

    private static String parity(PortParity.Way way) {
        return Math.round(way.offered()) % 2 == 0 ? "even" : "odd";
    }

    /** The ends that only the disagreeing paths have. */
    private List<Integer> culprits() {
        List<ToIntFunction<PortParity.Way>> sides = List.of(PortParity.Way::sink, PortParity.Way::source);
        return conflict.odd().stream()
                .flatMap(way -> sides.stream()
                        .filter(side -> conflict.rest().stream()
                                .noneMatch(other -> side.applyAsInt(other) == side.applyAsInt(way)))
                        .map(side -> side.applyAsInt(way))
                        .filter(end -> lattice.portAt(graph.outlet(end).slot()) >= 0)
                        .limit(1))
                .distinct()
                .toList();
    }

    /** A placement in which the search chose the ports of these ends. */
    private Optional<Embedding> substitutes(List<Integer> ends, Predicate<Embedding> canTrim) {
        List<Outlet> outlets = new ArrayList<>(graph.outlets());
        for (int end : ends) {
            Outlet named = graph.outlet(end);
            outlets.set(
                    end - graph.firstOutlet(),
                    new Outlet(Outlet.ANY_PORT, named.bus(), named.sign(), named.isSource()));
        }
        return Optional.of(new MixerGraph(graph.mixers(), outlets, graph.joints(), graph.extents()))
                .filter(freed -> PortParity.find(freed, fabric).isEmpty())
                .map(freed -> Search.run(fabric, freed, canTrim))
                .filter(Search.Outcome::isPlaced)
                .map(Search.Outcome::furthest);
    }

    private static String difference(double cells) {
        return Math.abs(cells) < 1e-6
                ? "as long as"
                : Refusals.cells(Math.abs(cells)) + (cells > 0 ? " longer than" : " shorter than");
    }

    private String describe(PortParity.Way way) {
        return ((graph.outlet(way.source()).slot() < 0 ? "" : "from " + named(way.source()))
                        + (graph.outlet(way.sink()).slot() < 0 ? "" : " to " + named(way.sink())))
                .strip();
    }

    private String named(int end) {
        return place(graph.outlet(end).slot());
    }

    private String place(int slot) {
        return lattice.portAt(slot) >= 0 ? "port " + lattice.portAt(slot) : "cell " + Slot.partOf(slot);
    }
}
