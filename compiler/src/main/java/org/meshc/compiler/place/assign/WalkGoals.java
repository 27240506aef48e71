package org.meshc.compiler.place.assign;

import java.util.Arrays;
import java.util.BitSet;
import org.meshc.compiler.place.floorplan.Fabric;
import org.meshc.compiler.place.floorplan.Periodicity;
import org.meshc.compiler.place.floorplan.Slot;
import org.meshc.compiler.place.graph.MixerGraph;

/** Where the walk of a joint may end. */
final class WalkGoals {
    /** How far a track that has no choice is followed. */
    private static final int LOOKAHEAD = 12;

    private final OccupancyGrid grid;
    private final Fabric fabric;
    private final MixerGraph graph;
    private final Periodicity periodicity;
    private final BitSet sparePorts = new BitSet();
    private final BitSet drains = new BitSet();

    /** For each end, its joint unless it has none or that is a branch. */
    private final int[] joints;

    WalkGoals(OccupancyGrid grid, Periodicity periodicity) {
        this.grid = grid;
        this.periodicity = periodicity;
        fabric = grid.fabric;
        graph = grid.graph;
        Arrays.stream(fabric.sparePorts).forEach(sparePorts::set);
        Arrays.stream(fabric.drains).forEach(drains::set);
        joints = new int[graph.ends];
        Arrays.setAll(joints, end -> graph.hasPlainJoint(end) ? graph.jointsAt(end)[0] : Move.NONE);
    }

    /** Whether light that leaves by this exit has reached a place that an end has, or may have. */
    boolean isReached(int end, int exit, PartialPlacement partial) {
        int entry = fabric.mates[exit];
        if (partial.isPlaced(end)) {
            return entry == partial.slots[end] || entry == partial.otherSlot(end);
        }
        if (graph.isDrain(end)) {
            return drains.get(exit) && (entry == fabric.outside || !grid.isTaken(entry));
        }
        return graph.isOutlet(end) ? sparePorts.get(entry) && !grid.isTaken(entry) : grid.isVacant(entry);
    }

    /**
     * Restarts a map from every place of a move's goal, which is an outlet or a placed end. For an exact move it leaves
     * out those that no walk of this length can reach, by parity.
     */
    void setTargets(DistanceMap distances, Move move, double length, PartialPlacement partial) {
        distances.clear();
        boolean drain = graph.isDrain(move.goal());
        int[] places = partial.isPlaced(move.goal()) ? partial.choices(move.goal()) : fabric.sparePorts;
        for (int slot : drain ? fabric.drains : places) {
            int exit = drain ? slot : fabric.mates[slot];
            if (isReached(move.goal(), exit, partial)
                    && (!move.isExact() || periodicity.admits(partial.slots[move.start()], length, exit))) {
                distances.offer(exit, 0);
            }
        }
    }

    /** Forward checking: false if some placed end whose joint has no walk yet can only lead to the wrong place. */
    boolean haveWaysOut(PartialPlacement partial) {
        grid.steps += joints.length / 8;
        for (int end = 0; end < joints.length; end++) {
            int slot = partial.slots[end];
            if (slot >= 0 && !hasWayOut(end, slot, partial)) {
                int other = partial.otherSlot(end);
                if (other == slot || !hasWayOut(end, other, partial) || !hasWayOut(end ^ 1, slot, partial)) {
                    return false;
                }
            }
        }
        return true;
    }

    private boolean hasWayOut(int end, int slot, PartialPlacement partial) {
        if (joints[end] == Move.NONE || partial.isRouted(joints[end])) {
            return true;
        }
        int exit = slot;
        for (int hop = 0; hop < LOOKAHEAD && !isReached(graph.across(joints[end], end), exit, partial); hop++) {
            grid.steps++;
            int entry = fabric.mates[exit];
            boolean bar = !grid.isTaken(entry) && grid.canTurn(entry, Slot.BAR);
            if (bar == (!grid.isTaken(entry) && grid.canTurn(entry, Slot.CROSS))) {
                return bar;
            }
            exit = entry ^ (bar ? Slot.BAR : Slot.CROSS);
        }
        return true;
    }
}
