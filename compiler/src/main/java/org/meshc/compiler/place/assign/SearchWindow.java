package org.meshc.compiler.place.assign;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import org.meshc.compiler.place.floorplan.Fabric;
import org.meshc.compiler.place.floorplan.Slot;
import org.meshc.compiler.place.graph.Extent;
import org.meshc.compiler.place.graph.Joint;
import org.meshc.compiler.place.graph.MixerGraph;
import org.meshc.compiler.place.graph.Outlet;
import org.meshc.runtime.math.ShortestPaths;

/**
 * The regions of a very large chip in which a small graph is searched first. Each step of a search costs in proportion to
 * the chip, and most of the places on it are copies of each other.
 */
final class SearchWindow {
    /** A chip with no more cells than this is searched whole. */
    private static final int SMALL_CHIP = 2_000;

    private static final int MIN_PARTS = 200;
    private static final int CORNERS = 4;

    /** The room that is allowed for each cell that a graph is known to need. */
    private static final int ROOM = 30;

    private SearchWindow() {}

    /**
     * The parts around the graph's named outlets, or with none those around each of the chip's corners. There is no
     * window that would be much of the chip.
     */
    static List<BitSet> around(MixerGraph graph, Fabric fabric) {
        if (fabric.lattice.cells() <= SMALL_CHIP) {
            return List.of();
        }
        double needed = graph.joints.size()
                + graph.joints.stream().mapToDouble(Joint::length).sum();
        for (Extent extent : graph.extents) {
            needed += extent.target() / fabric.unit(extent.measure());
        }
        List<BitSet> windows = new ArrayList<>();
        for (List<Integer> core : cores(graph, fabric)) {
            double size = MIN_PARTS + ROOM * (needed + core.size());
            if (2 * size < fabric.lattice.cells()) {
                BitSet parts = new BitSet();
                pathToFirst(fabric, core, part -> {
                    parts.set(part);
                    return parts.cardinality() >= size;
                });
                windows.add(parts);
            }
        }
        return windows;
    }

    /** The shortest chains of parts that join the named outlets, and a spare port if light must leave by one. */
    private static List<List<Integer>> cores(MixerGraph graph, Fabric fabric) {
        List<Integer> core = new ArrayList<>();
        for (Outlet outlet : graph.outlets) {
            if (outlet.slot() >= 0) {
                int named = Slot.partOf(outlet.slot());
                core.addAll(core.isEmpty() ? List.of(named) : pathToFirst(fabric, core, part -> part == named));
            }
        }
        BitSet spare = new BitSet();
        Arrays.stream(fabric.sparePorts).map(Slot::partOf).forEach(spare::set);
        if (core.isEmpty()) {
            return corners(fabric, spare).stream().distinct().map(List::of).toList();
        }
        if (graph.outlets.stream().anyMatch(outlet -> outlet.slot() < 0)) {
            core.addAll(pathToFirst(fabric, core, spare::get));
        }
        return List.of(core);
    }

    /** Spare ports, each the farthest from those before it. Ports are closest together at corners, which differ in shape. */
    private static List<Integer> corners(Fabric fabric, BitSet spare) {
        List<Integer> corners = new ArrayList<>();
        while (corners.size() < CORNERS && !spare.isEmpty()) {
            List<Integer> reached = new ArrayList<>();
            pathToFirst(fabric, corners.isEmpty() ? List.of(spare.nextSetBit(0)) : corners, part -> {
                if (spare.get(part)) {
                    reached.add(part);
                }
                return false;
            });
            corners.add(reached.get(reached.size() - 1));
        }
        return corners;
    }

    /** Visits the parts that light may pass, nearest first, and gives the way to the first goal or none. */
    private static List<Integer> pathToFirst(Fabric fabric, List<Integer> starts, IntPredicate isGoal) {
        ShortestPaths paths = new ShortestPaths(fabric.lattice.parts().size());
        starts.forEach(part -> paths.offer(ShortestPaths.NONE, part, 0));
        int goal = paths.search(
                isGoal,
                part -> Slot.all(part)
                        .map(slot -> fabric.mates[slot])
                        .filter(mate -> mate != fabric.outside && (fabric.isPassable(part) || paths.cost(part) == 0))
                        .forEach(mate -> paths.offer(part, Slot.partOf(mate), paths.cost(part) + 1)));
        return goal == ShortestPaths.NONE ? List.of() : paths.pathTo(goal);
    }
}
