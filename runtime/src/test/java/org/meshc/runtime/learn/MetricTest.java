package org.meshc.runtime.learn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.meshc.runtime.data.Labels;

class MetricTest {
    private static final int[] ROWS = {0, 1, 2, 4};

    @Test
    void balancedAccuracyWeighsThePresentClassesAlike() {
        Labels labels = new Labels(List.of("a", "b", "c"), new double[] {0, 0, 0, 2, 1}, List.of());
        double[] alwaysFirst = new double[4];
        assertThat(Metric.ACCURACY.measure(labels, ROWS, alwaysFirst)).isEqualTo(0.75);
        assertThat(Metric.BALANCED_ACCURACY.measure(labels, ROWS, alwaysFirst)).isEqualTo(0.5);
    }

    @Test
    void regressionErrorsMatchTheirDefinitions() {
        Labels labels = Labels.ofNumbers(new double[] {1, 2, 3, 99, 6});
        double[] predictions = {2, 2, 3, 4};
        assertThat(Metric.RMSE.measure(labels, ROWS, predictions)).isCloseTo(Math.sqrt(5 / 4.0), within(1e-15));
        assertThat(Metric.R2.measure(labels, ROWS, predictions)).isCloseTo(1 - 5 / 14.0, within(1e-15));
    }
}
