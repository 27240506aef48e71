package org.meshc.compiler.place.assign;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import org.meshc.compiler.place.floorplan.Lattice;
import org.meshc.compiler.place.floorplan.Slot;

/**
 * Finds walks of exact lengths from several ends to their ports, by negotiated congestion. Each walk is the cheapest of its
 * length, by dynamic programming over exits and hops. Walks may share a link at a toll, which rises until they part. That
 * also cures a walk that meets itself, which the dynamic programme cannot see. Every part must be one cell long.
 */
final class BusRouter {
    private static final int ROUNDS = 60;

    /** It gives up after this many rounds in which the clashes did not get fewer. */
    private static final int PATIENCE = 12;

    private static final double HISTORY_PER_CLASH = 0.4;
    private static final double PRESSURE = 1;

    /** A walk that is wanted, with the distances to its port. */
    record Lead(int start, int goal, int hops, Distances distances) {}

    private final Board board;
    private final Fabric fabric;
    private final Targets targets;
    private final SplittableRandom random;
    private final int[] users;
    private final double[] history;

    // The states of the dynamic programme, layer after layer, and each exit's latest state.
    private int[] exits = new int[256];
    private int[] parents = new int[256];
    private double[] costs = new double[256];
    private final int[] latest;
    private int states;

    BusRouter(Board board, Targets targets, SplittableRandom random) {
        this.board = board;
        this.fabric = board.fabric;
        this.targets = targets;
        this.random = random;
        users = new int[fabric.mates.length];
        history = new double[users.length];
        latest = new int[users.length];
    }

    /** A walk for each lead, of which no two share a link, or none. */
    Optional<int[][]> route(List<Lead> leads, PartialPlacement draft) {
        Arrays.fill(users, 0);
        Arrays.fill(history, 0);
        board.steps += users.length / 32;
        int[][] walks = new int[leads.size()][0];
        int fewest = Integer.MAX_VALUE;
        for (int round = 0, stale = 0; round < ROUNDS && stale < PATIENCE; round++) {
            for (int index = 0; index < walks.length; index++) {
                if (round % 4 == 0 || clashes(walks[index], 0) > 0) {
                    use(walks[index], -1);
                    walks[index] = cheapest(leads.get(index), draft);
                    use(walks[index], 1);
                }
                if (walks[index].length == 0) {
                    return Optional.empty();
                }
            }
            int clashes = Arrays.stream(walks)
                    .mapToInt(walk -> clashes(walk, HISTORY_PER_CLASH))
                    .sum();
            if (clashes == 0) {
                return Optional.of(walks);
            }
            stale = clashes < fewest ? 0 : stale + 1;
            fewest = Math.min(fewest, clashes);
        }
        return Optional.empty();
    }

    private int link(int exit) {
        return Math.max(exit, fabric.mates[exit]);
    }

    private void use(int[] walk, int change) {
        for (int exit : walk) {
            users[link(exit)] += change;
        }
    }

    /** Counts a walk's shared links, and adds to their history. */
    private int clashes(int[] walk, double remembered) {
        int clashes = 0;
        for (int exit : walk) {
            if (users[link(exit)] > 1) {
                clashes++;
                history[link(exit)] += remembered * (0.5 + random.nextDouble());
            }
        }
        return clashes;
    }

    private int[] cheapest(Lead lead, PartialPlacement draft) {
        states = 0;
        for (int side = 0; side <= (draft.isUndecided(lead.start()) ? 1 : 0); side++) {
            offer(draft.slots[lead.start()] ^ side, Move.NONE, 0);
        }
        int layer = 0;
        for (int left = lead.hops() - 1; left >= 0; left--) {
            int next = states;
            for (int state = layer; state < next; state++) {
                int entry = fabric.mates[exits[state]];
                for (int turn = Slot.BAR;
                        turn <= Slot.CROSS && entry != Lattice.OPEN && !board.isTaken(entry);
                        turn++) {
                    if (board.canTurn(entry, turn) && lead.distances().from(entry ^ turn) <= left) {
                        offer(entry ^ turn, state, next);
                    }
                }
            }
            layer = next;
        }
        board.steps += states;
        int best = Move.NONE;
        for (int state = layer; state < states; state++) {
            if (targets.isReached(lead.goal(), exits[state], draft)
                    && (best == Move.NONE || costs[state] < costs[best])) {
                best = state;
            }
        }
        int[] walk = new int[best == Move.NONE ? 0 : lead.hops() + 1];
        for (int hop = walk.length - 1; hop >= 0; hop--) {
            walk[hop] = exits[best];
            best = parents[best];
        }
        return walk;
    }

    /** Keeps the cheapest way to an exit among the states from {@code layer} on. */
    private void offer(int exit, int parent, int layer) {
        double cost = (parent == Move.NONE ? 0 : costs[parent])
                + (1 + history[link(exit)]) * (1 + PRESSURE * users[link(exit)]);
        int state = latest[exit];
        if (state < layer || state >= states || exits[state] != exit) {
            if (states == exits.length) {
                exits = Arrays.copyOf(exits, 2 * states);
                parents = Arrays.copyOf(parents, 2 * states);
                costs = Arrays.copyOf(costs, 2 * states);
            }
            state = states++;
            latest[exit] = state;
            exits[state] = exit;
        } else if (cost >= costs[state]) {
            return;
        }
        parents[state] = parent;
        costs[state] = cost;
    }
}
