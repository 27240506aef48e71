package org.meshc.runtime.learn.logistic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.ejml.dense.row.RandomMatrices_DDRM;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.meshc.runtime.data.Labels;
import org.meshc.runtime.data.Priors;
import org.meshc.runtime.learn.readout.Targets;
import org.meshc.runtime.math.Vectors;
import org.meshc.runtime.math.blas.NativeArena;
import org.meshc.runtime.math.blas.Precision;
import org.meshc.runtime.optimize.Objective;

class LogisticRegressionTest {
    private static final int ROWS = 2300;

    /** The larger weights give leads whose exponentials vanish or overflow. */
    @ParameterizedTest
    @CsvSource({"2, 5, 1, false", "4, 5, 400, false", "2, 30, 400, false", "5, 30, 1, false", "5, 30, 1, true"})
    void theLossAndItsGradientAreThoseOfTheSoftmax(int classes, int width, double size, boolean isSingle) {
        Random random = new Random(1);
        double[][] rows =
                RandomMatrices_DDRM.rectangle(ROWS, width, -1, 1, random).get2DData();
        double[] parameters =
                random.doubles((long) classes * width, -size, size).toArray();
        int[] all = IntStream.range(0, ROWS).toArray();
        Labels labels = Labels.ofNames(ROWS, row -> String.valueOf(row % 7 % classes));
        Targets targets = Targets.of(labels, all, Priors.EQUAL);
        double[] weights = targets.weights();

        double loss = 0;
        double[] gradient = new double[parameters.length];
        for (int row : all) {
            double[] scores = new double[classes];
            Arrays.setAll(scores, label -> Vectors.dot(rows[row], 0, parameters, label * width, width));
            double top = Arrays.stream(scores).max().orElseThrow();
            double normaliser = top
                    + Math.log(Arrays.stream(scores)
                            .map(score -> Math.exp(score - top))
                            .sum());
            int own = targets.label(row);
            loss += weights[own] * (normaliser - scores[own]);
            for (int at = 0; at < gradient.length; at++) {
                double miss = Math.exp(scores[at / width] - normaliser) - (at / width == own ? 1 : 0);
                gradient[at] += weights[own] * miss * rows[row][at % width];
            }
        }

        try (NativeArena arena = new NativeArena(Precision.SINGLE)) {
            Function<int[], RowBlock> blocks = some -> {
                double[][] values =
                        Arrays.stream(some).mapToObj(row -> rows[row]).toArray(double[][]::new);
                return isSingle ? RowBlock.offHeap(values, classes - 1, arena) : RowBlock.onHeap(values);
            };
            Objective.Evaluation found = new LogisticRegression(all, blocks, targets).at(parameters, new double[width]);
            assertThat(found.value()).isCloseTo(loss, within((isSingle ? 1e-7 : 1e-11) * loss));
            assertThat(found.gradient()).containsExactly(gradient, within(isSingle ? 1e-4 : 1e-8));
        }
    }
}
