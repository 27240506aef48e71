package org.meshc.compiler.place.elm;

import static org.meshc.compiler.place.elm.LightTrace.NONE;

import org.meshc.compiler.place.floorplan.Slot;

/**
 * Decides which of a trace's arms carry features. An encoder can be any cell in cross on the arm whose other track is
 * dark and leads off the chip without meeting another encoder, since that is where its unused light goes.
 */
final class ArmEncoders {
    private final PipelineProblem problem;
    private final Pipeline pipeline;
    private final LightTrace trace;

    /** By arm: the slot by which the light leaves its encoder, or NONE. */
    final int[] encoderExits;

    /** By arm: its column among the pipeline's signals and reference, or NONE if it lacks an encoder. */
    final int[] columns;

    /** How many of the arms that the pipeline wants are not there, or lack an encoder. */
    int missing;

    ArmEncoders(PipelineProblem problem, LightTrace trace) {
        this.problem = problem;
        this.pipeline = problem.pipeline;
        this.trace = trace;
        this.encoderExits = new int[pipeline.arms()];
        this.columns = new int[pipeline.arms()];
    }

    /** Overwrites the last assignment, and adds the encoders' unused light to the trace. */
    void assign(CellStates candidate) {
        int last = NONE;
        for (int arm = 0; arm < trace.armCount && !pipeline.hasPortForEachArm(); arm++) {
            last = trace.starts[trace.arms[arm]] == candidate.reference ? arm : last;
        }
        int signals = 0;
        int references = pipeline.arms() - pipeline.signals();
        missing = pipeline.arms();
        for (int turn = 0; turn < trace.armCount; turn++) {
            int arm = (last + 1 + turn) % trace.armCount;
            boolean wantsSignal = (pipeline.hasPortForEachArm() ? arm : signals) < pipeline.signals();
            encoderExits[arm] =
                    wantsSignal && pipeline.modulatedArms() > 0 ? encoderExit(trace.arms[arm], candidate.states) : NONE;
            if (wantsSignal && (encoderExits[arm] != NONE || pipeline.modulatedArms() == 0)) {
                columns[arm] = signals++;
            } else if (references > 0 && !(wantsSignal && pipeline.hasPortForEachArm())) {
                columns[arm] = pipeline.signals();
                references--;
            } else {
                columns[arm] = NONE;
                continue;
            }
            missing--;
        }
    }

    /**
     * Whether the two arms that meet at this mixer are to be a quarter turn apart. Two features are, so that the reference
     * reads them apart and not just their sum, unless they come straight from one splitter with no cell to tune.
     */
    boolean meetInQuadrature(int mixer) {
        int upper = trace.feeds[2 * mixer];
        int lower = trace.feeds[2 * mixer + 1];
        boolean twins = (trace.starts[upper] ^ trace.starts[lower]) == 1;
        boolean bare =
                trace.offsets[upper + 1] - trace.offsets[upper] + trace.offsets[lower + 1] - trace.offsets[lower] <= 4;
        boolean features = true;
        for (int arm = 0; arm < trace.armCount; arm++) {
            features &= encoderExits[arm] != NONE || (trace.arms[arm] != upper && trace.arms[arm] != lower);
        }
        return features && pipeline.readsReference() && !(twins && bare);
    }

    /** The exit of a cell on this segment that can be an encoder, or NONE. Adds its unused light to the trace. */
    int encoderExit(int segment, byte[] states) {
        for (int index = trace.offsets[segment] + 1; index < trace.offsets[segment + 1]; index++) {
            int exit = trace.exits[index];
            int cell = Slot.partOf(exit);
            if (states[cell] == PipelineProblem.CROSS && problem.mayEncode[cell] && drain(exit ^ 1, states)) {
                return exit;
            }
        }
        return NONE;
    }

    /** Lights the track from this slot if it is dark and leaves the chip at no output. */
    private boolean drain(int first, byte[] states) {
        if (trace.isLit(first)) {
            return false;
        }
        int entry = problem.mates[first];
        while (PipelineProblem.passes(states[Slot.partOf(entry)])) {
            int exit = entry ^ states[Slot.partOf(entry)];
            if (exit == first || trace.isLit(exit) || problem.isPinnedEncoder(Slot.partOf(exit))) {
                return false;
            }
            entry = problem.mates[exit];
        }
        int port = Slot.partOf(entry);
        if (states[port] != PipelineProblem.EXIT
                || (problem.mayDetect[port] && !pipeline.sinks().isEmpty())) {
            return false;
        }
        for (int exit = first; ; exit = entry ^ states[Slot.partOf(entry)]) {
            trace.light(exit);
            entry = problem.mates[exit];
            if (!PipelineProblem.passes(states[Slot.partOf(entry)])) {
                return true;
            }
        }
    }
}
