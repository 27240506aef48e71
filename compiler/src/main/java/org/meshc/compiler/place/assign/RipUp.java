package org.meshc.compiler.place.assign;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import java.util.stream.IntStream;
import org.meshc.compiler.place.floorplan.Slot;
import org.meshc.compiler.place.graph.MixerGraph;

/**
 * Removes a random neighbourhood from a placement: a few joints that meet in the graph or on the chip, and all that is
 * tied to them.
 */
final class RipUp {
    private final OccupancyGrid grid;
    private final MixerGraph graph;
    private final boolean[] onCycle;
    private final PartialPlacement whole;
    private final BitSet ripped = new BitSet();
    private final BitSet freedGroups = new BitSet();

    RipUp(OccupancyGrid grid, boolean[] onCycle, PartialPlacement whole) {
        this.grid = grid;
        this.onCycle = onCycle;
        this.whole = whole;
        graph = grid.graph;
    }

    /** The placement without the neighbourhood, or empty if that would leave nothing of it. */
    Optional<PartialPlacement> remainder() {
        int next = grid.random.nextInt(onCycle.length);
        for (int count = 1 + grid.random.nextInt(5); count > 0; count--) {
            rip(next);
            graph.endsOf(next)
                    .filter(end -> !graph.isOutlet(end) && grid.random.nextInt(3) > 0)
                    .forEach(this::free);
            next = neighbour();
        }
        PartialPlacement rest = new PartialPlacement(graph);
        // The blocks that stay keep their offsets, since a core may be copied from the result.
        System.arraycopy(whole.offsets, 0, rest.offsets, 0, graph.groups);
        kept().forEach(joint -> {
            rest.walks[joint] = whole.walks[joint];
            rest.costs[joint] = whole.costs[joint];
            rest.hops += whole.walks[joint].length - 1;
            graph.endsOf(joint).forEach(end -> rest.placeLike(whole, end, whole.slots[end]));
        });
        IntStream.range(0, graph.firstOutlet).forEach(rest::relax);
        return ripped.cardinality() == onCycle.length ? Optional.empty() : Optional.of(rest);
    }

    private IntStream kept() {
        return graph.allJoints().filter(joint -> !ripped.get(joint));
    }

    private void rip(int joint) {
        ripped.set(joint);
        if (onCycle[joint]) {
            free(graph.from(joint));
            free(graph.to(joint));
        }
    }

    /** Rips up every joint at this end's group. */
    private void free(int end) {
        int group = graph.group(end);
        if (!freedGroups.get(group)) {
            freedGroups.set(group);
            for (int joint = 0; joint < onCycle.length; joint++) {
                if (graph.group(graph.from(joint)) == group || graph.group(graph.to(joint)) == group) {
                    rip(joint);
                }
            }
        }
    }

    /** A joint that passes next to one that is ripped up, or now and then any. */
    private int neighbour() {
        int[] mates = grid.fabric.mates;
        BitSet near = new BitSet();
        ripped.stream()
                .flatMap(this::exits)
                .flatMap(exit -> IntStream.of(exit, mates[exit], mates[exit ^ 1]))
                .forEach(slot -> near.set(Slot.partOf(slot)));
        int[] neighbours = kept().filter(joint -> exits(joint).anyMatch(exit -> near.get(Slot.partOf(exit))))
                .toArray();
        boolean any = neighbours.length == 0 || grid.random.nextInt(4) == 0;
        return any ? grid.random.nextInt(onCycle.length) : neighbours[grid.random.nextInt(neighbours.length)];
    }

    private IntStream exits(int joint) {
        return Arrays.stream(whole.walks[joint]);
    }
}
