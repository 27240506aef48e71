package org.meshc.compiler.place.route;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;
import org.meshc.compiler.place.floorplan.Fabric;
import org.meshc.compiler.place.floorplan.Slot;

/**
 * Counts the routes that can run side by side from the nets' sources to their sinks, whichever goes to which, by
 * augmenting paths. Where that is fewer than the nets, no search can lay them. O(nets × slots).
 */
final class MaximumFlow {
    private static final int FREE = -1;
    private static final int SOURCE = -2;

    /** The light from one exit moves to another. An augmenting path is a chain of these. */
    private record Augmentation(int from, int to, @Nullable Augmentation earlier) {}

    private MaximumFlow() {}

    /** Takes the route that each net has when it is alone. */
    static boolean carries(Fabric fabric, List<NetRoute> nets) {
        BitSet lastExits = new BitSet();
        nets.forEach(net -> lastExits.set(net.walk()[net.walk().length - 1]));
        int[] feeders = new int[fabric.outside];
        Arrays.fill(feeders, FREE);
        return nets.stream().allMatch(net -> augment(fabric, net.walk()[0], lastExits, feeders));
    }

    /**
     * Searches breadth first. Light that takes an exit which is in use displaces the light there, whose feeder must then
     * find another.
     *
     * @param feeders for each exit that carries a route, the exit before it. It is updated
     */
    private static boolean augment(Fabric fabric, int first, BitSet lastExits, int[] feeders) {
        BitSet seen = new BitSet();
        Queue<Augmentation> queue = new ArrayDeque<>(List.of(new Augmentation(SOURCE, first, null)));
        while (!queue.isEmpty()) {
            Augmentation last = queue.remove();
            if (feeders[last.to] == FREE && lastExits.get(last.to)) {
                for (Augmentation each = last; each != null; each = each.earlier) {
                    feeders[each.to] = each.from;
                }
                return true;
            }
            int from = feeders[last.to] == FREE ? last.to : feeders[last.to];
            if (from == SOURCE || seen.get(from)) {
                continue;
            }
            seen.set(from);
            int entry = fabric.mates[from];
            for (int turn = Slot.BAR; turn <= Slot.CROSS; turn++) {
                if (fabric.allows(entry, turn) && !fabric.held[entry ^ turn]) {
                    queue.add(new Augmentation(from, entry ^ turn, last));
                }
            }
            if (from != last.to) {
                queue.add(new Augmentation(FREE, from, last));
            }
        }
        return false;
    }
}
