package org.meshc.runtime.learn.ridge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.Optional;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.learn.readings.Readings;
import org.meshc.runtime.learn.readout.Penalty;
import org.meshc.runtime.learn.readout.Readout;
import org.meshc.runtime.learn.readout.Targets;
import org.meshc.runtime.math.blas.NativeArena;
import org.meshc.runtime.math.blas.Precision;
import org.meshc.runtime.math.blas.TiledTriangle;
import org.meshc.runtime.task.Parallel;
import org.meshc.runtime.task.Progress;

class LargeRidgeTest {
    @ParameterizedTest
    @CsvSource({
        "1100, 260, 0.1, DOUBLE, 1e-9",
        "260, 1100, 0.1, DOUBLE, 1e-9",
        "1100, 260, 0.01, SINGLE, 1e-4",
        "260, 1100, 0.01, SINGLE, 1e-4",
        "260, 260, 1e-8, DOUBLE, 1e-4",
        "260, 259, 1e-8, DOUBLE, 1e-4",
        "260, 300, 0, DOUBLE, 1e-5"
    })
    void agreesWithTheSmallPath(int rows, int channels, double lambda, Precision precision, double tolerance) {
        PlainRidge data = PlainRidge.random(rows, channels, 0.3, 1);
        DMatrixRMaj others = PlainRidge.random(9, channels, 0, 2).readings().getDDRM();
        Penalty penalty = new Penalty.Fixed(lambda);

        Readout readout = fit(data, precision, penalty).orElseThrow();

        assertThat(readout.predict(others).data)
                .containsExactly(small(data).fit(penalty, false).readout().predict(others).data, within(tolerance));
    }

    @ParameterizedTest
    @CsvSource({"330, 250, SINGLE", "250, 330, SINGLE", "90, 60, DOUBLE", "60, 90, DOUBLE"})
    void crossValidationFindsTheExactLeaveOneOutErrors(int rows, int channels, Precision precision) {
        PlainRidge data = PlainRidge.random(rows, channels, 0.7, 3);
        SmallRidge small = small(data);

        try (NativeArena arena = new NativeArena(precision)) {
            LargeRidge ridge = new LargeRidge(problem(data, arena));
            double chosen = ridge.fit(Penalty.CROSS_VALIDATED, true, Progress.SILENT)
                    .orElseThrow()
                    .readout()
                    .lambda();

            assertThat(ridge.errors())
                    .hasSizeGreaterThan(2)
                    .allSatisfy((lambda, error) -> assertThat(error)
                            .isCloseTo(small.leaveOneOutError().applyAsDouble(lambda), withinPercentage(0.1)));
            assertThat(ridge.errors().get(chosen))
                    .isLessThan(1.02
                            * LambdaSearch.overAll(small.leaveOneOutError(), 1e-10)
                                    .error());
        }
    }

    @Test
    void singlePrecisionGivesWayWhenASmallerLambdaWouldHelp() {
        PlainRidge exact = PlainRidge.random(300, 40, 0, 4);

        assertThat(fit(exact, Precision.SINGLE, Penalty.CROSS_VALIDATED)).isEmpty();
        assertThat(fit(exact, Precision.DOUBLE, Penalty.CROSS_VALIDATED)
                        .orElseThrow()
                        .lambda())
                .isLessThan(1e-6);
    }

    @Test
    void theFirstHalfOfTheRowsGivesTheErrorsOfThoseRowsAlone() {
        PlainRidge data = PlainRidge.random(400, 900, 0.7, 6);
        try (NativeArena arena = new NativeArena(Precision.DOUBLE)) {
            LargeProblem problem = problem(data, arena);
            DualRidge side = new DualRidge(problem);
            TiledTriangle gram = new TiledTriangle(arena, 400);
            TiledTriangle factor = new TiledTriangle(arena, 400);
            side.accumulate(gram, Progress.SILENT);
            TiledTriangle half = factor.firstHalf();
            half.factorise(gram, 450);
            half.solve(side.rightHandSide());
            int[] first = Arrays.copyOf(problem.rows(), half.size());
            DMatrixRMaj targets = Readings.of(data.targets().getDDRM()).matrix(first);
            double alone = new SmallRidge(problem.readings(), first, Targets.of(targets), false)
                    .leaveOneOutError()
                    .applyAsDouble(0.5);

            assertThat(side.leaveOneOut(half, side.rightHandSide(), 450).error(0))
                    .isCloseTo(alone, withinPercentage(3));
        }
    }

    @Test
    void threadsChangeNothing() {
        PlainRidge data = PlainRidge.random(500, 700, 0.5, 5);

        Readout alone = Parallel.limitedTo(
                1, () -> fit(data, Precision.SINGLE, Penalty.CROSS_VALIDATED).orElseThrow());
        Readout shared = Parallel.limitedTo(
                3, () -> fit(data, Precision.SINGLE, Penalty.CROSS_VALIDATED).orElseThrow());

        assertThat(shared.weights().data).isEqualTo(alone.weights().data);
    }

    @Test
    void aProblemTooLargeForTheMachineIsRefusedWithItsSize() {
        RidgePlan plan = new RidgePlan(2_000_000, 3_000_000, Penalty.CROSS_VALIDATED);

        assertThatThrownBy(() -> plan.requireMemory(plan.bytes()))
                .isInstanceOf(InputException.class)
                .hasMessageMatching(".*needs 16\\d\\d\\d.\\d GB of memory.*fewer training rows");
    }

    private static Optional<Readout> fit(PlainRidge data, Precision precision, Penalty penalty) {
        try (NativeArena arena = new NativeArena(precision)) {
            LargeRidge ridge = new LargeRidge(problem(data, arena));
            return ridge.fit(penalty, true, Progress.SILENT).map(Ridge.Fit::readout);
        }
    }

    private static LargeProblem problem(PlainRidge data, NativeArena arena) {
        return LargeProblem.of(
                Readings.of(data.readings().getDDRM()),
                data.rows(),
                Targets.of(data.targets().getDDRM()),
                arena,
                0);
    }

    private static SmallRidge small(PlainRidge data) {
        return new SmallRidge(
                Readings.of(data.readings().getDDRM()),
                data.rows(),
                Targets.of(data.targets().getDDRM()),
                false);
    }
}
