package org.meshc.runtime.learn.ridge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.data.Labels;
import org.meshc.runtime.learn.logistic.LogisticRegression;
import org.meshc.runtime.learn.readings.Readings;
import org.meshc.runtime.learn.readout.Penalty;
import org.meshc.runtime.learn.readout.Readout;
import org.meshc.runtime.learn.readout.Targets;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.task.Progress;

class DiscriminantTest {
    /** Classes one unit apart along the first channel, with Gaussian noise in every channel. */
    private record Levels(Readings readings, Labels labels, int training) {
        static Levels of(int training, int channels, double noise, IntUnaryOperator classOfRow) {
            int rows = training + 2000;
            Features values = Features.computed(
                    rows,
                    channels,
                    (row, into) -> Arrays.setAll(
                            into,
                            channel -> classOfRow.applyAsInt(row) * (channel % 2 == 0 ? 1 : 0)
                                    + noise * new Seed(7).split(row).gaussian(channel)));
            return new Levels(
                    Readings.of(values),
                    Labels.ofNames(rows, row -> Integer.toString(classOfRow.applyAsInt(row))),
                    training);
        }

        int[] rows() {
            return IntStream.range(0, training).toArray();
        }

        Readout fit(Penalty penalty) {
            return Ridge.fit(readings, rows(), Targets.of(labels, rows()), penalty, Progress.SILENT);
        }

        double accuracy(Readout readout) {
            int[] test = IntStream.range(training, labels.rows()).toArray();
            double[] answers = readout.decide(readings, test, labels.classes().size(), Progress.SILENT);
            return IntStream.range(0, test.length)
                            .filter(i -> answers[i] == labels.values()[test[i]])
                            .count()
                    / 2000.0;
        }
    }

    /** Fewer channels than classes, ample rows, and then each side of the small and of the large solver. */
    @ParameterizedTest
    @CsvSource({"400, 2", "400, 8", "120, 30", "80, 300", "600, 220", "220, 400"})
    void middleClassesAreKept(int rows, int channels) {
        Levels levels = Levels.of(rows, channels, 0.1, row -> row % 4);

        assertThat(levels.accuracy(levels.fit(Penalty.CROSS_VALIDATED))).isGreaterThan(0.99);
    }

    @Test
    void thePseudoinverseKeepsTheLargestOutput() {
        Levels levels = Levels.of(400, 1, 0.1, row -> row % 4);

        assertThat(levels.accuracy(levels.fit(Penalty.PSEUDOINVERSE))).isEqualTo(0.5);
    }

    /** For Gaussians of one variance σ² at 0 and 1, the log odds are (x − ½) / σ² plus those of the priors. */
    @Test
    void bothRulesFindTheLogOddsOfTwoGaussians() {
        Levels levels = Levels.of(40_000, 1, 0.5, row -> row % 5 == 0 ? 1 : 0);
        Readout logistic =
                LogisticRegression.fit(levels.readings, levels.rows(), Targets.of(levels.labels, levels.rows()), 0.01);

        assertThat(List.of(levels.fit(Penalty.CROSS_VALIDATED), logistic)).allSatisfy(readout -> {
            assertThat(readout.weights().get(0)).isCloseTo(4, within(0.1));
            assertThat(readout.intercepts()[0] - 0.5).isCloseTo(-2 + Math.log(0.25), within(0.1));
        });
    }

    @Test
    void logisticRegressionKeepsMiddleClassesToo() {
        Levels levels = Levels.of(400, 3, 0.1, row -> row % 4);

        assertThat(levels.accuracy(LogisticRegression.fit(
                        levels.readings, levels.rows(), Targets.of(levels.labels, levels.rows()), 1)))
                .isGreaterThan(0.99);
    }

    @ParameterizedTest
    @CsvSource({"200, 40", "100, 500"})
    void readingsThatSayNothingGiveTheCommonestClass(int rows, int channels) {
        Levels levels = Levels.of(rows, channels, 1e6, row -> Math.max(0, row % 10 - 7));

        assertThat(levels.accuracy(levels.fit(Penalty.CROSS_VALIDATED))).isCloseTo(0.8, within(0.02));
    }

    @Test
    void aClassWithNoTrainingRowIsNeverGiven() {
        Levels levels = Levels.of(300, 4, 0.1, row -> row < 300 ? 1 + row % 3 : row % 4);

        assertThat(levels.accuracy(levels.fit(Penalty.CROSS_VALIDATED))).isEqualTo(0.75);
    }

    /** So many that λ is chosen on a sample of the rows. */
    @Test
    void fiveHundredClassesAreToldApart() {
        Levels levels = Levels.of(10_000, 2, 0.1, row -> row % 500);

        assertThat(levels.accuracy(levels.fit(Penalty.CROSS_VALIDATED))).isGreaterThan(0.99);
    }
}
