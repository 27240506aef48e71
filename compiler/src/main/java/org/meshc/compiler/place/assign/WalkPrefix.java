package org.meshc.compiler.place.assign;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.meshc.compiler.place.floorplan.Slot;

/**
 * How a walk may begin.
 *
 * @param exits a slot of its start, or the way along another branch of its splitter up to the fork where it leaves that
 */
record WalkPrefix(int[] exits, double size) {
    /** All for a walk from this end, in random order. */
    static List<WalkPrefix> all(OccupancyGrid grid, PartialPlacement partial, int start, double[] sizes) {
        List<WalkPrefix> prefixes = new ArrayList<>();
        if (partial.hasWalkAt(start)) {
            Set<Integer> forks = new HashSet<>();
            for (int branch : grid.graph.jointsAt(start)) {
                addForks(grid, partial.walks[branch], sizes, forks, prefixes);
            }
        } else {
            for (int slot : partial.choices(start)) {
                prefixes.add(new WalkPrefix(new int[] {slot}, 0));
            }
        }
        for (int at = prefixes.size() - 1; at > 0; at--) {
            Collections.swap(prefixes, at, grid.random.nextInt(at + 1));
        }
        return prefixes;
    }

    private static void addForks(
            OccupancyGrid grid, int[] walk, double[] sizes, Set<Integer> known, List<WalkPrefix> prefixes) {
        double size = 0;
        for (int hop = 1; hop < walk.length; hop++) {
            size += sizes[Slot.partOf(walk[hop])];
            grid.countDistanceStep();
            if (grid.canFork(walk[hop]) && known.add(walk[hop])) {
                int[] exits = Arrays.copyOf(walk, hop + 1);
                exits[hop] ^= 1;
                prefixes.add(new WalkPrefix(exits, size));
            }
        }
    }

    int lastExit() {
        return exits[exits.length - 1];
    }
}
