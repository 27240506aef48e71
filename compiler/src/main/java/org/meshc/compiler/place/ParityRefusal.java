package org.meshc.compiler.place;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.meshc.compiler.place.assign.PlacementSearch;
import org.meshc.compiler.place.assign.PortParity;
import org.meshc.compiler.place.floorplan.Fabric;
import org.meshc.compiler.place.floorplan.Periodicity;
import org.meshc.compiler.place.graph.MixerGraph;
import org.meshc.compiler.place.graph.Outlet;
import org.meshc.compiler.value.CompileError;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.text.Wording;

/** The error for named ports whose paths have the wrong parity, with ports at which the circuit was really placed. */
record ParityRefusal(Fabric fabric, Periodicity periodicity, MixerGraph graph, PortParity.ParityConflict conflict) {
    CompileError explain(Span span) {
        PortParity.Way odd = conflict.odd().get(0);
        PortParity.Way usual = conflict.rest().stream()
                .filter(way -> way.source() == odd.source() || way.sink() == odd.sink())
                .findFirst()
                .orElse(conflict.rest().get(0));
        if (odd.network() != usual.network()) {
            String message = "no port of this chip has both a path " + describe(odd) + " and one " + describe(usual);
            return PlacementCode.NO_ROUTE.error(span, message, help());
        }
        String message = "the path " + describe(odd) + " must be " + difference(odd.written() - usual.written())
                + " the path " + describe(usual) + ", but " + obstacle(odd, usual);
        return PlacementCode.WRONG_PARITY.error(span, message, help());
    }

    private String obstacle(PortParity.Way odd, PortParity.Way usual) {
        double period = periodicity.period;
        double offered = odd.offered() - usual.offered();
        if (period == 0) {
            return "on this chip it is always " + difference(offered) + " that";
        }
        if (period == 2 && fabric.countsCells() && slot(odd.source()) >= 0 && slot(odd.sink()) >= 0) {
            return "the lattice's parity prevents that: on this chip the first is always an " + parity(odd)
                    + " number of cells, and the second an " + parity(usual) + " number";
        }
        double below = offered + period * Math.floor((odd.written() - usual.written() - offered) / period);
        return "the lattice's parity prevents that: on this chip their difference moves in steps of "
                + CapacityChecks.cells(period) + ", so the first can be " + difference(below) + " the second, or "
                + difference(below + period) + " it";
    }

    private static String parity(PortParity.Way way) {
        return Math.round(way.offered()) % 2 == 0 ? "even" : "odd";
    }

    /** Lets the search choose the ports that only the disagreeing paths have. */
    private String help() {
        Set<Integer> moved = new LinkedHashSet<>();
        for (PortParity.Way way : conflict.odd()) {
            if (isOwnPort(way, PortParity.Way::sink)) {
                moved.add(way.sink());
            } else if (isOwnPort(way, PortParity.Way::source)) {
                moved.add(way.source());
            }
        }
        List<Outlet> outlets = new ArrayList<>(graph.outlets);
        for (int end : moved) {
            Outlet named = graph.outlet(end);
            outlets.set(
                    end - graph.firstOutlet, new Outlet(Outlet.ANY_PORT, named.bus(), named.sign(), named.isSource()));
        }
        MixerGraph freed = new MixerGraph(graph.mixers, outlets, graph.joints, graph.extents);
        PlacementSearch.SearchResult result = !fabric.floorplan.hints.isTrial()
                        && PortParity.find(freed, fabric, periodicity).isEmpty()
                ? PlacementSearch.run(fabric, freed)
                : null;
        if (result == null || !result.isPlaced()) {
            return "declare the ports with `port` to let the compiler choose them";
        }
        int[] slots = result.furthest().slots();
        Stream<String> changes =
                moved.stream().map(end -> fabric.lattice.name(slots[end]) + " in place of " + name(end));
        return "it can be placed with " + Wording.listed(changes.toList());
    }

    private boolean isOwnPort(PortParity.Way way, ToIntFunction<PortParity.Way> side) {
        int end = side.applyAsInt(way);
        return fabric.lattice.portAt(slot(end)) >= 0
                && conflict.rest().stream().mapToInt(side).noneMatch(other -> other == end);
    }

    private static String difference(double cells) {
        return Math.abs(cells) < 1e-6
                ? "as long as"
                : CapacityChecks.cells(Math.abs(cells)) + (cells > 0 ? " longer than" : " shorter than");
    }

    private String describe(PortParity.Way way) {
        String from = slot(way.source()) < 0 ? "" : "from " + name(way.source());
        return (from + (slot(way.sink()) < 0 ? "" : " to " + name(way.sink()))).strip();
    }

    private int slot(int end) {
        return graph.outlet(end).slot();
    }

    private String name(int end) {
        return fabric.lattice.name(slot(end));
    }
}
