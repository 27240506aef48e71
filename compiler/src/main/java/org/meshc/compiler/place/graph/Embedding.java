package org.meshc.compiler.place.graph;

import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.meshc.compiler.place.floorplan.Floorplan;
import org.meshc.compiler.place.floorplan.Lattice;
import org.meshc.compiler.place.floorplan.Slot;
import org.meshc.runtime.circuit.model.Guide;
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
        return Slot.partOf(slots[Slot.in(mixer, 0)]);
    }

    /** Whether a mixer's bar paths are its cell's cross paths. */
    public boolean isCrossed(int mixer) {
        return (slots[Slot.in(mixer, 0)] ^ slots[Slot.in(mixer, 0) ^ Slot.BAR]) == Slot.CROSS;
    }

    /** The parts that a joint passes between its ends. */
    public IntStream passed(int joint) {
        return Arrays.stream(walks[joint]).skip(1).map(Slot::partOf);
    }

    /** Those parts, and the cell of any mixer at whose output the joint lies. These make up its placed length. */
    public IntStream parts(int joint) {
        return IntStream.concat(cellAt(graph.from(joint)), IntStream.concat(passed(joint), cellAt(graph.to(joint))));
    }

    private IntStream cellAt(int end) {
        return graph.isOutput(end) ? IntStream.of(Slot.partOf(slots[end])) : IntStream.empty();
    }

    /** The sum of a measure over a joint's {@link #parts}. */
    public double sum(int joint, Lattice lattice, ToDoubleFunction<Guide> measure) {
        return parts(joint).mapToObj(lattice::guide).mapToDouble(measure).sum();
    }

    /** What the joints of an extent come to, in its measure. */
    public double size(Extent extent, Lattice lattice) {
        IntStream parts = extent.joints().stream().flatMapToInt(this::parts);
        return parts.mapToObj(lattice::part).mapToDouble(extent.measure()).sum();
    }

    /** The parts of a joint's walk that no other light passes. */
    public IntStream ownParts(int joint) {
        List<Integer> passes = graph.allJoints().flatMap(this::passed).boxed().toList();
        return passed(joint).filter(part -> passes.indexOf(part) == passes.lastIndexOf(part));
    }

    /** What a joint loses in cells that the program sets to split. */
    public double leakDb(int joint, Floorplan floorplan) {
        int[] walk = walks[joint];
        double db = 0;
        for (int hop = 1; hop < walk.length; hop++) {
            if (floorplan.splits(Slot.partOf(walk[hop]))) {
                db -= Decibels.ofRatio(floorplan.share(floorplan.lattice().mate(walk[hop - 1]), walk[hop]));
            }
        }
        return db;
    }
}
