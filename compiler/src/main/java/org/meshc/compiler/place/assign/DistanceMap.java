package org.meshc.compiler.place.assign;

import org.meshc.compiler.place.floorplan.Slot;

/**
 * For each exit, the least size of the parts that light must still pass to reach a target, on slots that are not taken.
 * A way may pass a link twice here, so this is a lower bound. It is a label-correcting search, which on equal cells is
 * breadth first, and its time grows with what it visits and not with the chip.
 */
final class DistanceMap {
    static final double FAR = Double.POSITIVE_INFINITY;

    private final OccupancyGrid grid;
    private final double[] distances;

    /** A distance counts only if its stamp is the epoch, so that clearing costs nothing. */
    private final int[] stamps;

    private final boolean[] queued;
    private final int[] queue;
    private int epoch = 1;
    private int head;
    private int tail;

    DistanceMap(OccupancyGrid grid) {
        this.grid = grid;
        int slots = grid.fabric.mates.length;
        distances = new double[slots];
        stamps = new int[slots];
        queued = new boolean[slots];
        // Only the window's own slots and their mates can be queued.
        queue = new int[Integer.highestOneBit(Math.min(slots, 2 * grid.fabric.usableSlots) + 1) << 1];
    }

    void clear() {
        epoch++;
        while (head != tail) {
            queued[poll()] = false;
        }
    }

    /** Makes a target of a slot, with this much still to go once light has entered it. */
    void addTarget(int entry, double beyond) {
        offer(grid.fabric.mates[entry], beyond);
    }

    /** Lowers the distance of an exit, unless it is already as low. */
    void offer(int exit, double distance) {
        if (distance < from(exit) && exit != grid.fabric.outside) {
            stamps[exit] = epoch;
            distances[exit] = distance;
            if (!queued[exit]) {
                queued[exit] = true;
                push(exit);
            }
        }
    }

    /** Spreads until every distance up to the radius is known. It may be called again with a larger one. */
    void spread(double[] sizes, double radius) {
        for (int deferred = 0; deferred < ((tail - head) & (queue.length - 1)); ) {
            int exit = poll();
            double further = distances[exit] + sizes[Slot.partOf(exit)];
            grid.countDistanceStep();
            if (further > radius) {
                push(exit);
                deferred++;
                continue;
            }
            deferred = 0;
            queued[exit] = false;
            for (int turn = Slot.BAR; turn <= Slot.CROSS; turn++) {
                if (!grid.isTaken(exit) && grid.canTurn(exit, turn)) {
                    addTarget(exit ^ turn, further);
                }
            }
        }
    }

    /** Whether no larger radius would reach more. */
    boolean isComplete() {
        return head == tail;
    }

    /** {@link #FAR} beyond the radius. */
    double from(int exit) {
        return stamps[exit] == epoch ? distances[exit] : FAR;
    }

    /** From the nearer of the slots that a placed end may have. */
    double from(int end, PartialPlacement partial) {
        return Math.min(from(partial.slots[end]), from(partial.otherSlot(end)));
    }

    private void push(int exit) {
        queue[tail] = exit;
        tail = (tail + 1) & (queue.length - 1);
    }

    private int poll() {
        int exit = queue[head];
        head = (head + 1) & (queue.length - 1);
        return exit;
    }
}
