package org.meshc.compiler.place.elm;

import java.util.List;
import java.util.stream.IntStream;

/**
 * Chooses a trace's outputs and scores them, by how much a readout could learn from their readings.
 *
 * <p>A detector with the field {@code a · x} reads the quadratic form {@code Re(a aᴴ)} of the real inputs. Of phases it
 * reads the whole of {@code a aᴴ} but its diagonal, which is the same for every row. The score is the logarithm of the
 * volume that the outputs' forms span, averaged over draws of the random region. It grows with power, and collapses
 * when two inputs pass through one waveguide or two detectors see the same thing. The volume is the determinant of the
 * forms' Gram matrix, so a pivoted Cholesky factorisation picks the outputs greedily and measures them in one pass, in
 * O(draws × outlets × outputs × (arms + outputs)).
 */
final class LogDetScore {
    /** The part of each reading, squared, that counts as new even when other detectors have read the same. */
    private static final double REGULARISER = 1e-4;

    /** The logarithm of what an output counts for when there is none. */
    private static final double ABSENT = -12;

    /** The cost of each output that an arm does not reach. The first such gap costs three times as much. */
    private static final double GAP = 0.7;

    /** Products are rescaled by this power of two so that they cannot underflow. */
    private static final double TINY = 0x1p-400;

    private static final double LOG_TINY = StrictMath.log(TINY);

    private final Pipeline pipeline;
    private final ArmFields fields;
    private final int width;
    private final int stride;
    private final double[] vectors;
    private final double[] residuals;
    private final ReconstructionScore recovery;

    /** The Cholesky factor by outlet and place, with the reciprocal on its diagonal. */
    private final double[] factors;

    /** Indices into the trace's outlets: first those chosen, best first, then the others. */
    private final int[] ranking;

    int chosen;

    /** How many signals or references reach no output. */
    int unseen;

    LogDetScore(PipelineProblem problem, int draws) {
        this.pipeline = problem.pipeline;
        this.fields = new ArmFields(pipeline);
        this.width = 2 * pipeline.columns();
        this.stride = problem.outlets.length;
        this.vectors = new double[draws * stride * width];
        this.residuals = new double[draws * stride];
        this.factors = new double[draws * stride * pipeline.outputs()];
        this.recovery = new ReconstructionScore(pipeline, vectors, factors);
        this.ranking = new int[stride];
    }

    /** The score over the first so many draws. Overwrites the choice of outputs. */
    double score(LightTrace trace, ArmEncoders arms, RandomCouplings region, int draws) {
        int outlets = trace.outletCount;
        for (int draw = 0; draw < draws; draw++) {
            fields.atOutlets(trace, arms, region, draw, vectors, draw * stride * width);
            for (int outlet = 0; outlet < outlets; outlet++) {
                int row = draw * stride + outlet;
                residuals[row] = (1 + REGULARISER) * overlap(row, row);
                ranking[outlet] = outlet;
            }
        }
        double logarithm = 0;
        double product = 1;
        for (chosen = 0; chosen < pipeline.outputs() && promoteBest(outlets, draws); chosen++) {
            for (int draw = 0; draw < draws; draw++) {
                product *= residuals[draw * stride + ranking[chosen]];
                if (product < TINY) {
                    product /= TINY;
                    logarithm += LOG_TINY;
                }
                eliminate(draw, chosen + 1 < pipeline.outputs() ? outlets : 0);
            }
        }
        double volume = (logarithm + StrictMath.log(product)) / (2 * draws);
        double recovered = pipeline.readsReference() ? recovery.score(ranking, chosen, stride, draws) : 0;
        int gaps = gaps();
        return volume + recovered + ABSENT * (pipeline.outputs() - chosen) - GAP * (gaps + Math.min(2, 2 * gaps));
    }

    /** The slots of the ports last chosen as outputs, best first. */
    List<Integer> outlets(LightTrace trace) {
        return IntStream.range(0, chosen)
                .mapToObj(place -> trace.ends[trace.outlets[ranking[place]]])
                .toList();
    }

