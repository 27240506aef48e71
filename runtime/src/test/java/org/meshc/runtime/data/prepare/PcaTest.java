package org.meshc.runtime.data.prepare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.math.Seed;

class PcaTest {
    private static Features random(int rows, int width) {
        return Features.computed(
                rows,
                width,
                (row, into) -> Arrays.setAll(into, feature -> (1 + feature) * new Seed(row).gaussian(feature)));
    }

    /** Taking each row three times moves the problem to the other side, and changes only the scale. */
    @Test
    void eitherSideGivesTheSameAxes() {
        Features rows = random(10, 25);
        double[] wide = new Pca(3).fit(rows, IntStream.range(0, 10).toArray()).axes();
        double[] tall = new Pca(3)
                .fit(rows, IntStream.range(0, 30).map(row -> row % 10).toArray())
                .axes();

        assertThat(Arrays.stream(tall).map(value -> value * Math.sqrt(3)).toArray())
                .containsExactly(wide, within(1e-9));
    }

    @Test
    void fewRowsMayHaveAnyNumberOfFeatures() {
        Features rows = random(12, 20_000);
        Features scores = new Pca(2).fit(rows, IntStream.range(0, 12).toArray()).apply(rows);

        assertThat(IntStream.range(0, 12)
                        .mapToObj(scores::row)
                        .mapToDouble(row -> row[0] * row[1])
                        .sum())
                .isCloseTo(0, within(1e-6));
        assertThat(scores.row(0)[0]).isNotZero();
    }
}
