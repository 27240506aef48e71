package org.meshc.runtime.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.meshc.runtime.math.Seed;

class SplitTest {
    private static Labels skewed(int rows) {
        return Labels.ofNames(rows, row -> row % 10 == 0 ? "rare" : row < rows / 3 ? "early" : "late");
    }

    private static Split draw(Labels labels, SplitSizes sizes, long seed) {
        return Split.draw(labels, labels.labelled(), sizes.of(labels.rows()), new Seed(seed));
    }

    private static double count(Labels labels, int[] rows, int label) {
        return (double)
                Arrays.stream(rows).filter(row -> labels.values()[row] == label).count();
    }

    @Property(tries = 50, seed = "1")
    void partsCoverTheRowsOnceAndKeepEachClassInProportion(
            @ForAll @IntRange(min = 20, max = 400) int rows, @ForAll long seed) {
        Labels labels = skewed(rows);
        Split split = draw(labels, new SplitSizes(0.7, 0.15, 0.15, true), seed);
        assertThat(split.untested().length + split.test().length).isEqualTo(rows);
        assertThat(split.names(rows)).doesNotContain("unused");
        for (int[] part : List.of(split.training(), split.validation(), split.test())) {
            for (int label = 0; label < 3; label++) {
                double fair = count(labels, labels.labelled(), label) * part.length / rows;
                assertThat(count(labels, part, label)).isCloseTo(fair, within(2.0));
            }
        }
    }

    @Test
    void aSmallerTrainingSetLiesInsideALarger() {
        Split small = draw(skewed(100), new SplitSizes(20, 0, 30, false), 5);
        Split large = draw(skewed(100), new SplitSizes(60, 0, 30, false), 5);
        assertThat(small.training()).hasSize(20);
        assertThat(large.training()).hasSize(60).contains(small.training());
        assertThat(large.test()).hasSize(30).isEqualTo(small.test());
    }

    @Test
    void refusesSplitsThatTheRowsCannotFill() {
        assertThatThrownBy(() -> new SplitSizes(100, 0, 51, false).of(150)).hasMessageContaining("takes 151 rows");
        assertThatThrownBy(() -> new SplitSizes(0.99, 0, 0.01, true).of(10)).hasMessageContaining("none for testing");
    }

    @Test
    void aHeaderIsLabelledWhereTheWindowHoldsIt() {
        Dataset data = new HeaderBits(List.of(1, 0, 0, 0), 4000).load(Task.CLASSIFY, new Seed(3));
        for (int row = 0; row < data.rows(); row++) {
            boolean holds = Arrays.equals(((Features) data.samples()).row(row), new double[] {1, 0, 0, 0});
            assertThat(data.labels().values()[row]).isEqualTo(holds ? 1 : 0);
        }
        assertThat(Arrays.stream(data.labels().values()).average().orElseThrow())
                .isCloseTo(1 / 16.0, within(0.01));
    }
}
