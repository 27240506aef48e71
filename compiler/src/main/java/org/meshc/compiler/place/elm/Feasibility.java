package org.meshc.compiler.place.elm;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntPredicate;
import org.meshc.compiler.place.floorplan.Slot;

/** Where a candidate's light goes, and how far that is from what the pipeline asks for. */
final class Feasibility {
    /** What a fault costs, on top of 1 for each output. */
    private static final double FAULT = 5;

    private final PipelineProblem problem;
    final LightTrace trace;
    final ArmEncoders arms;
    final LayerEncoders layers;

    /** How many of the pipeline's demands on the light are not met. */
    int faults;

    Feasibility(PipelineProblem problem) {
        this.problem = problem;
        this.trace = new LightTrace(problem);
        this.arms = new ArmEncoders(problem, trace);
        this.layers = new LayerEncoders(problem, trace, arms);
    }

    /** Overwrites what was followed before. Returns false for light that no placement may have. */
    boolean follow(CellStates candidate) {
        if (!trace.follow(candidate)) {
            return false;
        }
        arms.assign(candidate);
        layers.assign(candidate);
        faults = arms.missing + layers.missing + trace.walls + strayArms();
        // It takes one mixer fewer than there are arms to join them all.
        faults += problem.pipeline.mixes() && trace.mixers < Math.max(1, trace.armCount - 1) ? 1 : 0;
        faults += problem.ring.length == 0 || ringCoupler(mixer -> true) != LightTrace.NONE ? 0 : 1;
        faults += problem.pinnedEncoders.length == 0 ? 0 : strayEncoders();
        return true;
    }

    /** The score less what each fault costs, which is more than the power that fixing it takes from the outputs. */
    double score(LogDetScore logDet, RandomCouplings region, int draws) {
        double score = logDet.score(trace, arms, region, draws) + layers.score(logDet);
        return score - (FAULT + problem.pipeline.outputs()) * faults - FAULT * unread(logDet);
    }

    /** Whether the other light differs only in cells that no score depends on, such as those on a way off the chip. */
    boolean scoresAs(Feasibility other) {
        LightTrace that = other.trace;
        if (problem.ring.length > 0
                || layers.encoderExits.length > 0
                || faults != other.faults
                || trace.segments != that.segments
                || trace.outletCount != that.outletCount
                || !Arrays.equals(arms.columns, other.arms.columns)) {
            return false;
        }
        for (int segment = 0; segment < trace.segments; segment++) {
            boolean counts = isUsed(segment);
            if (counts != other.isUsed(segment)
                    || (segment > 0 && trace.starts[segment] != that.starts[segment])
                    || trace.onward[segment] != that.onward[segment]
                    || (counts && trace.amplitudes[segment] != that.amplitudes[segment])) {
                return false;
            }
        }
        return true;
    }

    private boolean isUsed(int segment) {
        return trace.onward[segment] != LightTrace.NONE || problem.mayDetect[Slot.partOf(trace.ends[segment])];
    }

    /** Whether the pipeline has all that it asks for, with the outputs that this score last chose. */
    boolean isComplete(LogDetScore logDet) {
        return faults == 0 && unread(logDet) == 0 && logDet.chosen == problem.pipeline.outputs();
    }

    /** How many of the arms and later encoders, and the ring if there is one, do not affect the chosen outputs. */
    private int unread(LogDetScore logDet) {
        if (problem.ring.length == 0) {
            return logDet.unseen + layers.unread;
        }
        BitSet read = trace.mixersBefore(logDet.outlets(trace));
        return logDet.unseen + layers.unread + (ringCoupler(read::get) == LightTrace.NONE ? 1 : 0);
    }

    /**
     * A cell of the ring that light passes on its way from one mixer to another of these, or NONE. After the last mixer a
     * ring would only dim a detector, and the readout would undo that.
     */
    int ringCoupler(IntPredicate mixers) {
        for (int segment = trace.treeSegments; segment < trace.segments; segment++) {
            for (int index = trace.offsets[segment]; index < trace.offsets[segment + 1]; index++) {
                int mixer = trace.mixerAfter(segment);
                if (problem.mayCouple[Slot.partOf(trace.exits[index])]
                        && mixer != LightTrace.NONE
                        && mixers.test(mixer)) {
                    return Slot.partOf(trace.exits[index]);
                }
            }
        }
        return LightTrace.NONE;
    }

    /** Where the program names both ports of each arm and nothing mixes them, the arms that end at another port. */
    private int strayArms() {
        Pipeline pipeline = problem.pipeline;
        int strays = 0;
        if (!pipeline.mixes()
                && pipeline.hasPortForEachArm()
                && !pipeline.sinks().isEmpty()) {
            for (int arm = 0; arm < trace.armCount; arm++) {
                strays += trace.ends[arm] == problem.outlets[arm] ? 0 : 1;
            }
        }
        return strays;
    }

    /** An encoder that the program sets modulates whatever passes it, so it must be dark unless it is an arm's. */
    private int strayEncoders() {
        int lit = 0;
        for (int cell : problem.pinnedEncoders) {
            lit += trace.passesThrough(cell) ? 1 : 0;
        }
        for (int arm = 0; arm < trace.armCount; arm++) {
            lit -= arms.encoderExits[arm] == LightTrace.NONE ? 0 : 1;
        }
        return lit;
    }
}
