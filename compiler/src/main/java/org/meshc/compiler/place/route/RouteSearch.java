package org.meshc.compiler.place.route;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.IntPredicate;
import org.meshc.compiler.place.floorplan.Slot;
import org.meshc.runtime.math.ShortestPaths;

/**
 * Finds the cheapest path that light can follow.
 *
 * <p>Dijkstra's algorithm runs over the terminals by which light leaves a part, so no path turns back inside a cell.
 * Its answer may still go out along a link, round a loop and back along the same link, which no setting of the cells
 * allows. A real path does without one of those two directions, so the search branches on which, best first.
 */
final class RouteSearch {
    /** Past this many branchings the search follows only its best branch. */
    private static final int EXACT_BRANCHINGS = 2_000;

    /** A hop with which a path may begin, and the cost of getting through it. */
    record Start(Hop hop, double cost) {}

    private record Branch(List<Hop> path, double cost, List<Integer> bannedExits) {}

    private final RoutingGraph graph;
    private final ShortestPaths paths;

    /** The entry by which each exit was last reached. */
    private final int[] entries;

    RouteSearch(RoutingGraph graph) {
        this.graph = graph;
        this.paths = new ShortestPaths(graph.lattice.slots());
        this.entries = new int[graph.lattice.slots()];
    }

    Optional<List<Hop>> cheapest(Hop start, IntPredicate isLastExit) {
        return cheapest(List.of(new Start(start, 0)), isLastExit);
    }

    /** The cheapest path, tolls included, that begins with one of the starts and uses no link twice. */
    Optional<List<Hop>> cheapest(List<Start> starts, IntPredicate isLastExit) {
        Queue<Branch> branches = new PriorityQueue<>(Comparator.comparingDouble(Branch::cost));
        relaxed(starts, isLastExit, List.of()).ifPresent(branches::add);
        for (int branchings = 0; !branches.isEmpty(); branchings++) {
            Branch best = branches.remove();
            OptionalInt retraced = retracedExit(best.path());
            if (retraced.isEmpty()) {
                return Optional.of(best.path());
            }
            if (branchings > EXACT_BRANCHINGS) {
                branches.clear();
            }
            for (int exit : List.of(retraced.getAsInt(), graph.lattice.mate(retraced.getAsInt()))) {
                List<Integer> banned = new ArrayList<>(best.bannedExits());
                banned.add(exit);
                relaxed(starts, isLastExit, banned).ifPresent(branches::add);
            }
        }
        return Optional.empty();
    }

    private OptionalInt retracedExit(List<Hop> path) {
        BitSet links = new BitSet();
        for (Hop hop : path) {
            if (links.get(graph.link(hop.exit()))) {
                return OptionalInt.of(hop.exit());
            }
            links.set(graph.link(hop.exit()));
        }
        return OptionalInt.empty();
    }

    private Optional<Branch> relaxed(List<Start> starts, IntPredicate isLastExit, List<Integer> banned) {
        banned.forEach(exit -> graph.closeOneWay(exit, 1));
        int last = spread(starts, isLastExit);
        banned.forEach(exit -> graph.closeOneWay(exit, -1));
        if (last == ShortestPaths.NONE) {
            return Optional.empty();
        }
        List<Hop> path = paths.pathTo(last).stream()
                .map(exit -> new Hop(entries[exit], exit))
                .toList();
        return Optional.of(new Branch(path, paths.cost(last), banned));
    }

    /** Returns the last exit, if it is reached. */
    private int spread(List<Start> starts, IntPredicate isLastExit) {
        paths.clear();
        for (Start start : starts) {
            offer(ShortestPaths.NONE, start.hop().entry(), start.hop().exit(), start.cost());
        }
        return paths.search(isLastExit, exit -> {
            int entry = graph.lattice.mate(exit);
            for (int turn = Slot.BAR; turn <= Slot.CROSS; turn++) {
                offer(
                        exit,
                        entry,
                        entry ^ turn,
                        paths.cost(exit) + graph.cost(entry, entry ^ turn) + graph.toll(entry ^ turn));
            }
        });
    }

    private void offer(int from, int entry, int exit, double cost) {
        if (cost < paths.cost(exit) && graph.isPassable(entry, exit)) {
            entries[exit] = entry;
            paths.offer(from, exit, cost);
        }
    }
}
