package org.meshc.compiler.place.assign;

import org.jspecify.annotations.Nullable;

/** One backtracking search through the moves of an ear, with limits on its steps and on the walks of each move. */
final class DepthFirstPass {
    static final int ALL_WALKS = Integer.MAX_VALUE;

    final EarSearch ear;
    final int walksPerMove;

    /** Whether its moves take only the walks that a {@link BusRouter} has agreed for them. */
    final boolean isNegotiated;

    /** Those walks, once the first move has asked for them. */
    int @Nullable [][] agreed;

    private final OccupancyGrid grid;
    private long walkLimit;
    private long totalLimit;
    private int deepestMove = -1;
    private boolean hasEnough;
    private boolean wasCutOff;

    DepthFirstPass(EarSearch ear, int walksPerMove, long budget, boolean isNegotiated) {
        this.ear = ear;
        this.walksPerMove = walksPerMove;
        this.isNegotiated = isNegotiated;
        grid = ear.expansion.grid;
        hasEnough = ear.hasEnough();
        walkLimit = grid.walkSteps() + budget;
        totalLimit = grid.steps + EarSearch.DISTANCE_ALLOWANCE * budget + (long) ear.moves.size() * grid.fabric.outside;
    }

    /** Returns whether it ended before any of its limits. */
    boolean run() {
        grid.steps++;
        descend(0, ear.parent, 0);
        return !wasCutOff;
    }

    /** Makes the moves from this index on. The grid holds the placement, whose earlier moves have this excess. */
    void descend(int index, PartialPlacement partial, double excess) {
        if (index < ear.moves.size()) {
            new MoveSearch(this, index, partial).run(excess);
        } else if (ear.expansion.goals.haveWaysOut(partial)) {
            ear.children.offer(partial);
            hasEnough = ear.hasEnough();
        }
    }

    /** The first time that a move is reached, it gets the steps that its shortest walk needs, however long that is. */
    void allowFor(int index, double shortest, int prefixes) {
        if (index > deepestMove) {
            deepestMove = index;
            walkLimit += (long) (4 * shortest);
            totalLimit += (long) (4 * shortest)
                    + 8L * prefixes * grid.graph.jointsAt(ear.moves.get(index).start()).length;
        }
    }

    /** Whether a move that has found this many walks must stop, which then cuts the pass off. */
    boolean mustStop(int walks) {
        if (walks >= walksPerMove || hasEnough || grid.walkSteps() > walkLimit || grid.steps > totalLimit) {
            wasCutOff = true;
            return true;
        }
        return false;
    }
}
