package org.meshc.compiler.place.elm;

import static org.meshc.compiler.place.elm.LightTrace.NONE;

import java.util.Arrays;

/**
 * Finds the encoders of a pipeline's later layers, on segments between two mixers. Each takes light that has mixed since
 * the layer before, and none lies behind another of its own layer. Light that passes beside them is their reference.
 */
final class LayerEncoders {
    /** The share of the power below which a path counts as absent. */
    private static final double FAINT = 2e-3;

    private final Pipeline pipeline;
    private final LightTrace trace;
    private final ArmEncoders arms;

    /** Layer after layer: the slot by which the light leaves each encoder, or NONE, and the segment that it is on. */
    final int[] encoderExits;

    private final int[] segments;
    private final int[] firsts;
    private final int[] found;

    /** By segment: how many later layers its light has passed, and a bit for each source in the last that reaches it. */
    private final int[] depths;

    private final long[] sources;
    private final double[] shares;

    int missing;

    /** How many of the encoders reached none of the outputs when they were last scored. */
    int unread;

    LayerEncoders(PipelineProblem problem, LightTrace trace, ArmEncoders arms) {
        this.pipeline = problem.pipeline;
        this.trace = trace;
        this.arms = arms;
        encoderExits = new int[pipeline.laterEncoders()];
        segments = new int[encoderExits.length];
        found = new int[pipeline.layers().size()];
        firsts = new int[found.length + 1];
        for (int layer = 0; layer < found.length; layer++) {
            firsts[layer + 1] = firsts[layer] + pipeline.layers().get(layer);
        }
        int maxSegments = encoderExits.length == 0 ? 0 : trace.starts.length;
        depths = new int[maxSegments];
        sources = new long[maxSegments];
        shares = new double[maxSegments];
    }

    /** Overwrites the last assignment, and adds the encoders' unused light to the trace. */
    void assign(CellStates candidate) {
        if (encoderExits.length == 0) {
            return;
        }
        Arrays.fill(encoderExits, NONE);
        Arrays.fill(found, 0);
        missing = encoderExits.length;
        for (int arm = 0; arm < trace.armCount; arm++) {
            depths[trace.arms[arm]] = 0;
            sources[trace.arms[arm]] = 1L << arm;
        }
        for (int index = 0; index < trace.mixers; index++) {
            int mixer = trace.order[index];
            int depth = 0;
            long mixed = 0;
            for (int side = 0; side < 2; side++) {
                int feed = trace.feeds[2 * mixer + side];
                if (feed != NONE && depths[feed] >= depth) {
                    mixed = sources[feed] | (depths[feed] == depth ? mixed : 0);
                    depth = depths[feed];
                }
            }
            for (int side = 0; side < 2; side++) {
                assign(trace.treeSegments + 2 * mixer + side, depth, mixed, candidate);
            }
        }
    }

    private void assign(int segment, int layer, long mixed, CellStates candidate) {
        int earlier = layer == 0 ? pipeline.arms() : firsts[layer] - firsts[layer - 1];
        boolean hasRoom =
                layer < found.length && found[layer] < pipeline.layers().get(layer);
        boolean wanted = hasRoom && Long.bitCount(mixed) >= Math.min(2, earlier) && trace.mixerAfter(segment) != NONE;
        int encoderExit = wanted ? arms.encoderExit(segment, candidate.states) : NONE;
        depths[segment] = encoderExit == NONE ? layer : layer + 1;
        sources[segment] = encoderExit == NONE ? mixed : 1L << found[layer];
        if (encoderExit != NONE) {
            int index = firsts[layer] + found[layer]++;
            encoderExits[index] = encoderExit;
            segments[index] = segment;
            missing--;
        }
    }

    /**
     * For each encoder, the mean logarithm of the power that it gets from an arm, plus that of the power that it sends
     * to an output, where every mixer divides evenly.
     */
    double score(LogDetScore outputs) {
        if (encoderExits.length == 0) {
            return 0;
        }
        double score = 0;
        for (int arm = 0; arm < trace.armCount; arm++) {
            spreadFrom(trace.arms[arm]);
            for (int index = 0; index < encoderExits.length; index++) {
                score += logarithm(encoderExits[index] == NONE ? 0 : shares[segments[index]]) / trace.armCount;
            }
        }
        unread = 0;
        for (int index = 0; index < encoderExits.length; index++) {
            spreadFrom(encoderExits[index] == NONE ? 0 : segments[index]);
            double sent = 0;
            for (int place = 0; place < pipeline.outputs(); place++) {
                double share = place < outputs.chosen && encoderExits[index] != NONE
                        ? shares[outputs.segment(trace, place)]
                        : 0;
                sent += share;
                score += logarithm(share) / pipeline.outputs();
            }
            unread += encoderExits[index] != NONE && sent == 0 ? 1 : 0;
        }
        return score;
    }

    private static double logarithm(double share) {
        return StrictMath.log(FAINT + share);
    }

    /** Overwrites each segment's share of the power at the end of this one. */
    private void spreadFrom(int source) {
        Arrays.fill(shares, 0, trace.segments, 0);
        shares[source] = 1;
        for (int index = 0; index < trace.mixers; index++) {
            int mixer = trace.order[index];
            int upper = trace.feeds[2 * mixer];
            int lower = trace.feeds[2 * mixer + 1];
            double half = ((upper == NONE ? 0 : shares[upper]) + (lower == NONE ? 0 : shares[lower])) / 2;
            for (int side = 0; side < 2; side++) {
                int segment = trace.treeSegments + 2 * mixer + side;
                shares[segment] += half * trace.amplitudes[segment] * trace.amplitudes[segment];
            }
        }
    }
}
