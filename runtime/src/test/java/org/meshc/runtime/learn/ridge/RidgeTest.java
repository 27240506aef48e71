package org.meshc.runtime.learn.ridge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.function.DoubleFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.simple.SimpleMatrix;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.meshc.runtime.learn.readings.Readings;
import org.meshc.runtime.learn.readout.Penalty;
import org.meshc.runtime.learn.readout.Readout;
import org.meshc.runtime.learn.readout.Targets;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.task.Progress;

class RidgeTest {
    @ParameterizedTest
    @CsvSource({"40, 7, 0.1", "40, 7, 0", "12, 30, 0.01", "12, 30, 0", "20, 20, 1e-6", "20, 19, 1e-9"})
    void agreesWithTheTextbookOnEitherSide(int rows, int channels, double lambda) {
        PlainRidge plain = PlainRidge.random(rows, channels, 0.3, 1);
        PlainRidge others = PlainRidge.random(9, channels, 0, 2);
        Penalty penalty = new Penalty.Fixed(lambda);

        Readout readout = fit(plain.readings().getDDRM(), plain.targets().getDDRM(), penalty);

        assertThat(readout.predict(Readings.of(others.readings().getDDRM()), others.rows(), Progress.SILENT).data)
                .containsExactly(plain.predict(others.readings(), lambda).data, within(1e-6));
        for (boolean precise : new boolean[] {false, true}) {
            SmallRidge ridge = new SmallRidge(
                    Readings.of(plain.readings().getDDRM()),
                    plain.rows(),
                    Targets.of(plain.targets().getDDRM()),
                    precise);
            assertThat(ridge.leaveOneOutError().applyAsDouble(Math.max(1e-18, lambda)))
                    .isCloseTo(plain.leaveOneOutError(lambda), withinPercentage(0.01));
        }
    }

    @Test
    void aSearchThatEndsAtTheEdgeOfItsRangeGoesOn() {
        DoubleFunction<DoubleUnaryOperator> bowl = best -> lambda -> 1 + Math.pow(Math.log10(lambda / best), 2);

        for (double best : new double[] {1e-14, 1e6}) {
            assertThat(LambdaSearch.overAll(bowl.apply(best), 1e-20).lambda()).isCloseTo(best, withinPercentage(1));
            assertThat(LambdaSearch.downhill(bowl.apply(best), 1e-20).lambda()).isCloseTo(best, withinPercentage(1));
        }
        assertThat(LambdaSearch.overAll(bowl.apply(1e-14), 1e-10).truncated()).isTrue();
    }

    /** The target is the difference of two channels that agree to seven digits, which a Gram matrix cannot resolve. */
    @Test
    void aDirectionThatTheGramMatrixLosesIsStillFound() {
        Seed seed = new Seed(3);
        DMatrixRMaj readings = new DMatrixRMaj(300, 5);
        DMatrixRMaj targets = new DMatrixRMaj(300, 1);
        for (int row = 0; row < 300; row++) {
            Seed draws = seed.split(row);
            readings.set(row, 0, draws.gaussian(0));
            readings.set(row, 1, draws.gaussian(0) + 1e-7 * draws.gaussian(1));
            readings.set(row, 2, draws.gaussian(0) + 3e-5 * draws.gaussian(2));
            readings.set(row, 3, 7);
            readings.set(row, 4, draws.gaussian(3));
            targets.set(row, 0, draws.gaussian(1) + draws.gaussian(2));
        }

        assertThat(fit(readings, targets, Penalty.CROSS_VALIDATED).predict(readings).data)
                .containsExactly(targets.data, within(0.01));
    }

    @Test
    void constantChannelsChangeNothing() {
        PlainRidge plain = PlainRidge.random(10, 9, 0.3, 3);
        DMatrixRMaj padded =
                plain.readings().concatColumns(SimpleMatrix.filled(10, 5, 0.1)).getDDRM();

        Readout readout = fit(padded, plain.targets().getDDRM(), new Penalty.Fixed(0.1));

        assertThat(readout.predict(padded).data)
                .containsExactly(plain.predict(plain.readings(), 0.1).data, within(1e-9));
    }

    @Test
    void withNothingToReadItPredictsTheMean() {
        DMatrixRMaj dark = new DMatrixRMaj(3, 2);

        Readout readout = fit(dark, new DMatrixRMaj(new double[] {1, 2, 6}), Penalty.CROSS_VALIDATED);

        assertThat(readout.predict(dark).data).containsExactly(3, 3, 3);
    }

    @Test
    void crossValidationPenalisesNoisyTargetsMore() {
        assertThat(chosenLambda(0)).isLessThan(1e-6);
        assertThat(chosenLambda(1)).isBetween(0.03, 3.0);
    }

    private static double chosenLambda(double noise) {
        PlainRidge plain = PlainRidge.random(80, 30, noise, 4);
        return fit(plain.readings().getDDRM(), plain.targets().getDDRM(), Penalty.CROSS_VALIDATED)
                .lambda();
    }

    private static Readout fit(DMatrixRMaj readings, DMatrixRMaj targets, Penalty penalty) {
        int[] rows = IntStream.range(0, readings.numRows).toArray();
        return Ridge.fit(Readings.of(readings), rows, Targets.of(targets), penalty, Progress.SILENT);
    }
}
