package org.meshc.compiler.place.elm;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.meshc.compiler.place.floorplan.Slot;

/**
 * Follows a candidate's light, and reduces it to a small graph. A <em>segment</em> runs through cells in bar or cross
 * until it meets a splitter, a mixer or a port. The splitters' segments come first and form a tree, whose leaves are
 * the <em>arms</em>. Each run overwrites the last, in time proportional to the lit cells, and allocates nothing.
 */
final class LightTrace {
    static final int NONE = -1;

    private final PipelineProblem problem;
    private final int[] mates;

    /** The run in which light last left by each slot, and in which each part last split or mixed. */
    private final int[] litIn;

    private final int[] metIn;
    private int run;

    /** Every slot by which light leaves a part, segment after segment. */
    final int[] exits;

    int exitCount;

    // By segment. Its exits are exits[offsets[s]] up to exits[offsets[s + 1]].
    final int[] starts;
    final int[] offsets;
    final int[] ends;
    final double[] amplitudes;
    /** The first of the two segments that leave the cell at its end, by side; NONE at a port. */
    final int[] onward;

    int segments;
    int treeSegments;

    final int[] arms;
    int armCount;

    /** The segments that end at a port which may have an output. */
    final int[] outlets;

    int outletCount;

    /** How many segments end where no light may come. */
    int walls;

    // By mixer. Mixer m sends out the segments treeSegments + 2 m and the next.
    final int[] mixerCells;
    /** Two for each mixer: the segment that enters on each side, or NONE. */
    final int[] feeds;
    /** The mixers, each after those that feed it. */
    final int[] order;

    int mixers;
    private final int[] mixerOf;
    private final int[] waiting;

    LightTrace(PipelineProblem problem) {
        this.problem = problem;
        this.mates = problem.mates;
        int parts = problem.rest.length;
        int maxSegments = 2 * parts + 2;
        this.litIn = new int[mates.length];
        this.metIn = new int[parts];
        this.exits = new int[mates.length];
        this.starts = new int[maxSegments];
        this.offsets = new int[maxSegments];
        this.ends = new int[maxSegments];
        this.amplitudes = new double[maxSegments];
        this.onward = new int[maxSegments];
        this.arms = new int[problem.pipeline.arms()];
        this.outlets = new int[problem.outlets.length];
        this.mixerCells = new int[parts];
        this.feeds = new int[2 * parts];
        this.order = new int[parts];
        this.mixerOf = new int[parts];
        this.waiting = new int[parts];
    }

    /** Returns whether the light is feed-forward and goes one way along each link. */
    boolean follow(CellStates candidate) {
        run++;
        exitCount = 0;
        armCount = 0;
        outletCount = 0;
        walls = 0;
        mixers = 0;
        return addSources(candidate) && followTree(candidate.states) && followRegion(candidate.states) && sortMixers();
    }

    /** Whether the link at this slot carries light either way. */
    boolean isLit(int slot) {
        return litIn[slot] == run || litIn[mates[slot]] == run;
    }

    /** Whether two arms meet at this mixer with no random phase on either. */
    boolean joinsArms(int mixer) {
        int upper = feeds[2 * mixer];
        int lower = feeds[2 * mixer + 1];
        return Math.min(upper, lower) != NONE && Math.max(upper, lower) < treeSegments;
    }

    /** The mixer at the end of a segment of the region, or NONE at a port. */
    int mixerAfter(int segment) {
        return onward[segment] == NONE ? NONE : (onward[segment] - treeSegments) / 2;
    }

    /** The mixers from which light goes on to one of these slots. */
    BitSet mixersBefore(List<Integer> slots) {
        BitSet before = new BitSet();
        for (int index = mixers - 1; index >= 0; index--) {
            for (int side = 0; side < 2; side++) {
                int segment = treeSegments + 2 * order[index] + side;
                if (onward[segment] == NONE ? slots.contains(ends[segment]) : before.get(mixerAfter(segment))) {
                    before.set(order[index]);
                }
            }
        }
        return before;
    }

    /** The exits of the segments from one up to, but not including, another. */
    IntStream exitsOf(int first, int end) {
        return Arrays.stream(exits, offsets[first], offsets[end]);
    }

    boolean passesThrough(int cell) {
        return isLit(Slot.PER_PART * cell) || isLit(Slot.PER_PART * cell + 1);
    }

