package org.meshc.compiler.place.route;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;

/**
 * Finds the routes of least total loss that share no link, by conflict-based search: where two want one link, one of
 * them must do without it, and both cases are followed, cheapest first. The work can grow exponentially, so it is
 * bounded.
 */
record ConflictSearch(RouteSearch search) {
    private static final int MAX_BRANCHINGS = 5_000;
    private static final long MAX_STEPS = 3_000_000;
    private static final double ROUNDING_DB = 1e-9;

    /** A link that a net must do without. */
    private record Constraint(int net, int link) {}

    private record ConstraintNode(List<NetRoute> routes, List<Constraint> constraints, double lossDb) {}

    /** Routes with less loss than those known, or else those known. It starts from the route that each net has alone. */
    Optional<List<NetRoute>> improve(List<NetRoute> alone, Optional<List<NetRoute>> known) {
        double bound = known.map(ConflictSearch::lossDb).orElse(Double.POSITIVE_INFINITY) - ROUNDING_DB;
        long limit = search.steps + MAX_STEPS;
        Comparator<ConstraintNode> byLoss = Comparator.comparingDouble(ConstraintNode::lossDb);
        Queue<ConstraintNode> nodes = new PriorityQueue<>(byLoss.thenComparingInt(node -> -node.constraints.size()));
        nodes.add(new ConstraintNode(alone, List.of(), lossDb(alone)));
        for (int count = 0; count < MAX_BRANCHINGS && search.steps < limit && !nodes.isEmpty(); count++) {
            ConstraintNode best = nodes.remove();
            if (best.lossDb >= bound) {
                break;
            }
            Conflict conflict = Conflict.among(best.routes).orElse(null);
            if (conflict == null) {
                return Optional.of(best.routes);
            }
            addChild(best, new Constraint(conflict.first(), conflict.link()), nodes);
            addChild(best, new Constraint(conflict.second(), conflict.link()), nodes);
        }
        return known;
    }

    private void addChild(ConstraintNode parent, Constraint added, Queue<ConstraintNode> nodes) {
        List<Constraint> constraints = new ArrayList<>(parent.constraints);
        constraints.add(added);
        BitSet closed = new BitSet();
        constraints.stream().filter(each -> each.net == added.net).forEach(each -> search.close(closed, each.link));
        List<NetRoute> routes = new ArrayList<>(parent.routes);
        search.reroute(routes.get(added.net), closed, RouteSearch.NO_TOLLS).ifPresent(route -> {
            routes.set(added.net, route);
            nodes.add(new ConstraintNode(routes, constraints, lossDb(routes)));
        });
    }

    private static double lossDb(List<NetRoute> routes) {
        return routes.stream().mapToDouble(NetRoute::lossDb).sum();
    }
}
