package org.meshc.compiler.place.elm;

import java.util.Arrays;

/**
 * Scores how well the inputs themselves can be read back from the chosen outputs. The volume alone would sacrifice one
 * input, or the sum of two, for more products of the others, and a classifier may need just that one.
 *
 * <p>Each input's product with the reference is projected on the outputs' forms. The
 * score is the log-determinant of the projections' Gram matrix, averaged over the draws first, so that what it penalises
 * is a direction to which every draw is blind.
 */
final class ReconstructionScore {
    private static final double WEIGHT = 6;

    /** The further weight on reading all directions equally well, apart from how well. */
    private static final double EVENNESS = 8;

    /** Past this many inputs the score is their mean and no longer their sum, or its noise would drown the volume. */
    private static final double FULL_WEIGHT_SIGNALS = 4;

    /** Added to the diagonal, which bounds the cost of a blind direction. */
    private static final double FLOOR = 0.05;

    private final int signals;
    private final int outputs;
    private final int width;
    private final double[] vectors;
    private final double[] factors;
    private final double[] projections;
    private final double[] gram;

    /** Reads the fields and the Cholesky factor that a {@link LogDetScore} keeps in these arrays. */
    ReconstructionScore(Pipeline pipeline, double[] vectors, double[] factors) {
        this.signals = pipeline.signals();
        this.outputs = pipeline.outputs();
        this.width = 2 * pipeline.columns();
        this.vectors = vectors;
        this.factors = factors;
        this.projections = new double[signals * outputs];
        this.gram = new double[signals * signals];
    }

    double score(int[] ranking, int chosen, int stride, int draws) {
        Arrays.fill(gram, 0);
        for (int draw = 0; draw < draws; draw++) {
            for (int signal = 0; signal < signals; signal++) {
                project(signal, ranking, chosen, draw * stride);
                for (int other = 0; other <= signal; other++) {
                    double sum = 0;
                    for (int place = 0; place < chosen; place++) {
                        sum += projections[signal * outputs + place] * projections[other * outputs + place];
                    }
                    gram[signal * signals + other] += sum / draws;
                }
            }
        }
        double mean = FLOOR;
        for (int signal = 0; signal < signals; signal++) {
            mean += gram[signal * signals + signal] / signals;
        }
        double volume = StrictMath.log(determinant());
        double unevenness = signals * StrictMath.log(mean) - volume;
        return (WEIGHT * volume - EVENNESS * unevenness) * Math.min(1, FULL_WEIGHT_SIGNALS / signals);
    }

    private void project(int signal, int[] ranking, int chosen, int firstRow) {
        int column = 2 * signal;
        int reference = width - 2;

        for (int place = 0; place < chosen; place++) {
            int row = firstRow + ranking[place];
            int at = row * width;
            double along = Math.sqrt(2)
                    * (vectors[at + column] * vectors[at + reference]
                            + vectors[at + column + 1] * vectors[at + reference + 1]);
            for (int earlier = 0; earlier < place; earlier++) {
                along -= projections[signal * outputs + earlier] * factors[row * outputs + earlier];
            }
            projections[signal * outputs + place] = along * factors[row * outputs + place];
        }
    }

    /** By elimination on the lower triangle, which it overwrites. */
    private double determinant() {
        double product = 1;
        for (int pivot = 0; pivot < signals; pivot++) {
            double diagonal = FLOOR + gram[pivot * signals + pivot];
            product *= diagonal;
            for (int row = pivot + 1; row < signals; row++) {
                double factor = gram[row * signals + pivot] / diagonal;
                for (int column = pivot + 1; column <= row; column++) {
                    gram[row * signals + column] -= factor * gram[column * signals + pivot];
                }
            }
        }
        return product;
    }
}
