package org.meshc.compiler.place.route;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.meshc.compiler.place.floorplan.Fabric;
import org.meshc.compiler.place.floorplan.SearchHints;
import org.meshc.compiler.place.floorplan.Slot;

/** Lays nets on a chip so that no two share a link. Negotiation finds routes, and conflict-based search improves them. */
public final class Router {
    /**
     * A route for each net. They share no link unless the nets do not fit together.
     *
     * @param leftOut nets without which the others do fit
     */
    public record Routing(List<NetRoute> routes, List<Integer> leftOut) {}

    private static final long LISTING_STEPS = 20_000_000;
    private static final long NEGOTIATION_STEPS = 40_000_000;
    private static final double HISTORY_PER_CONFLICT = 0.3;
    private static final int ROUNDS = 2_000;

    /** For the negotiations that only find out which nets a message should name. */
    private static final int DIAGNOSIS_ROUNDS = 200;

    private final Fabric fabric;
    private final RouteSearch search;

    public Router(Fabric fabric) {
        this.fabric = fabric;
        search = new RouteSearch(fabric);
    }

    /** The route that a net would have if it were alone. */
    public Optional<NetRoute> alone(int source, int sink) {
        return search.between(source, sink, new BitSet(), RouteSearch.NO_TOLLS);
    }

    /** The usable ports to which a route from this one can be laid. */
    public List<Integer> reachable(int source) {
        long limit = search.steps + LISTING_STEPS;
        Set<Integer> unusable = fabric.floorplan.chip().unusablePorts();
        return IntStream.range(0, fabric.lattice.ports())
                .takeWhile(port -> search.steps < limit)
                .filter(port -> port != source
                        && !unusable.contains(port)
                        && alone(source, port).isPresent())
                .boxed()
                .toList();
    }

    /** The closed walk of least loss that enters a cell here, unless that passes a part which splits. */
    public Optional<int[]> ringThrough(int entry) {
        IntStream exits =
                IntStream.of(entry ^ Slot.BAR, entry ^ Slot.CROSS).filter(exit -> fabric.allows(entry, entry ^ exit));
        return search.cheapest(exits.toArray(), entry, new BitSet(), RouteSearch.NO_TOLLS)
                .filter(ring -> Arrays.stream(ring).noneMatch(exit -> fabric.leaks[Slot.partOf(exit)]));
    }

    /** Takes the route that each net has {@link #alone}. */
    public Routing together(List<NetRoute> alone) {
        SearchHints hints = fabric.floorplan.hints;
        Optional<List<NetRoute>> routes = Conflict.among(alone).isEmpty() ? Optional.of(alone) : Optional.empty();
        if (routes.isEmpty() && MaximumFlow.carries(fabric, alone)) {
            Optional<List<NetRoute>> agreed = negotiate(alone, (int) hints.scaled(ROUNDS));
            routes = hints.isTrial() ? agreed : new ConflictSearch(search).improve(alone, agreed);
        }
        return routes.map(found -> new Routing(found, List.of()))
                .orElseGet(() -> hints.isTrial() ? new Routing(alone, List.of()) : diagnose(alone));
    }

    /** Starts from the route that each net has alone. A link's cost beyond 1 is a toll, in units of a cell's mean loss. */
    private Optional<List<NetRoute>> negotiate(List<NetRoute> alone, int rounds) {
        NegotiatedCongestion.Schedule schedule =
                new NegotiatedCongestion.Schedule(rounds + 1, rounds + 1, 1, 0.3, 1.15);
        NegotiatedCongestion congestion =
                new NegotiatedCongestion(fabric, schedule, users -> HISTORY_PER_CONFLICT / users);
        double unit = RouteSearch.TIE_BREAK_DB + fabric.lattice.meanCellLossDb();
        IntToDoubleFunction tolls = link -> unit * (congestion.cost(link) - 1);
        long limit = search.steps + NEGOTIATION_STEPS;
        List<NetRoute> routes = new ArrayList<>(alone);
        boolean agreed =
                congestion.negotiate(alone.stream().map(NetRoute::links).toArray(int[][]::new), net -> {
                    if (search.steps < limit) {
                        search.reroute(alone.get(net), new BitSet(), tolls).ifPresent(route -> routes.set(net, route));
                    }
                    return routes.get(net).links();
                });
        return agreed ? Optional.of(routes) : Optional.empty();
    }

    /** Keeps the first nets that can agree, and lays the others in turn. One that finds no room keeps its lone route. */
    private Routing diagnose(List<NetRoute> alone) {
        List<NetRoute> routes = new ArrayList<>(longestAgreeingPrefix(alone));
        List<Integer> leftOut = new ArrayList<>();
        BitSet closed = new BitSet();
        routes.forEach(route -> search.close(closed, route.links()));
        for (NetRoute lone : alone.subList(routes.size(), alone.size())) {
            Optional<NetRoute> route = search.reroute(lone, closed, RouteSearch.NO_TOLLS);
            route.ifPresentOrElse(found -> search.close(closed, found.links()), () -> leftOut.add(routes.size()));
            routes.add(route.orElse(lone));
        }
        return new Routing(routes, leftOut);
    }

    /** Routes for as many of the first nets as negotiation settles, found by bisection. All together are known to fail. */
    private List<NetRoute> longestAgreeingPrefix(List<NetRoute> alone) {
        List<NetRoute> agreed = alone.subList(0, 1);
        for (int failing = alone.size(); failing > agreed.size() + 1; ) {
            int count = (agreed.size() + failing) / 2;
            Optional<List<NetRoute>> routes = negotiate(alone.subList(0, count), DIAGNOSIS_ROUNDS);
            agreed = routes.orElse(agreed);
            failing = routes.isPresent() ? failing : count;
        }
        return agreed;
    }
}
