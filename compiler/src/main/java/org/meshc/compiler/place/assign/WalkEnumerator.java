package org.meshc.compiler.place.assign;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.meshc.compiler.place.floorplan.Slot;

/** Lists the walks of one joint, depth first and in random order. The grid holds each walk while it is visited. */
final class WalkEnumerator {
    /** Takes the walks. */
    interface WalkVisitor {
        /** Is called for each walk so far, as it leaves by an exit. */
        void visit(int exit, double size);

        boolean isDone();
    }

    private static final int UNVISITED = -1;
    private static final int BAR_FIRST = Slot.CROSS << 2 | Slot.BAR;
    private static final int CROSS_FIRST = Slot.BAR << 2 | Slot.CROSS;

    /** To the goal, for the walks that are guided. */
    final DistanceMap distances;

    private final OccupancyGrid grid;
    private int[] exits = {};
    private double[] sizes = {};

    /** For each hop, the turns that are still to be tried after it, two bits each. */
    private int[] untried = {};

    private int top;

    WalkEnumerator(OccupancyGrid grid) {
        this.grid = grid;
        distances = new DistanceMap(grid);
    }

    /** The walk that is being visited. */
    int[] walk() {
        return Arrays.copyOf(exits, top + 1);
    }

    /**
     * Lists the walks up to a size, and returns whether any was pruned for its size.
     *
     * @param guided whether they go only where {@link #distances} says that they can still reach the goal
     * @param only the one walk to be listed, or else null
     */
    boolean enumerate(
            WalkPrefix prefix,
            double[] partSizes,
            double maxSize,
            boolean guided,
            int @Nullable [] only,
            WalkVisitor visitor) {
        int[] mates = grid.fabric.mates;
        int mark = grid.mark();
        int first = prefix.exits().length - 1;
        top = first - 1;
        push(prefix.lastExit(), prefix.size());
        System.arraycopy(prefix.exits(), 0, exits, 0, first);
        if (first > 0) {
            grid.take(exits[first]);
            // The second input of the fork must stay dark.
            grid.take(mates[exits[first - 1]] ^ 1);
        }

        boolean pruned = false;
        while (top >= first) {
            int entry = mates[exits[top]];
            if (untried[top] == UNVISITED) {
                grid.steps++;
                visitor.visit(exits[top], sizes[top]);
                untried[top] = grid.isTaken(entry) ? 0 : turnsAfter(entry, only);
            }
            if (untried[top] == 0 || visitor.isDone()) {
                if (top > first) {
                    grid.setPassage(mates[exits[top - 1]], exits[top], false);
                }
                top--;
                continue;
            }
            int turn = untried[top] & 3;
            untried[top] >>= 2;
            if (grid.canTurn(entry, turn)) {
                double size = sizes[top] + partSizes[Slot.partOf(entry)];
                double left = guided ? distances.from(entry ^ turn) : 0;
                if (size + left <= maxSize) {
                    grid.setPassage(entry, entry ^ turn, true);
                    push(entry ^ turn, size);
                } else {
                    pruned |= left < DistanceMap.FAR || !distances.isComplete();
                }
            }
        }
        grid.undoTo(mark);
        return pruned;
    }

    private int turnsAfter(int entry, int @Nullable [] only) {
        if (only != null) {
            return top + 1 < only.length && only[top] == exits[top] ? entry ^ only[top + 1] : 0;
        }
        return grid.random.nextBoolean() ? BAR_FIRST : CROSS_FIRST;
    }

    private void push(int exit, double size) {
        if (++top >= exits.length) {
            exits = Arrays.copyOf(exits, 2 * top + 16);
            sizes = Arrays.copyOf(sizes, exits.length);
            untried = Arrays.copyOf(untried, exits.length);
        }
        exits[top] = exit;
        sizes[top] = size;
        untried[top] = UNVISITED;
    }
}