    /** The segment that ends at the output last chosen for this place. */
    int segment(LightTrace trace, int place) {
        return trace.outlets[ranking[place]];
    }

    /** Moves the outlet that adds most to the front of those not yet chosen. Returns false if none adds anything. */
    private boolean promoteBest(int outlets, int draws) {
        int best = -1;
        for (int place = chosen; place < outlets; place++) {
            double gain = 1;
            double bestGain = 1;
            for (int draw = 0; draw < draws; draw++) {
                gain *= Math.max(0, residuals[draw * stride + ranking[place]]);
                bestGain *= best < 0 ? 0 : residuals[draw * stride + ranking[best]];
                if (gain < TINY && bestGain < TINY) {
                    gain /= TINY;
                    bestGain /= TINY;
                }
            }
            best = gain > bestGain ? place : best;
        }
        if (best < 0) {
            return false;
        }
        int outlet = ranking[best];
        ranking[best] = ranking[chosen];
        ranking[chosen] = outlet;
        return true;
    }

    /** Takes from each remaining outlet's form its part along the form just chosen. */
    private void eliminate(int draw, int outlets) {
        int outputs = pipeline.outputs();
        int pivot = draw * stride + ranking[chosen];
        double scale = 1 / Math.sqrt(residuals[pivot]);
        factors[pivot * outputs + chosen] = scale;
        for (int place = chosen + 1; place < outlets; place++) {
            int row = draw * stride + ranking[place];
            double along = overlap(pivot, row);
            for (int earlier = 0; earlier < chosen; earlier++) {
                along -= factors[pivot * outputs + earlier] * factors[row * outputs + earlier];
            }
            along *= scale;
            factors[row * outputs + chosen] = along;
            residuals[row] -= along * along;
        }
    }

    /** The inner product of two quadratic forms, without the reference's own power, which is the same for every row. */
    private double overlap(int oneRow, int otherRow) {
        int one = oneRow * width;
        int other = otherRow * width;
        double realReal = 0;
        double realImaginary = 0;
        double imaginaryReal = 0;
        double imaginaryImaginary = 0;
        for (int column = 0; column < width; column += 2) {
            realReal += vectors[one + column] * vectors[other + column];
            realImaginary += vectors[one + column] * vectors[other + column + 1];
            imaginaryReal += vectors[one + column + 1] * vectors[other + column];
            imaginaryImaginary += vectors[one + column + 1] * vectors[other + column + 1];
        }
        double whole = realReal * realReal
                + realImaginary * realImaginary
                + imaginaryReal * imaginaryReal
                + imaginaryImaginary * imaginaryImaginary;
        if (pipeline.readsPhases()) {
            double products = Math.pow(realReal + imaginaryImaginary, 2) + Math.pow(realImaginary - imaginaryReal, 2);
            for (int column = 0; column < width; column += 2) {
                products -= power(one + column) * power(other + column);
            }
            return Math.abs(products) > 1e-12 * whole ? products : 0;
        }
        if (!pipeline.readsReference()) {
            return whole;
        }
        double varying = whole - power(one + width - 2) * power(other + width - 2);
        // A detector that sees the reference alone leaves only rounding.
        return Math.abs(varying) > 1e-12 * whole ? varying : 0;
    }

    private double power(int at) {
        return vectors[at] * vectors[at] + vectors[at + 1] * vectors[at + 1];
    }

    /** How many pairs of a column and a chosen output no light joins. Also counts the columns that reach none. */
    private int gaps() {
        int gaps = 0;
        unseen = 0;
        for (int column = 0; column < width; column += 2) {
            int missed = 0;
            for (int place = 0; place < chosen; place++) {
                missed += power(ranking[place] * width + column) == 0 ? 1 : 0;
            }
            unseen += missed == chosen ? 1 : 0;
            gaps += missed;
        }
        return pipeline.mixes() ? gaps : 0;
    }
}
