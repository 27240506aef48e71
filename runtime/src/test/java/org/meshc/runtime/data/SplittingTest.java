package org.meshc.runtime.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.meshc.runtime.math.Seed;

class SplittingTest {
    private static Dataset rows(int count, int overlap, int[] groups) {
        Samples samples = new Samples() {
            @Override
            public int rows() {
                return count;
            }

            @Override
            public int overlap() {
                return overlap;
            }
        };
        return new Dataset(
                "",
                samples,
                List.of(),
                Labels.ofNames(count, row -> row % 4 == 0 ? "rare" : "usual"),
                "",
                List.of(),
                groups);
    }

    private static int[] range(int from, int to) {
        return IntStream.range(from, to).toArray();
    }

    @Test
    void orderedPartsAreBlocksWithAGapBeforeTheNext() {
        Split split = new Splitting(new SplitSizes(50, 20, 10, false), Splitting.Order.BLOCKS, 1)
                .of(rows(100, 3, new int[0]), new Seed(0), 0);
        assertThat(split.training()).containsExactly(range(0, 47));
        assertThat(split.validation()).containsExactly(range(50, 67));
        assertThat(split.test()).containsExactly(range(70, 80));
    }

    @Test
    void anOrderedFoldHasAGapOnBothSides() {
        Split split = Splitting.folds(4, true).of(rows(40, 2, new int[0]), new Seed(0), 1);
        assertThat(split.test()).containsExactly(range(10, 20));
        assertThat(split.training())
                .containsExactly(IntStream.range(0, 40)
                        .filter(row -> row < 8 || row >= 22)
                        .toArray());
    }

    @Test
    void foldsKeepEachClassesShare() {
        for (int fold = 0; fold < 5; fold++) {
            int[] test = Splitting.folds(5, false)
                    .of(rows(100, 0, new int[0]), new Seed(0), fold)
                    .test();
            assertThat(test).hasSize(20);
            assertThat(Arrays.stream(test).filter(row -> row % 4 == 0).count()).isEqualTo(5);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
    void foldsTestEveryRowOnceAndNeverPartAGroup(int key) {
        Seed seed = new Seed(key);
        int[] groups = IntStream.range(0, 90)
                .map(row -> row < 5 ? row : (int) (5 * key * Math.pow(seed.uniform(row), 3)))
                .toArray();
        List<Integer> tested = new ArrayList<>();
        for (int fold = 0; fold < 5; fold++) {
            Split split = Splitting.folds(5, key % 2 == 0).of(rows(90, 0, groups), seed, fold);
            assertThat(split.training().length + split.test().length).isEqualTo(90);
            assertThat(Arrays.stream(split.test()).map(row -> groups[row]).toArray())
                    .isNotEmpty()
                    .doesNotContain(Arrays.stream(split.training())
                            .map(row -> groups[row])
                            .toArray());
            Arrays.stream(split.test()).forEach(tested::add);
        }
        assertThat(tested).hasSize(90).doesNotHaveDuplicates();
    }

    @Test
    void tooFewGroupsAreRefused() {
        assertThatThrownBy(() -> new Splitting(SplitSizes.DEFAULT, Splitting.Order.USUAL, 1)
                        .of(rows(20, 0, new int[20]), new Seed(0), 0))
                .hasMessageContaining("1 group");
        assertThatThrownBy(() -> Splitting.folds(30, false).of(rows(20, 0, new int[0]), new Seed(0), 0))
                .hasMessageContaining("20 rows");
    }
}
