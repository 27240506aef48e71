package org.meshc.compiler.place.assign;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.meshc.compiler.place.graph.Embedding;
import org.meshc.compiler.place.graph.MixerGraph;

/** A placement in the making. Its arrays are those of an {@link Embedding}, and what the search keeps beside them. */
final class PartialPlacement {
    static final int NOWHERE = -1;
    static final int[] UNROUTED = {};

    final int[] slots;
    final int[][] walks;

    /** For each pair of ends of a mixer, whether their two slots may still be exchanged. */
    final boolean[] undecided;

    final double[] offsets;

    /** The cost of the parts that each joint passes; for a joint with no walk, a lower bound on it. */
    final double[] costs;

    /** A lower bound on the objective of every placement that this can become. */
    double bound;

    /** Where it stands in the beam; the lower the better. */
    double rank;

    /** The random part of its rank, which its children inherit. */
    double luck;

    /** The joint for which the search found no walk from here, if it found none. */
    int stuckAt = Move.NONE;

    int hops;
    long hash;

    PartialPlacement(MixerGraph graph) {
        slots = IntStream.range(0, graph.ends())
                .map(end -> graph.isOutlet(end)
                        ? Math.max(NOWHERE, graph.outlet(end).slot())
                        : NOWHERE)
                .toArray();
        walks = new int[graph.joints().size()][];
        Arrays.fill(walks, UNROUTED);
        undecided = new boolean[graph.ends() / 2 + 1];
        offsets = new double[graph.groups()];
        costs = new double[walks.length];
    }

    PartialPlacement(PartialPlacement other) {
        slots = other.slots.clone();
        walks = other.walks.clone();
        undecided = other.undecided.clone();
        offsets = other.offsets.clone();
        costs = other.costs.clone();
        bound = other.bound;
        rank = other.rank;
        luck = other.luck;
        hops = other.hops;
        hash = other.hash;
    }

    boolean isPlaced(int end) {
        return slots[end] >= 0;
    }

    boolean isRouted(int joint) {
        return walks[joint].length > 0;
    }

    boolean isUndecided(int end) {
        return undecided[end >> 1];
    }

    /** Exchanges the slots of a mixer's end and its neighbour. */
    void exchange(int end) {
        slots[end] ^= 1;
        slots[end ^ 1] ^= 1;
    }

    Embedding embedding(MixerGraph graph) {
        return new Embedding(graph, slots, walks);
    }

    long routed() {
        return IntStream.range(0, walks.length).filter(this::isRouted).count();
    }
}
