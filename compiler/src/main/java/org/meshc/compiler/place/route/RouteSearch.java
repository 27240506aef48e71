package org.meshc.compiler.place.route;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.meshc.compiler.place.floorplan.Fabric;
import org.meshc.compiler.place.floorplan.Slot;
import org.meshc.runtime.math.ShortestPaths;

/**
 * Finds the path of least loss that light can follow. A path is a walk: the slots by which its light leaves each part.
 *
 * <p>Dijkstra's algorithm runs over those slots, so no path turns back inside a cell. Its answer may still go out along a
 * link, round a loop and back along the same link, which no setting of the cells allows. A real path does without one
 * of those two directions, so the search branches on which, best first.
 */
final class RouteSearch {
    /** Added for each part, so that of two equally lossy paths the shorter wins. */
    static final double TIE_BREAK_DB = 1e-7;

    /** Added for each cell that was otherwise in the state before. It is too little to pay for a longer path. */
    private static final double MOVE_DB = TIE_BREAK_DB / 1_000;

    static final IntToDoubleFunction NO_TOLLS = link -> 0;

    /** Past this many branchings the search follows only its best branch. */
    private static final int EXACT_BRANCHINGS = 2_000;

    private record Relaxation(int[] walk, double cost, BitSet closed) {}

    /** The work done so far, by which callers bound their searches. */
    long steps;

    private final Fabric fabric;
    private final ShortestPaths paths;

    /** For each part, the cost in dB of its bar and then of its cross paths. */
    private final double[] costs;

    RouteSearch(Fabric fabric) {
        this.fabric = fabric;
        paths = new ShortestPaths(fabric.outside);
        costs = new double[fabric.outside / 2];
        Arrays.setAll(costs, at -> fabric.lossDb(Slot.in(at / 2, 0), Slot.BAR + at % 2) + TIE_BREAK_DB);
        fabric.floorplan.hints.previous().ifPresent(previous -> {
            for (int cell = 0; cell < fabric.lattice.cells(); cell++) {
                costs[2 * cell + (previous.phases(cell).coupling() > 0.5 ? 0 : 1)] += MOVE_DB;
            }
        });
    }

    /** Adds both directions of some links to a set of closed exits. */
    void close(BitSet closed, int... links) {
        Arrays.stream(links)
                .flatMap(link -> IntStream.of(link, fabric.mates[link]))
                .forEach(closed::set);
    }

    /** The cheapest route between two ports that takes none of these exits, with a toll in dB on each link. */
    Optional<NetRoute> between(int source, int sink, BitSet closed, IntToDoubleFunction tolls) {
        Optional<int[]> found =
                cheapest(new int[] {fabric.lattice.portSlot(source)}, fabric.lattice.portSlot(sink), closed, tolls);
        return found.map(walk -> new NetRoute(source, sink, walk, links(walk), cost(walk)));
    }

    Optional<NetRoute> reroute(NetRoute route, BitSet closed, IntToDoubleFunction tolls) {
        return between(route.source(), route.sink(), closed, tolls);
    }

    /** The cheapest walk that begins with one of these exits, goes into the goal, and uses no link twice. */
    Optional<int[]> cheapest(int[] starts, int goal, BitSet closed, IntToDoubleFunction tolls) {
        Queue<Relaxation> branches = new PriorityQueue<>(Comparator.comparingDouble(Relaxation::cost));
        dijkstra(starts, goal, closed, tolls).ifPresent(branches::add);
        for (int branchings = 0; !branches.isEmpty(); branchings++) {
            Relaxation best = branches.remove();
            Set<Integer> links = new HashSet<>();
            OptionalInt retraced = Arrays.stream(best.walk)
                    .filter(exit -> !links.add(fabric.link(exit)))
                    .findFirst();
            if (retraced.isEmpty()) {
                return Optional.of(best.walk);
            }
            if (branchings > EXACT_BRANCHINGS) {
                branches.clear();
            }
            for (int exit : List.of(retraced.getAsInt(), fabric.mates[retraced.getAsInt()])) {
                BitSet more = (BitSet) best.closed().clone();
                more.set(exit);
                dijkstra(starts, goal, more, tolls).ifPresent(branches::add);
            }
        }
        return Optional.empty();
    }

    private Optional<Relaxation> dijkstra(int[] starts, int goal, BitSet closed, IntToDoubleFunction tolls) {
        paths.clear();
        Arrays.stream(starts).forEach(exit -> offer(ShortestPaths.NONE, exit, 0, closed));
        int last = paths.search(exit -> fabric.mates[exit] == goal, exit -> {
            for (int turn = Slot.BAR; turn <= Slot.CROSS; turn++) {
                int next = fabric.mates[exit] ^ turn;
                offer(exit, next, paths.cost(exit) + cost(exit, next) + tolls.applyAsDouble(fabric.link(next)), closed);
            }
        });
        if (last == ShortestPaths.NONE) {
            return Optional.empty();
        }
        int[] walk = paths.pathTo(last).stream().mapToInt(exit -> exit).toArray();
        return Optional.of(new Relaxation(walk, paths.cost(last), closed));
    }

    private void offer(int from, int exit, double cost, BitSet closed) {
        if (cost < paths.cost(exit)) {
            steps++;
            if (!closed.get(exit) && !fabric.held[exit] && fabric.mates[exit] != fabric.outside) {
                paths.offer(from, exit, cost);
            }
        }
    }

    /** The cost of passing the part between two exits. Infinite where light cannot go that way. */
    private double cost(int exit, int next) {
        return costs[2 * Slot.partOf(next) + ((fabric.mates[exit] ^ next) & 1)];
    }

    private double cost(int[] walk) {
        return IntStream.range(1, walk.length)
                .mapToDouble(hop -> cost(walk[hop - 1], walk[hop]))
                .sum();
    }

    /** All four count at a part that is set to split, since it would mix them. */
    private int[] links(int[] walk) {
        IntFunction<IntStream> cell = exit -> IntStream.range(0, Slot.PER_PART).map(turn -> exit ^ turn);
        IntStream slots = Arrays.stream(walk)
                .flatMap(exit -> fabric.leaks[Slot.partOf(exit)] ? cell.apply(exit) : IntStream.of(exit));
        return slots.map(fabric::link).distinct().toArray();
    }
}
