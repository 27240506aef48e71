package org.meshc.compiler.place.assign;

import java.util.Arrays;
import org.meshc.compiler.place.floorplan.Slot;
import org.meshc.compiler.place.graph.Embedding;
import org.meshc.compiler.place.graph.MixerGraph;

/**
 * A node of the search: the arrays of an {@link Embedding}, and what the search keeps beside them. A move fills in a
 * copy, so nothing is undone when the search backtracks.
 */
final class PartialPlacement {
    static final int NOWHERE = -1;
    private static final int[] UNROUTED = {};

    final MixerGraph graph;
    final int[] slots;
    final int[][] walks;
    final double[] offsets;

    /** The cost of the parts that each joint passes; for a joint with no walk, a lower bound on it. */
    final double[] costs;

    /** For each pair of ends of a mixer, whether their two slots may still be exchanged. */
    private final boolean[] undecided;

    /** A lower bound on the objective of every placement that this can become. */
    double bound;

    /** Where it stands in the beam; the lower the better. */
    double rank;

    /** The random part of its rank, which its children inherit. */
    double rankNoise;

    /** The joint for which the search found no walk from here, if it found none. */
    int stuckAt = Move.NONE;

    int hops;
    long hash;

    /** Only the named outlets have a place. */
    PartialPlacement(MixerGraph graph) {
        this.graph = graph;
        slots = new int[graph.ends];
        Arrays.setAll(
                slots,
                end -> graph.isOutlet(end) ? Math.max(NOWHERE, graph.outlet(end).slot()) : NOWHERE);
        walks = new int[graph.joints.size()][];
        Arrays.fill(walks, UNROUTED);
        undecided = new boolean[graph.ends / 2 + 1];
        offsets = new double[graph.groups];
        costs = new double[walks.length];
    }

    PartialPlacement(PartialPlacement other) {
        graph = other.graph;
        slots = other.slots.clone();
        walks = other.walks.clone();
        undecided = other.undecided.clone();
        offsets = other.offsets.clone();
        costs = other.costs.clone();
        rankNoise = other.rankNoise;
        hops = other.hops;
        hash = other.hash;
    }

    boolean isPlaced(int end) {
        return slots[end] >= 0;
    }

    boolean isRouted(int joint) {
        return walks[joint].length > 0;
    }

    /** The other slot that a placed end may still get, or else its own. */
    int otherSlot(int end) {
        return undecided[end >> 1] ? slots[end] ^ 1 : slots[end];
    }

    /** The one or two slots that a placed end may have. */
    int[] choices(int end) {
        return undecided[end >> 1] ? new int[] {slots[end], slots[end] ^ 1} : new int[] {slots[end]};
    }

    /** Gives an end its slot for good. If its mixer has no cell yet, the other ends get the rest of this slot's. */
    void place(int end, int slot) {
        if (graph.isOutlet(end)) {
            slots[end] = slot;
            return;
        }
        if (!isPlaced(end)) {
            slots[end ^ Slot.BAR] = slot ^ Slot.BAR;
            slots[end ^ Slot.CROSS] = slot ^ Slot.CROSS;
            undecided[(end ^ Slot.BAR) >> 1] = graph.isTrimmed(end);
        }
        slots[end] = slot;
        slots[end ^ 1] = slot ^ 1;
        undecided[end >> 1] = false;
    }

    /** Gives an end its slot, and the other ends of its mixer the same positions relative to it as in a model. */
    void placeLike(PartialPlacement model, int end, int slot) {
        place(end, slot);
        if (!graph.isOutlet(end)) {
            place(end ^ Slot.BAR, slot ^ model.slots[end] ^ model.slots[end ^ Slot.BAR]);
        }
    }

    /** Lets an end and its neighbour exchange their slots, if neither has a walk and the placer sets their cell. */
    void relax(int end) {
        undecided[end >> 1] = isPlaced(end) && graph.isTrimmed(end) && !hasWalkAt(end) && !hasWalkAt(end ^ 1);
    }

    boolean hasWalkAt(int end) {
        for (int joint : graph.jointsAt(end)) {
            if (isRouted(joint)) {
                return true;
            }
        }
        return false;
    }

    Embedding embedding() {
        return new Embedding(graph, slots, walks);
    }

    long routedJoints() {
        return graph.allJoints().filter(this::isRouted).count();
    }
}
