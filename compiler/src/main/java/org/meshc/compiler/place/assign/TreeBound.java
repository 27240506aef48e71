package org.meshc.compiler.place.assign;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.meshc.compiler.place.floorplan.Slot;
import org.meshc.compiler.place.graph.MixerGraph;
import org.meshc.compiler.place.graph.Outlet;

/**
 * Lower bounds on the branches of splitters that have no walk yet: the least cost from the splitter's input, along its
 * tree as far as it goes and then over free slots. Branches to any port need one each, so they get the nearest in turn.
 */
final class TreeBound {
    /** Branches that could be exchanged for each other are of one kind, which is the first of them. */
    final int[] kinds;

    private final OccupancyGrid grid;
    private final MixerGraph graph;
    private final int[] roots;
    private final DistanceMap distances;

    TreeBound(OccupancyGrid grid) {
        this.grid = grid;
        graph = grid.graph;
        roots = IntStream.range(0, graph.ends)
                .filter(end -> graph.jointsAt(end).length > 1)
                .toArray();
        distances = new DistanceMap(grid);
        kinds = graph.allJoints()
                .map(joint -> isAnonymous(joint) ? firstAlike(joint) : joint)
                .toArray();
    }

    private int firstAlike(int joint) {
        IntPredicate isAlike =
                other -> graph.joint(other).share() == graph.joint(joint).share() && isAnonymous(other);
        IntStream branches = Arrays.stream(graph.jointsAt(graph.from(joint)));
        return branches.filter(isAlike).findFirst().orElse(joint);
    }

    private boolean isAnonymous(int joint) {
        int end = graph.to(joint);
        return graph.isOutlet(end)
                && graph.outlet(end).slot() == Outlet.ANY_PORT
                && !graph.joint(joint).hasFreeShifters()
                && graph.extents.stream().noneMatch(extent -> extent.joints().contains(joint))
                && !graph.isOnBus(end);
    }

    /**
     * Writes them into the placement, which the grid must hold. Among branches of one kind, any tree can be laid nearest
     * first, so the bounds rise in the order in which the joints will be walked.
     */
    void tighten(PartialPlacement partial, int[] order) {
        for (int root : roots) {
            if (!partial.isPlaced(root) || Arrays.stream(graph.jointsAt(root)).allMatch(partial::isRouted)) {
                continue;
            }
            spreadFrom(root, partial);
            double[] ports =
                    grid.freePorts().mapToDouble(distances::from).sorted().toArray();
            int[] served = new int[kinds.length];
            for (int joint : order) {
                int end = graph.to(joint);
                boolean isPending = graph.from(joint) == root && !partial.isRouted(joint);
                if (isPending && partial.isPlaced(end)) {
                    partial.costs[joint] = distances.from(end, partial);
                } else if (isPending && graph.isOutlet(end) && !graph.isDrain(end)) {
                    int rank = served[kinds[joint]]++;
                    partial.costs[joint] = rank < ports.length ? ports[rank] : DistanceMap.FAR;
                }
            }
            grid.steps += ports.length + order.length;
        }
    }

    /** Light is reciprocal, so the way from the tree is the way to it. */
    private void spreadFrom(int root, PartialPlacement partial) {
        distances.clear();
        if (!partial.hasWalkAt(root)) {
            Arrays.stream(partial.choices(root)).forEach(slot -> distances.addTarget(slot, 0));
        }
        for (int joint : graph.jointsAt(root)) {
            int[] walk = partial.walks[joint];
            double cost = 0;
            for (int hop = 1; hop < walk.length; hop++) {
                cost += grid.fabric.costs[Slot.partOf(walk[hop])];
                if (grid.canFork(walk[hop])) {
                    distances.addTarget(walk[hop] ^ 1, cost);
                }
            }
        }
        distances.spread(grid.fabric.costs, DistanceMap.FAR);
    }
}
