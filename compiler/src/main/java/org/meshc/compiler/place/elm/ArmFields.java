package org.meshc.compiler.place.elm;

import static org.meshc.compiler.place.elm.LightTrace.NONE;

import java.util.Arrays;

/** Carries the field from each arm through a trace's mixers, for some draws of the random region. */
final class ArmFields {
    /**
     * The reference's field counts this many times over, because a feature's product with the reference varies more
     * than its product with another feature, and is all that tells x from −x.
     */
    private static final double REFERENCE_WEIGHT = 2;

    private final Pipeline pipeline;
    private final int width;
    private final double[] powerNeeded;
    private double[] work = new double[0];

    ArmFields(Pipeline pipeline) {
        this.pipeline = pipeline;
        this.width = 2 * pipeline.columns();
        this.powerNeeded = new double[2 * pipeline.arms()];
    }

    /** Writes, for each of the trace's outlets from this offset on, the real and imaginary field from each column. */
    void atOutlets(LightTrace trace, ArmEncoders arms, RandomCouplings draws, int draw, double[] into, int offset) {
        // One row more than there are segments, at the front: darkness, for a mixer's input that nothing feeds.
        if (work.length < width * (trace.segments + 1)) {
            work = new double[2 * width * (trace.segments + 1)];
        }
        double field = armField(trace);
        for (int arm = 0; arm < trace.armCount; arm++) {
            int row = row(trace.arms[arm]);
            int column = arms.columns[arm];
            Arrays.fill(work, row, row + width, 0);
            if (column != NONE) {
                work[row + 2 * column] =
                        column == pipeline.signals() && pipeline.readsReference() ? REFERENCE_WEIGHT * field : field;
            }
        }
        for (int index = 0; index < trace.mixers; index++) {
            int mixer = trace.order[index];
            mix(trace, arms, mixer, draws.table(), draws.offset(trace.mixerCells[mixer], draw));
        }
        for (int outlet = 0; outlet < trace.outletCount; outlet++) {
            System.arraycopy(work, row(trace.outlets[outlet]), into, offset + outlet * width, width);
        }
    }

    private int row(int segment) {
        return width * (segment + 1);
    }

    /** The field with which every arm ends, when the splitters make up for unequal loss. */
    private double armField(LightTrace trace) {
        double total = 0;
        for (int segment = trace.treeSegments - 1; segment >= 0; segment--) {
            int next = trace.onward[segment];
            double after = next != NONE && next < trace.treeSegments ? powerNeeded[next] + powerNeeded[next + 1] : 1;
            powerNeeded[segment] = after / (trace.amplitudes[segment] * trace.amplitudes[segment]);
            total += segment < Math.max(1, pipeline.sources().size()) ? powerNeeded[segment] : 0;
        }
        return 1 / Math.sqrt(total);
    }

    private void mix(LightTrace trace, ArmEncoders arms, int mixer, double[] coefficients, int at) {
        double[] rows = work;
        int segment = trace.treeSegments + 2 * mixer;
        double upperBar = coefficients[at] * trace.amplitudes[segment];
        double upperCross = coefficients[at + 1] * trace.amplitudes[segment];
        double lowerBar = coefficients[at] * trace.amplitudes[segment + 1];
        double lowerCross = coefficients[at + 1] * trace.amplitudes[segment + 1];
        boolean fixed = trace.joinsArms(mixer);
        boolean quarter = fixed && arms.meetInQuadrature(mixer);
        double cosine = fixed ? (quarter ? 0 : 1) : coefficients[at + 2];
        double sine = fixed ? (quarter ? 1 : 0) : coefficients[at + 3];
        int first = row(trace.feeds[2 * mixer]);
        int second = row(trace.feeds[2 * mixer + 1]);
        int upper = row(segment);
        int lower = upper + width;
        for (int column = 0; column < width; column += 2) {
            double firstReal = rows[first + column];
            double firstImaginary = rows[first + column + 1];
            double secondReal = cosine * rows[second + column] - sine * rows[second + column + 1];
            double secondImaginary = sine * rows[second + column] + cosine * rows[second + column + 1];
            rows[upper + column] = upperBar * firstReal + upperCross * secondReal;
            rows[upper + column + 1] = upperBar * firstImaginary + upperCross * secondImaginary;
            rows[lower + column] = lowerCross * firstReal - lowerBar * secondReal;
            rows[lower + column + 1] = lowerCross * firstImaginary - lowerBar * secondImaginary;
        }
    }
}
