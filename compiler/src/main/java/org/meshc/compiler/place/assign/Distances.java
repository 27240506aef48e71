package org.meshc.compiler.place.assign;

import org.meshc.compiler.place.floorplan.Lattice;
import org.meshc.compiler.place.floorplan.Slot;

/**
 * For each exit, the least size of the parts that light must still pass to reach a target, on slots that are not taken.
 * A way may pass a link twice here, so this is a lower bound. It is a label-correcting search, which on equal cells is
 * breadth first, and its time grows with what it visits and not with the chip.
 */
final class Distances {
    static final double FAR = Double.POSITIVE_INFINITY;

    private final Board board;
    private final double[] distances;
    private final int[] stamps;
    private final boolean[] queued;
    private final int[] queue;
    private int epoch;
    private int head;
    private int tail;

    Distances(Board board) {
        this.board = board;
        int slots = board.fabric.mates.length;
        distances = new double[slots];
        stamps = new int[slots];
        queued = new boolean[slots];
        // Only the window's own slots and their mates can wait.
        queue = new int[Integer.highestOneBit(Math.min(slots, 2 * board.fabric.usableSlots) + 1) << 1];
        clear();
    }

    void clear() {
        epoch++;
        while (head != tail) {
            queued[poll()] = false;
        }
    }

    /** Makes a target of the link at this exit. */
    void aimAt(int exit) {
        aimAt(exit, 0);
    }

    /** The same, with this much still to go from there. */
    void aimAt(int exit, double beyond) {
        if (exit != Lattice.OPEN) {
            offer(exit, beyond);
        }
    }

    /** Spreads until every distance up to the radius is known. It may be called again with a larger one. */
    void spread(double[] sizes, double radius) {
        int[] mates = board.fabric.mates;
        for (int waiting = 0; waiting < ((tail - head) & (queue.length - 1)); ) {
            int exit = poll();
            double further = distances[exit] + sizes[Slot.partOf(exit)];
            board.steps++;
            board.measuring++;
            if (further > radius) {
                push(exit);
                waiting++;
                continue;
            }
            waiting = 0;
            queued[exit] = false;
            if (!board.isTaken(exit)) {
                for (int turn = Slot.BAR; turn <= Slot.CROSS; turn++) {
                    if (board.canTurn(exit, turn) && mates[exit ^ turn] != Lattice.OPEN) {
                        offer(mates[exit ^ turn], further);
                    }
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

    private void offer(int exit, double distance) {
        if (distance < from(exit)) {
            stamps[exit] = epoch;
            distances[exit] = distance;
            if (!queued[exit]) {
                queued[exit] = true;
                push(exit);
            }
        }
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
