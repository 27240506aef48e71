package org.meshc.compiler.place.graph;

import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.meshc.compiler.place.floorplan.Floorplan;
import org.meshc.compiler.place.floorplan.Lattice;
import org.meshc.compiler.place.floorplan.Slot;
import org.meshc.runtime.math.Decibels;

/**
 * Where a graph lies on a chip. Nobody may change the arrays.
 *
 * @param slots for each end; negative for a drain, and for an end that has no place yet
 * @param walks for each joint, the slots by which light leaves: that of its {@code from}, and then one for each part
 *     that it passes. Empty for a joint that has no walk yet
 */
public record Embedding(MixerGraph graph, int[] slots, int[][] walks) {
    public int cell(int mixer) {
        return Slot.partOf(slots[Slot.PER_PART * mixer]);
    }

    /** Whether a mixer's bar paths are its cell's cross paths. */
    public boolean isCrossed(int mixer) {
        return (slots[Slot.PER_PART * mixer] ^ slots[Slot.PER_PART * mixer + Slot.BAR]) == Slot.CROSS;
    }

    /** The parts that a joint passes between its ends. */
    public IntStream passed(int joint) {
        return Arrays.stream(walks[joint]).skip(1).map(Slot::partOf);
    }

    /** Those parts, and the cell of any mixer at whose output the joint lies. These make up its placed length. */
    public IntStream parts(int joint) {
        return IntStream.concat(
                cellAt(graph.joint(joint).from()),
                IntStream.concat(passed(joint), cellAt(graph.joint(joint).to())));
    }

    private IntStream cellAt(int end) {
        return graph.isOutput(end) ? IntStream.of(Slot.partOf(slots[end])) : IntStream.empty();
    }

    /** What the joints of an extent come to, in its measure. */
    public double size(Extent extent, Lattice lattice) {
        return extent.joints().stream()
                .flatMapToInt(this::parts)
                .mapToObj(lattice::part)
                .mapToDouble(extent.measure())
                .sum();
    }

    /** The parts of a joint's walk that no other light passes. */
    public IntStream ownParts(int joint) {
        Map<Integer, Long> passes = IntStream.range(0, walks.length)
                .flatMap(this::passed)
                .boxed()
                .collect(Collectors.groupingBy(part -> part, Collectors.counting()));
        return passed(joint).filter(part -> passes.getOrDefault(part, 0L) == 1);
    }

    /** What a joint loses in cells that the program sets to split. */
    public double leakDb(int joint, Floorplan floorplan) {
        int[] walk = walks[joint];
        return IntStream.range(1, walk.length)
                .filter(hop -> !floorplan.isOpen(Slot.partOf(walk[hop])) && floorplan.splits(Slot.partOf(walk[hop])))
                .mapToDouble(hop ->
                        -Decibels.ofRatio(floorplan.share(floorplan.lattice().mate(walk[hop - 1]), walk[hop])))
                .sum();
    }
}
