package org.meshc.runtime.data.image;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.data.Interval;
import org.meshc.runtime.math.Seed;

class ResizeTest {
    private static double[] resized(int height, int width, int rows, int columns, double... pixels) {
        Features picture = Features.pictures(
                1,
                height,
                width,
                new Interval(0, 9),
                (row, into) -> System.arraycopy(pixels, 0, into, 0, pixels.length));
        return new Resize.Onto(rows, columns)
                .fit(picture, new int[] {0})
                .apply(picture)
                .row(0);
    }

    @Test
    void aWholeFactorGivesBlocksInTheMiddle() {
        assertThat(resized(2, 3, 6, 6, 1, 2, 3, 4, 5, 6))
                .containsExactly(
                        0, 0, 0, 0, 0, 0, 1, 1, 2, 2, 3, 3, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 4, 4, 5, 5, 6, 6, 0, 0,
                        0, 0, 0, 0);
    }

    @Test
    void aSmallerGridTakesMeans() {
        assertThat(resized(2, 4, 1, 2, 1, 2, 3, 4, 5, 6, 7, 8)).containsExactly(3.5, 5.5);
    }

    @Property(tries = 30, seed = "22")
    void anySizeKeepsTheMeanOfASquarePicture(
            @ForAll @IntRange(min = 2, max = 12) int side, @ForAll @IntRange(min = 1, max = 30) int modes) {
        double[] pixels = IntStream.range(0, side * side)
                .mapToDouble(new Seed(side)::uniform)
                .toArray();

        assertThat(Arrays.stream(resized(side, side, modes, modes, pixels))
                        .average()
                        .orElseThrow())
                .isCloseTo(Arrays.stream(pixels).average().orElseThrow(), within(1e-12));
    }
}
