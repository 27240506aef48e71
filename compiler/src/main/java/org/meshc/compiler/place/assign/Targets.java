package org.meshc.compiler.place.assign;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.meshc.compiler.place.floorplan.Lattice;
import org.meshc.compiler.place.floorplan.Slot;
import org.meshc.compiler.place.graph.MixerGraph;

/** Where the walk of a joint may end. */
final class Targets {
    /** How far a track that has no choice is followed. */
    private static final int LOOKAHEAD = 12;

    private final Board board;
    private final Fabric fabric;
    private final MixerGraph graph;
    private final boolean[] spare;
    private final boolean[] drains;

    /** For each end, its joint unless it has none or that is a branch, and the end across that joint. */
    private final int[] joints;

    private final int[] partners;

    Targets(Board board, MixerGraph graph) {
        this.board = board;
        this.fabric = board.fabric;
        this.graph = graph;
        spare = new boolean[fabric.mates.length];
        drains = new boolean[fabric.mates.length];
        Arrays.stream(fabric.sparePorts).forEach(slot -> spare[slot] = true);
        Arrays.stream(fabric.drains).forEach(slot -> drains[slot] = true);
        joints = IntStream.range(0, graph.ends())
                .map(end -> graph.jointsAt(end).length == 1 && !graph.isBranch(graph.jointsAt(end)[0])
                        ? graph.jointsAt(end)[0]
                        : Move.NONE)
                .toArray();
        partners = IntStream.range(0, graph.ends())
                .map(end -> joints[end] == Move.NONE
                        ? end
                        : graph.joint(joints[end]).other(end))
                .toArray();
    }

    /** Whether light that leaves by this exit has reached a place that an end has, or may have. */
    boolean isReached(int end, int exit, PartialPlacement draft) {
        int entry = fabric.mates[exit];
        if (draft.isPlaced(end)) {
            return entry == draft.slots[end] || (entry == (draft.slots[end] ^ 1) && draft.isUndecided(end));
        }
        if (entry == Lattice.OPEN) {
            return drains[exit] && graph.isDrain(end);
        }
        if (!graph.isOutlet(end)) {
            return board.isVacant(entry);
        }
        return !board.isTaken(entry) && (graph.isDrain(end) ? drains[exit] : spare[entry]);
    }

    /** Aims at every place of an outlet, or of a placed mixer's end, whose last exit passes a test. */
    void aim(Distances distances, int end, PartialPlacement draft, IntPredicate test) {
        distances.clear();
        if (draft.isPlaced(end)) {
            for (int side = 0; side <= (draft.isUndecided(end) ? 1 : 0); side++) {
                offer(distances, fabric.mates[draft.slots[end] ^ side], test);
            }
        } else if (graph.isDrain(end)) {
            for (int exit : fabric.drains) {
                if (isReached(end, exit, draft)) {
                    offer(distances, exit, test);
                }
            }
        } else {
            for (int port : fabric.sparePorts) {
                if (!board.isTaken(port)) {
                    offer(distances, fabric.mates[port], test);
                }
            }
        }
    }

    private static void offer(Distances distances, int exit, IntPredicate test) {
        if (exit != Lattice.OPEN && test.test(exit)) {
            distances.aimAt(exit);
        }
    }

    /** False if some placed end whose joint has no walk yet can only lead to the wrong place. */
    boolean haveWaysOut(PartialPlacement draft) {
        board.steps += joints.length / 8;
        for (int end = 0; end < joints.length; end++) {
            if (draft.isPlaced(end) && !hasWayOut(end, draft.slots[end], draft)) {
                boolean otherWayRound = draft.isUndecided(end)
                        && hasWayOut(end, draft.slots[end ^ 1], draft)
                        && hasWayOut(end ^ 1, draft.slots[end], draft);
                if (!otherWayRound) {
                    return false;
                }
            }
        }
        return true;
    }

    private boolean hasWayOut(int end, int slot, PartialPlacement draft) {
        if (joints[end] == Move.NONE || draft.isRouted(joints[end])) {
            return true;
        }
        int exit = slot;
        for (int hop = 0; hop < LOOKAHEAD && !isReached(partners[end], exit, draft); hop++) {
            board.steps++;
            int entry = fabric.mates[exit];
            if (entry == Lattice.OPEN || board.isTaken(entry)) {
                return false;
            }
            boolean bar = board.canTurn(entry, Slot.BAR);
            if (bar == board.canTurn(entry, Slot.CROSS)) {
                return bar;
            }
            exit = entry ^ (bar ? Slot.BAR : Slot.CROSS);
        }
        return true;
    }
}
