package org.meshc.runtime.learn.logistic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.data.Labels;
import org.meshc.runtime.data.Priors;
import org.meshc.runtime.learn.Metric;
import org.meshc.runtime.learn.readings.Readings;
import org.meshc.runtime.learn.readout.Penalty;
import org.meshc.runtime.learn.readout.Readout;
import org.meshc.runtime.learn.readout.Targets;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.task.Progress;

class LogisticPathTest {
    private static final int ROWS = 3000;
    private static final int[] ALL = IntStream.range(0, ROWS).toArray();
    private static final Seed SEED = new Seed(1);

    /** The class follows the faint difference between two channels that read much the same, with these log odds. */
    private static double logOdds(int row) {
        return 2 * SEED.split(1).gaussian(row) - 3;
    }

    private static final Readings READINGS = Readings.of(Features.computed(ROWS, 2, (row, into) -> {
        into[0] = SEED.split(0).gaussian(row);
        into[1] = into[0] + 1e-2 * SEED.split(1).gaussian(row);
    }));
    private static final Labels LABELS = new Labels(
            List.of("common", "rare"),
            Arrays.stream(ALL)
                    .mapToDouble(row -> SEED.split(2).uniform(row) < 1 / (1 + Math.exp(-logOdds(row))) ? 1 : 0)
                    .toArray(),
            List.of());

    @ParameterizedTest
    @EnumSource(Priors.class)
    void itFindsTheLogOddsThatMadeTheLabels(Priors priors) {
        Readout readout = LogisticPath.fit(READINGS, ALL, Targets.of(LABELS, ALL, priors), Penalty.CROSS_VALIDATED);
        double shift = priors == Priors.EQUAL ? Math.log((double) LABELS.counts()[0] / LABELS.counts()[1]) : 0;
        double[] outputs = readout.predict(READINGS, ALL, Progress.SILENT).data;
        double squares = Arrays.stream(ALL)
                .mapToDouble(row -> Math.pow(outputs[row] - 0.5 - shift - logOdds(row), 2))
                .average()
                .orElseThrow();
        assertThat(Math.sqrt(squares)).isLessThan(0.3);
    }

    @Test
    void whiteningLeavesThePenalisedProblemAsItWas() {
        Readings apart = Readings.of(Features.computed(ROWS, 2, (row, into) -> {
            into[0] = SEED.split(0).gaussian(row);
            into[1] = into[0] + SEED.split(1).gaussian(row);
        }));
        Targets targets = Targets.of(LABELS, ALL);
        assertThat(LogisticPath.fit(apart, ALL, targets, new Penalty.Fixed(0.05))
                        .weights()
                        .data)
                .containsExactly(
                        LogisticRegression.fit(apart, ALL, targets, 0.05 * ROWS).weights().data, within(0.02));
    }

    @Test
    void theRocAreaCountsPairsAndHalvesTies() {
        Labels labels = new Labels(List.of("a", "b"), new double[] {0, 1, 0, 1, 1}, List.of());
        assertThat(Metric.ROC_AUC.measure(labels, IntStream.range(0, 5).toArray(), new double[] {1, 3, 3, 0, 4}))
                .isEqualTo(3.5 / 6, within(1e-15));
    }
}
