package org.meshc.compiler.place.route;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Negotiated congestion (McMurchie and Ebeling's PathFinder). Nets may share a link at a toll, which rises each round
 * and stays high where they have clashed before, until the net with the best alternative gives way.
 */
final class NegotiatedCongestion {

    private static final long STEPS = 40_000_000;
    private static final double FIRST_PRESSURE = 0.3;
    private static final double PRESSURE_GROWTH = 1.15;
    private static final double MAX_PRESSURE = 8;
    private static final double HISTORY_PER_CLASH = 0.3;

    private final RoutingGraph graph;
    private final RouteSearch search;
    private final List<NetPlan> plans;
    private final int[] users;
    private final double[] history;
    private double pressure = FIRST_PRESSURE;

    /** Starts from the plan that each net would have alone. */
    NegotiatedCongestion(RoutingGraph graph, RouteSearch search, List<NetPlan> alone) {
        this.graph = graph;
        this.search = search;
        this.plans = new ArrayList<>(alone);
        this.users = new int[graph.lattice.slots()];
        this.history = new double[users.length];
        plans.forEach(plan -> use(plan, 1));
    }

    /** Plans that share no link, if the nets come to agree. Leaves the roads without tolls. */
    Optional<List<NetPlan>> settle(int rounds) {
        long limit = graph.steps() + STEPS;
        for (int round = 0; round < rounds && graph.steps() < limit && clashes().length > 0; round++) {
            for (int link : clashes()) {
                history[link] += HISTORY_PER_CLASH;
            }
            pressure = Math.min(MAX_PRESSURE, pressure * PRESSURE_GROWTH);
            plans.forEach(plan -> use(plan, 0));
            for (int net = 0; net < plans.size() && graph.steps() < limit; net++) {
                replan(net);
            }
        }
        IntStream.range(0, users.length).forEach(link -> graph.setToll(link, 0));
        return clashes().length == 0 ? Optional.of(plans) : Optional.empty();
    }

    private void replan(int net) {
        NetPlan old = plans.get(net);
        use(old, -1);
        plans.set(net, NetPlan.cheapest(old.net(), graph, search).orElse(old));
        use(plans.get(net), 1);
    }

    private int[] clashes() {
        return plans.stream()
                .flatMapToInt(plan -> Arrays.stream(plan.links()))
                .filter(link -> users[link] > 1)
                .distinct()
                .toArray();
    }

    private void use(NetPlan plan, int change) {
        for (int link : plan.links()) {
            users[link] += change;
            graph.setToll(link, graph.cellCost * ((1 + history[link]) * (1 + pressure * users[link]) - 1));
        }
    }
}
