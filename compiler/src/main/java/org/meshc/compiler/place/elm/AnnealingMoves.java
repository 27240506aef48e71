package org.meshc.compiler.place.elm;

import java.util.SplittableRandom;
import org.meshc.compiler.place.floorplan.Slot;

/** Changes a candidate a little, near its light, and takes the change back. */
final class AnnealingMoves {
    private static final int MAX_CHANGES = 16;

    /** The chance that a change is followed by another, at most {@link #REACH} cells further along the light. */
    private static final double FOLLOW = 0.7;

    private static final int REACH = 4;

    // Out of 100 moves. The rest divert the light.
    private static final int NEW_REFERENCE = 2;
    private static final int NEW_ROOT = 1;
    private static final int TAP = 10;
    private static final int NEW_SPLITTER = 10;

    private final PipelineProblem problem;
    private final CellStates candidate;
    private final byte[] states;
    private final SplittableRandom random;
    private final int[] changedParts = new int[MAX_CHANGES];
    private final byte[] oldStates = new byte[MAX_CHANGES];
    private int changes;
    private int oldRoot;
    private int oldReference;

    AnnealingMoves(CellStates candidate, SplittableRandom random) {
        this.problem = candidate.problem;
        this.candidate = candidate;
        this.states = candidate.states;
        this.random = random;
    }

    /** Makes one move from the candidate that this trace follows. Returns whether anything changed. */
    boolean make(LightTrace trace) {
        changes = 0;
        oldRoot = candidate.root;
        oldReference = candidate.reference;
        int kind = random.nextInt(100);
        if (kind < NEW_REFERENCE) {
            candidate.reference = trace.starts[trace.arms[random.nextInt(trace.armCount)]];
        } else if (kind < NEW_REFERENCE + NEW_ROOT) {
            candidate.root ^= problem.mutable[Slot.partOf(candidate.root)] ? 1 : 0;
        } else if (kind < NEW_REFERENCE + NEW_ROOT + TAP) {
            tap(trace);
        } else if (kind < NEW_REFERENCE + NEW_ROOT + TAP + NEW_SPLITTER) {
            moveSplitter(trace);
        } else {
            int index = random.nextInt(trace.exitCount);
            divert(trace, trace.exits[index], index < trace.offsets[trace.treeSegments]);
        }
        return changes > 0 || candidate.root != oldRoot || candidate.reference != oldReference;
    }

    /** Keeps the move. The cells that it has left dark fall back to rest, and the root moves up to the first splitter. */
    void keep(LightTrace before, LightTrace after) {
        for (int index = 0; index < before.exitCount + changes; index++) {
            int part = index < changes ? changedParts[index] : Slot.partOf(before.exits[index - changes]);
            if (states[part] != problem.rest[part] && !after.passesThrough(part)) {
                states[part] = problem.rest[part];
            }
        }
        candidate.root = after.onward[0] != LightTrace.NONE ? after.ends[0] : problem.mates[after.starts[0]];
    }

    void undo() {
        while (changes > 0) {
            changes--;
            states[changedParts[changes]] = oldStates[changes];
        }
        candidate.root = oldRoot;
        candidate.reference = oldReference;
    }

    /** Changes a lit cell, and often some cells further along the light's new way, to steer it back. */
    private void divert(LightTrace trace, int firstExit, boolean inTree) {
        int exit = firstExit;
        change(trace, Slot.partOf(exit), inTree);
        while (random.nextDouble() < FOLLOW) {
            exit ^= random.nextInt(4) == 0 ? 0 : 1;
            for (int steps = 1 + random.nextInt(REACH); steps > 0; steps--) {
                int entry = problem.mates[exit];
                byte state = states[Slot.partOf(entry)];
                if (state >= PipelineProblem.EXIT) {
                    return;
                }
                exit = entry ^ (PipelineProblem.passes(state) ? state : anyPass());
            }
            change(trace, Slot.partOf(exit), inTree);
        }
    }

    private void change(LightTrace trace, int part, boolean inTree) {
        byte state = states[part];
        if (!PipelineProblem.passes(state)) {
            boolean relabel = inTree && random.nextInt(4) == 0;
            byte other = state == PipelineProblem.MIX ? PipelineProblem.SPLIT : PipelineProblem.MIX;
            set(part, relabel ? other : anyPass());
        } else if (random.nextBoolean() || isCrossedBothWays(trace, part)) {
            set(part, (byte) (state ^ 1));
        } else {
            set(part, inTree && random.nextBoolean() ? PipelineProblem.SPLIT : PipelineProblem.MIX);
        }
    }

    private static boolean isCrossedBothWays(LightTrace trace, int part) {
        int first = Slot.PER_PART * part;
        return (trace.leaves(first) || trace.leaves(first + 1)) && (trace.leaves(first + 2) || trace.leaves(first + 3));
    }

    /** Removes one arm and starts another, so that their number stays the same. */
    private void moveSplitter(LightTrace trace) {
        if (trace.armCount == problem.pipeline.arms()) {
            int arm = trace.arms[random.nextInt(trace.armCount)];
            set(Slot.partOf(trace.starts[arm]), anyPass());
        }
        set(Slot.partOf(trace.exits[random.nextInt(trace.offsets[trace.treeSegments])]), PipelineProblem.SPLIT);
    }

    /** Goes inwards from a dark port, or a mixer's dark input, and takes a share of the first light that comes its way. */
    private void tap(LightTrace trace) {
        int entry = trace.mixers > 0 && random.nextBoolean()
                ? trace.starts[trace.treeSegments + random.nextInt(2 * trace.mixers)] ^ Slot.BAR
                : problem.outlets[random.nextInt(problem.outlets.length)];
        if (trace.isLit(entry)) {
            return;
        }
        for (int steps = 0; steps < states.length; steps++) {
            int exit = problem.mates[entry];
            int part = Slot.partOf(exit);
            if (!PipelineProblem.passes(states[part])) {
                return;
            }
            if (trace.leaves(exit ^ 1) && candidate.window[part] && random.nextInt(4) > 0) {
                set(part, random.nextInt(3) == 0 ? (byte) (states[part] ^ 1) : PipelineProblem.SPLIT);
                return;
            }
            if (!trace.isLit(exit ^ 1) && random.nextInt(3) == 0) {
                set(part, (byte) (states[part] ^ 1));
            }
            entry = exit ^ states[part];
        }
    }

    private byte anyPass() {
        return random.nextBoolean() ? PipelineProblem.BAR : PipelineProblem.CROSS;
    }

    private void set(int part, byte state) {
        if (candidate.window[part] && changes < MAX_CHANGES) {
            changedParts[changes] = part;
            oldStates[changes++] = states[part];
            states[part] = state;
        }
    }
}
