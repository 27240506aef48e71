package org.meshc.compiler.place.assign;

import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds ways to add one ear to one parent, by iterative deepening on the <em>excess</em>: by how much the ear's free
 * joints are longer together than they might be. Each depth is searched in full if its budget allows, and otherwise by
 * short random passes.
 */
final class EarSearch {
    /** How many times its budget a depth may spend with its distances counted. */
    static final int DISTANCE_ALLOWANCE = 6;

    private static final int MAX_DEPTHS = 24;
    private static final int BUS_DEPTHS = 9;
    private static final int STEPS_PER_MOVE = 60;

    final Expansion expansion;
    final PartialPlacement parent;
    final List<Move> moves;
    final ChildPool children;

    /** The index of the last move whose length is free, or −1. */
    final int lastFree;

    // The walks of the current depth have more excess than the one, and no more than the other.
    double minExcess = -1;
    double maxExcess;

    /** Whether the current depth has left out a walk that a deeper one would take. */
    boolean isWorthDeepening;

    private final OccupancyGrid grid;
    private final int childLimit;
    private final int childrenBefore;
    private final boolean isBus;

    EarSearch(Expansion expansion, PartialPlacement parent, List<Move> moves, int childLimit, ChildPool children) {
        this.expansion = expansion;
        this.parent = parent;
        this.moves = moves;
        this.childLimit = childLimit;
        this.children = children;
        grid = expansion.grid;
        childrenBefore = children.offered;
        lastFree = IntStream.range(0, moves.size())
                .reduce(-1, (last, at) -> moves.get(at).isExact() ? last : at);
        isBus = lastFree == 0 && expansion.busRouter.canRoute(moves, parent);
        if (children.hasIncumbent()
                && lastFree >= 0
                && expansion.extents[moves.get(lastFree).joint()] != null) {
            // A walk that is to come near a length is as good wherever it is found, so all that would improve are
            // taken.
            maxExcess = Math.max(0, Math.floor(children.incumbent / ExtentTarget.MISS_PENALTY) - 1);
        }
    }

    /** Returns whether it has found all the children that there are. */
    boolean run() {
        double size = moves.stream()
                .mapToDouble(move -> 1 + expectedSize(move.joint()) / 4)
                .sum();
        long budget = (long) (STEPS_PER_MOVE * size * Math.sqrt(size) * (childLimit + 8));
        int depths = isBus ? Math.min(MAX_DEPTHS, BUS_DEPTHS + 2 * childLimit) : MAX_DEPTHS;
        boolean isExhaustive = true;
        for (int depth = 0; depth < depths; depth += found() > 0 ? 4 : 1) {
            isWorthDeepening = false;
            isExhaustive &= searchDepth(budget);
            if (hasEnough() || !isWorthDeepening) {
                return isExhaustive && !hasEnough();
            }
            minExcess = maxExcess;
            maxExcess = Math.max(maxExcess + 1, Math.floor(maxExcess * 1.25));
        }
        return false;
    }

    private double expectedSize(int joint) {
        ExtentTarget extent = expansion.extents[joint];
        double size = extent == null ? Math.abs(grid.graph.joint(joint).length()) : extent.target();
        return Math.min(expansion.capacity, size);
    }

    /** Returns whether the depth was searched in full. */
    private boolean searchDepth(long budget) {
        long walkLimit = grid.walkSteps() + budget;
        long totalLimit = grid.steps + DISTANCE_ALLOWANCE * budget;
        if (new DepthFirstPass(this, DepthFirstPass.ALL_WALKS, budget / (isBus ? 8 : 2), false).run()) {
            return true;
        }
        if (isBus) {
            int before;
            do {
                before = found();
                new DepthFirstPass(this, 1, Integer.MAX_VALUE, true).run();
            } while (found() > before && !hasEnough());
            return false;
        }
        isWorthDeepening |= lastFree >= 0;
        while (grid.walkSteps() < walkLimit && grid.steps < totalLimit && !hasEnough()) {
            new DepthFirstPass(this, 1 + grid.random.nextInt(2), budget / 8, false).run();
        }
        return false;
    }

    private int found() {
        return children.offered - childrenBefore;
    }

    boolean hasEnough() {
        return found() >= childLimit;
    }
}
