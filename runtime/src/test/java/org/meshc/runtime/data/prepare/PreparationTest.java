package org.meshc.runtime.data.prepare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.data.Interval;

class PreparationTest {
    private static final Interval BOTH_SIGNS = new Interval(-1, 1);
    private static final Features ROWS = Features.stored(3, 3, new double[] {2, -8, 5, 4, 2, 5, 10, 7, 6});
    private static final int[] FIRST_TWO = {0, 1};

    @Test
    void scalingTakesItsRangeFromTheTrainingRows() {
        Scaling scaling = Scale.onto(BOTH_SIGNS).fit(ROWS, FIRST_TWO);
        assertThat(scaling.apply(ROWS).row(0)).containsExactly(-1, -1, 0);
        assertThat(scaling.apply(ROWS).row(1)).containsExactly(1, 1, 0);
        assertThat(scaling.apply(ROWS).row(2)).containsExactly(7, 2, 0);
        assertThat(scaling.warnings(ROWS)).singleElement().asString().contains("1 of 3 rows");
    }

    @Test
    void scalingByMagnitudeKeepsSignsAndRatios() {
        Features scaled = new Scale(BOTH_SIGNS, true).fit(ROWS, FIRST_TWO).apply(ROWS);
        assertThat(scaled.row(0)).containsExactly(0.5, -1, 1);
        assertThat(scaled.row(1)).containsExactly(1, 0.25, 1);
    }

    @Test
    void pcaFindsTheDiagonalWhateverTheUnits() {
        // The first two features have the correlation 0.6, so their components have variances in the ratio 1.6 to 0.4.
        Features rows =
                Features.stored(5, 3, new double[] {2, 2000, 9, -2, -2000, 9, 1, -1000, 9, -1, 1000, 9, 50, 0, 1});
        Features projected = new Pca(3).fit(rows, new int[] {0, 1, 2, 3}).apply(rows);
        assertThat(projected.row(0)).containsExactly(new double[] {Math.sqrt(0.8), 0, 0}, within(1e-12));
        assertThat(Math.abs(projected.row(2)[1])).isCloseTo(Math.sqrt(0.2), within(1e-12));
        assertThat(projected.row(4)[2]).isZero();
        assertThatThrownBy(() -> new Pca(4).fit(rows, FIRST_TWO)).hasMessageContaining("3 features");
    }
}
