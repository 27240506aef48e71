package org.meshc.compiler.place.assign;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.meshc.compiler.place.floorplan.Fabric;
import org.meshc.compiler.place.floorplan.Slot;
import org.meshc.compiler.place.route.NegotiatedCongestion;

/**
 * Finds walks of exact lengths from several ends to their ports, by {@link NegotiatedCongestion}. Each walk is the
 * cheapest of its length, by dynamic programming over exits and hops. That cannot see a walk that meets itself, but the
 * negotiation removes such conflicts too.
 */
final class BusRouter {
    private static final NegotiatedCongestion.Schedule SCHEDULE = new NegotiatedCongestion.Schedule(60, 12, 4, 1, 1);
    private static final double HISTORY_PER_CONFLICT = 0.4;

    /** The cheapest way found to an exit in a number of hops. */
    private record State(int exit, double cost, @Nullable State previous) {}

    private final OccupancyGrid grid;
    private final Fabric fabric;
    private final WalkGoals goals;
    private final CycleLengths lengths;
    private final boolean hasEqualCells;

    /** For each exit, where its state is in the layer that is being built, if it has one there. */
    private final int[] positions;

    BusRouter(OccupancyGrid grid, WalkGoals goals, CycleLengths lengths) {
        this.grid = grid;
        this.goals = goals;
        this.lengths = lengths;
        fabric = grid.fabric;
        hasEqualCells = fabric.isRegular
                && fabric.parts().filter(fabric::isPassable).allMatch(part -> fabric.lengths[part] == 1);
        positions = new int[fabric.outside];
    }

    /** Whether an ear is several walks from placed ends to ports, whose first is on a cycle, on a chip of equal cells. */
    boolean canRoute(List<Move> ear, PartialPlacement partial) {
        Predicate<Move> isLead = move -> partial.isPlaced(move.start())
                && !grid.graph.isBranch(move.joint())
                && grid.graph.isOutlet(move.goal());
        return ear.size() > 2
                && ear.get(0).shift() != null
                && hasEqualCells
                && ear.stream().allMatch(isLead);
    }

    /**
     * A walk for each move, of which no two share a link, or null.
     *
     * @param size of the first walk, which decides the others'
     * @param maps for each move. The first holds its distances already, and the others are overwritten
     */
    int @Nullable [][] route(List<Move> ear, PartialPlacement partial, double size, IntFunction<DistanceMap> maps) {
        PartialPlacement retimed = new PartialPlacement(partial);
        lengths.retime(ear.get(0), Math.rint(size), retimed);
        int[] hops = new int[ear.size()];
        Arrays.setAll(hops, at -> (int) Math.rint(lengths.wanted(ear.get(at).joint(), retimed, 0)));
        for (int at = 1; at < hops.length; at++) {
            goals.setTargets(maps.apply(at), ear.get(at), hops[at], partial);
            maps.apply(at).spread(fabric.lengths, hops[at]);
        }
        if (Arrays.stream(hops).anyMatch(count -> count < 0)) {
            return null;
        }
        grid.steps += fabric.outside / 32;
        NegotiatedCongestion congestion = new NegotiatedCongestion(
                fabric, SCHEDULE, users -> HISTORY_PER_CONFLICT * (0.5 + grid.random.nextDouble()));
        int[][] walks = new int[hops.length][0];
        IntFunction<int[]> reroute = at -> {
            walks[at] = cheapest(ear.get(at), hops[at], maps.apply(at), partial, congestion);
            return Arrays.stream(walks[at]).map(fabric::link).toArray();
        };
        return congestion.negotiate(new int[hops.length][0], reroute) ? walks : null;
    }

    /** Empty if there is no walk of so many hops. */
    private int[] cheapest(
            Move move, int hops, DistanceMap distances, PartialPlacement partial, NegotiatedCongestion congestion) {
        List<State> layer = new ArrayList<>();
        for (int slot : partial.choices(move.start())) {
            offer(slot, null, layer, congestion);
        }
        for (int left = hops - 1; left >= 0; left--) {
            List<State> next = new ArrayList<>(2 * layer.size());
            for (State state : layer) {
                int entry = fabric.mates[state.exit];
                for (int turn = Slot.BAR; turn <= Slot.CROSS && !grid.isTaken(entry); turn++) {
                    if (grid.canTurn(entry, turn) && distances.from(entry ^ turn) <= left) {
                        offer(entry ^ turn, state, next, congestion);
                    }
                }
            }
            layer = next;
        }
        Stream<State> arrived = layer.stream().filter(state -> goals.isReached(move.goal(), state.exit, partial));
        State best = arrived.min(Comparator.comparingDouble(State::cost)).orElse(null);
        int[] walk = new int[best == null ? 0 : hops + 1];
        for (int hop = hops; best != null; best = best.previous) {
            walk[hop--] = best.exit;
        }
        return walk;
    }

    /** Keeps the cheapest way to an exit in a layer. */
    private void offer(int exit, @Nullable State previous, List<State> layer, NegotiatedCongestion congestion) {
        double cost = (previous == null ? 0 : previous.cost) + congestion.cost(fabric.link(exit));
        int at = positions[exit];
        if (at >= layer.size() || layer.get(at).exit != exit) {
            positions[exit] = layer.size();
            layer.add(new State(exit, cost, previous));
            grid.steps++;
        } else if (cost < layer.get(at).cost) {
            layer.set(at, new State(exit, cost, previous));
        }
    }
}