    boolean leaves(int exit) {
        return litIn[exit] == run;
    }

    void light(int exit) {
        litIn[exit] = run;
        exits[exitCount++] = exit;
    }

    private boolean addSources(CellStates candidate) {
        if (problem.inlets.length > 0) {
            segments = problem.inlets.length;
            System.arraycopy(problem.inlets, 0, starts, 0, segments);
            return true;
        }
        int exit = mates[candidate.root];
        while (PipelineProblem.passes(candidate.states[Slot.partOf(exit)])) {
            int entry = exit ^ candidate.states[Slot.partOf(exit)];
            if (entry == candidate.root) {
                return false;
            }
            exit = mates[entry];
        }
        starts[0] = exit;
        segments = 1;
        return problem.maySupply[Slot.partOf(exit)];
    }

    private boolean followTree(byte[] states) {
        int splittersLeft = arms.length - segments;
        for (int segment = 0; segment < segments; segment++) {
            if (!walk(segment, states)) {
                return false;
            }
            int part = Slot.partOf(ends[segment]);
            if (metIn[part] == run) {
                return false;
            }
            if (states[part] == PipelineProblem.SPLIT && splittersLeft > 0) {
                splittersLeft--;
                metIn[part] = run;
                mixerOf[part] = NONE;
                onward[segment] = branch(ends[segment]);
            } else {
                arms[armCount++] = segment;
            }
        }
        treeSegments = segments;
        return true;
    }

    private boolean followRegion(byte[] states) {
        for (int arm = 0; arm < armCount; arm++) {
            if (!arrive(arms[arm], states)) {
                return false;
            }
        }
        for (int segment = treeSegments; segment < segments; segment++) {
            if (!walk(segment, states) || !arrive(segment, states)) {
                return false;
            }
        }
        return true;
    }

    private boolean walk(int segment, byte[] states) {
        offsets[segment] = exitCount;
        double amplitude = 1;
        int exit = starts[segment];
        while (true) {
            int entry = mates[exit];
            if (litIn[entry] == run || litIn[exit] == run) {
                return false;
            }
            light(exit);
            amplitude *= problem.amplitudes[Slot.partOf(exit)];
            byte state = states[Slot.partOf(entry)];
            if (!PipelineProblem.passes(state)) {
                ends[segment] = entry;
                amplitudes[segment] = amplitude;
                offsets[segment + 1] = exitCount;
                return true;
            }
            exit = entry ^ state;
        }
    }

    private int branch(int entry) {
        starts[segments++] = (entry ^ Slot.BAR) & ~1;
        starts[segments++] = (entry ^ Slot.BAR) | 1;
        return segments - 2;
    }

    private boolean arrive(int segment, byte[] states) {
        int part = Slot.partOf(ends[segment]);
        if (states[part] >= PipelineProblem.EXIT) {
            onward[segment] = NONE;
            walls += states[part] == PipelineProblem.WALL ? 1 : 0;
            if (problem.mayDetect[part]) {
                outlets[outletCount++] = segment;
            }
            return true;
        }
        if (metIn[part] != run) {
            metIn[part] = run;
            mixerOf[part] = mixers;
            mixerCells[mixers] = part;
            waiting[mixers] = 0;
            Arrays.fill(feeds, 2 * mixers, 2 * mixers + 2, NONE);
            mixers++;
            branch(ends[segment]);
        }
        int mixer = mixerOf[part];
        if (mixer == NONE || !problem.pipeline.mixes()) {
            return false;
        }
        feeds[2 * mixer + (ends[segment] & 1)] = segment;
        waiting[mixer] += segment < treeSegments ? 0 : 1;
        onward[segment] = treeSegments + 2 * mixer;
        return true;
    }

    /** Kahn's algorithm. Mixers that are left over lie on a loop. */
    private boolean sortMixers() {
        int sorted = 0;
        for (int mixer = 0; mixer < mixers; mixer++) {
            if (waiting[mixer] == 0) {
                order[sorted++] = mixer;
            }
        }
        for (int next = 0; next < sorted; next++) {
            for (int side = 0; side < 2; side++) {
                int after = mixerAfter(treeSegments + 2 * order[next] + side);
                if (after != NONE && --waiting[after] == 0) {
                    order[sorted++] = after;
                }
            }
        }
        return sorted == mixers;
    }
}
