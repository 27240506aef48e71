package org.meshc.runtime.optimize;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.meshc.runtime.math.Seed;

class OptimizersTest {
    private static Objective.Evaluation rosenbrock(double[] at) {
        double valley = at[1] - at[0] * at[0];
        return new Objective.Evaluation(at, 100 * valley * valley + Math.pow(1 - at[0], 2), new double[] {
            -400 * valley * at[0] - 2 * (1 - at[0]), 200 * valley
        });
    }

    @Test
    void lbfgsFollowsACurvedValleyToItsEnd() {
        assertThat(new Lbfgs(1000, 1e-3, 1e-12)
                        .minimise(OptimizersTest::rosenbrock, new double[] {-1.2, 1})
                        .parameters())
                .containsExactly(new double[] {1, 1}, within(1e-6));
    }

    @Test
    void levenbergMarquardtFindsAMeanAndItsStandardError() {
        LevenbergMarquardt method = new LevenbergMarquardt(0);
        double[] mean = {0};
        Supplier<LevenbergMarquardt.Linearisation> ofFourReadings = () -> new LevenbergMarquardt.Linearisation(
                new DMatrixRMaj(new double[] {4}), new DMatrixRMaj(new double[] {4 * (3 - mean[0])}));
        for (int step = 0; step < 5; step++) {
            method.step(ofFourReadings.get(), mean.clone(), trial -> {
                mean[0] = trial[0];
                return 1;
            });
        }
        assertThat(mean[0]).isCloseTo(3, within(1e-9));
        assertThat(method.standardErrors(ofFourReadings.get())).containsExactly(new double[] {0.5}, within(1e-9));
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 40})
    void levenbergMarquardtOffersNoStepFromAFailedSolve(int size) {
        // Not positive definite until the damping has raised the diagonal by a fifth.
        DMatrixRMaj matrix = CommonOps_DDRM.identity(size);
        matrix.set(0, 1, 1.2);
        matrix.set(1, 0, 1.2);
        DMatrixRMaj gradient = new DMatrixRMaj(size, 1);
        gradient.set(0, 1);
        LevenbergMarquardt.Linearisation indefinite = new LevenbergMarquardt.Linearisation(matrix, gradient);
        LevenbergMarquardt method = new LevenbergMarquardt(0);
        List<double[]> offered = new ArrayList<>();
        assertThat(method.step(indefinite, new double[size], trial -> offered.add(trial) ? 1 : 0))
                .isEqualTo(1);
        // The third damping, 0.64, is the first that can be solved.
        double determinant = 1.64 * 1.64 - 1.2 * 1.2;
        assertThat(offered).hasSize(1);
        assertThat(Arrays.copyOf(offered.get(0), 2))
                .containsExactly(new double[] {1.64 / determinant, -1.2 / determinant}, within(1e-9));
        assertThat(method.standardErrors(indefinite)).containsOnly(Double.POSITIVE_INFINITY);

        matrix.set(0, 0, Double.NaN);
        assertThat(method.step(indefinite, new double[size], trial -> 1)).isZero();
    }

    @Test
    void evolutionFindsAnOptimumOnTheSeamOfTheCircle() {
        ToDoubleFunction<double[]> cost = angles ->
                Arrays.stream(angles).map(angle -> 1 - Math.cos(angle)).sum();
        Seed seed = new Seed(1);
        List<double[]> members = IntStream.range(0, 20)
                .mapToObj(index ->
                        seed.split(index).stream().doubles(3, 0, 2 * Math.PI).toArray())
                .toList();
        for (int generation = 0; generation < 100; generation++) {
            members = new DifferentialEvolution(0.6, 0.9)
                    .next(
                            members,
                            angles -> angles,
                            trials -> trials,
                            (one, other) -> cost.applyAsDouble(one) < cost.applyAsDouble(other),
                            seed.split("next").split(generation));
        }
        assertThat(cost.applyAsDouble(members.get(0))).isLessThan(1e-8);
    }
}
