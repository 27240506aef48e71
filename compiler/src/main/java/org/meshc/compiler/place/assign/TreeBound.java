package org.meshc.compiler.place.assign;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.meshc.compiler.place.floorplan.Slot;
import org.meshc.compiler.place.graph.Joint;
import org.meshc.compiler.place.graph.MixerGraph;
import org.meshc.compiler.place.graph.Outlet;

/**
 * Lower bounds on the branches of splitters that have no walk yet: the least cost from the splitter's input, along its
 * tree as far as it goes and then over free slots. Branches to any port need one each, so they get the nearest in turn.
 */
final class TreeBound {
    private final Board board;
    private final Fabric fabric;
    private final MixerGraph graph;
    private final int[] roots;
    private final Distances distances;

    /** Branches that could be exchanged for each other are of one kind, which is the first of them. */
    final int[] kinds;

    TreeBound(Board board, MixerGraph graph) {
        this.board = board;
        this.fabric = board.fabric;
        this.graph = graph;
        roots = IntStream.range(0, graph.ends())
                .filter(end -> graph.jointsAt(end).length > 1)
                .toArray();
        distances = new Distances(board);
        kinds = IntStream.range(0, graph.joints().size()).map(this::kind).toArray();
    }

    private int kind(int index) {
        Joint joint = graph.joint(index);
        return !isAnonymous(index)
                ? index
                : Arrays.stream(graph.jointsAt(joint.from()))
                        .filter(each -> graph.joint(each).share() == joint.share() && isAnonymous(each))
                        .findFirst()
                        .orElse(index);
    }

    private boolean isAnonymous(int joint) {
        int end = graph.joint(joint).to();
        return graph.isOutlet(end)
                && graph.outlet(end).slot() == Outlet.ANY_PORT
                && graph.joint(joint).label().freeShifters().isEmpty()
                && graph.extents().stream().noneMatch(extent -> extent.joints().contains(joint))
                && !graph.isOnBus(end);
    }

    /**
     * Writes them into the draft, which the board must hold. Among branches of one kind, any tree can be laid nearest
     * first, so the bounds rise in the order that they will be walked.
     */
    void tighten(PartialPlacement draft, int[] order) {
        for (int root : roots) {
            if (!draft.isPlaced(root) || Arrays.stream(graph.jointsAt(root)).allMatch(draft::isRouted)) {
                continue;
            }
            spreadFrom(root, draft);
            double[] ports = Arrays.stream(fabric.sparePorts)
                    .filter(port -> !board.isTaken(port))
                    .mapToDouble(distances::from)
                    .sorted()
                    .toArray();
            int[] served = new int[kinds.length];
            for (int joint : order) {
                int end = graph.joint(joint).to();
                if (graph.joint(joint).from() != root || draft.isRouted(joint)) {
                    continue;
                }
                if (draft.isPlaced(end)) {
                    int slot = draft.slots[end];
                    draft.costs[joint] =
                            Math.min(distances.from(slot), distances.from(draft.isUndecided(end) ? slot ^ 1 : slot));
                } else if (graph.isOutlet(end) && !graph.isDrain(end)) {
                    int rank = served[kinds[joint]]++;
                    draft.costs[joint] = rank < ports.length ? ports[rank] : Distances.FAR;
                }
            }
            board.steps += ports.length + order.length;
        }
    }

    /** Light is reciprocal, so the way from the tree is the way to it. */
    private void spreadFrom(int root, PartialPlacement draft) {
        distances.clear();
        if (Arrays.stream(graph.jointsAt(root)).noneMatch(draft::isRouted)) {
            for (int side = 0; side <= (draft.isUndecided(root) ? 1 : 0); side++) {
                distances.aimAt(fabric.mates[draft.slots[root] ^ side]);
            }
        }
        for (int joint : graph.jointsAt(root)) {
            int[] walk = draft.walks[joint];
            double cost = 0;
            for (int hop = 1; hop < walk.length; hop++) {
                cost += fabric.costs[Slot.partOf(walk[hop])];
                if (fabric.open[Slot.partOf(walk[hop])] && !board.isTaken(walk[hop] ^ 1)) {
                    distances.aimAt(fabric.mates[walk[hop] ^ 1], cost);
                }
            }
        }
        distances.spread(fabric.costs, Distances.FAR);
    }
}
