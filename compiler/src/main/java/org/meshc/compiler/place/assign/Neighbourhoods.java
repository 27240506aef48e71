package org.meshc.compiler.place.assign;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.meshc.compiler.place.floorplan.Lattice;
import org.meshc.compiler.place.floorplan.Slot;
import org.meshc.compiler.place.graph.MixerGraph;

/** Chooses parts of a placement to be laid again: a few joints that meet in the graph or on the chip, and all that is tied to them. */
final class Neighbourhoods {
    private final Fabric fabric;
    private final MixerGraph graph;
    private final boolean[] tied;
    private final SplittableRandom random;

    Neighbourhoods(Fabric fabric, MixerGraph graph, boolean[] tied, SplittableRandom random) {
        this.fabric = fabric;
        this.graph = graph;
        this.tied = tied;
        this.random = random;
    }

    /** The draft without one neighbourhood, or empty if that would leave nothing of it. */
    Optional<PartialPlacement> ripUp(PartialPlacement whole) {
        boolean[] ripped = new boolean[tied.length];
        boolean[] freed = new boolean[graph.groups()];
        int joint = random.nextInt(tied.length);
        for (int count = 1 + random.nextInt(5); count > 0; count--) {
            rip(joint, ripped, freed);
            for (int end :
                    new int[] {graph.joint(joint).from(), graph.joint(joint).to()}) {
                if (!graph.isOutlet(end) && random.nextInt(3) > 0) {
                    free(graph.group(end), ripped, freed);
                }
            }
            joint = neighbour(whole, ripped);
        }
        if (IntStream.range(0, ripped.length).allMatch(each -> ripped[each])) {
            return Optional.empty();
        }
        PartialPlacement draft = new PartialPlacement(graph);
        // The blocks that stay keep their offsets, since a core may be copied from the result.
        System.arraycopy(whole.offsets, 0, draft.offsets, 0, draft.offsets.length);
        for (int each = 0; each < ripped.length; each++) {
            if (!ripped[each]) {
                draft.walks[each] = whole.walks[each];
                draft.costs[each] = whole.costs[each];
                draft.hops += whole.walks[each].length - 1;
                keep(graph.joint(each).from(), whole, draft);
                keep(graph.joint(each).to(), whole, draft);
            }
        }
        for (int end = 0; end < graph.firstOutlet(); end += 2) {
            draft.undecided[end >> 1] = draft.isPlaced(end)
                    && graph.mixers().get(Slot.partOf(end)).isTrimmed()
                    && IntStream.of(end, end + 1)
                            .flatMap(each -> Arrays.stream(graph.jointsAt(each)))
                            .allMatch(each -> ripped[each]);
        }
        return Optional.of(draft);
    }

    private void keep(int end, PartialPlacement whole, PartialPlacement draft) {
        int first = graph.isOutlet(end) ? end : end & -Slot.PER_PART;
        System.arraycopy(whole.slots, first, draft.slots, first, graph.isOutlet(end) ? 1 : Slot.PER_PART);
    }

    private void rip(int joint, boolean[] ripped, boolean[] freed) {
        if (!ripped[joint]) {
            ripped[joint] = true;
            if (tied[joint]) {
                free(graph.group(graph.joint(joint).from()), ripped, freed);
                free(graph.group(graph.joint(joint).to()), ripped, freed);
            }
        }
    }

    private void free(int group, boolean[] ripped, boolean[] freed) {
        if (!freed[group]) {
            freed[group] = true;
            for (int joint = 0; joint < ripped.length; joint++) {
                if (graph.group(graph.joint(joint).from()) == group
                        || graph.group(graph.joint(joint).to()) == group) {
                    rip(joint, ripped, freed);
                }
            }
        }
    }

    /** A joint that passes next to one that is ripped up, or now and then any. */
    private int neighbour(PartialPlacement whole, boolean[] ripped) {
        BitSet near = new BitSet();
        IntStream.range(0, ripped.length)
                .filter(joint -> ripped[joint])
                .flatMap(joint -> Arrays.stream(whole.walks[joint]))
                .flatMap(exit -> IntStream.of(exit, fabric.mates[exit], fabric.mates[exit ^ 1]))
                .filter(slot -> slot != Lattice.OPEN)
                .forEach(slot -> near.set(Slot.partOf(slot)));
        int[] neighbours = IntStream.range(0, ripped.length)
                .filter(joint -> !ripped[joint]
                        && Arrays.stream(whole.walks[joint]).anyMatch(exit -> near.get(Slot.partOf(exit))))
                .toArray();
        return neighbours.length == 0 || random.nextInt(4) == 0
                ? random.nextInt(ripped.length)
                : neighbours[random.nextInt(neighbours.length)];
    }
}
