package org.meshc.runtime.data.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.meshc.runtime.data.SparseRow;
import org.meshc.runtime.math.Seed;

class TfIdfTest {
    private static final List<String> CORPUS =
            List.of("red red blue", "red green", "red blue pink", "teal teal", "teal");
    private static final int[] TRAINING = {0, 1, 2};

    private final Texts texts = Texts.of(CORPUS.size(), CORPUS::get, new TextLayout("", List.of()));

    @Test
    void weightsFollowTheirDefinitionAndComeFromTheTrainingRowsAlone() {
        TfIdf fitted = new TextEncoding(3, true, 0).fit(texts, TRAINING);
        double red = 1 + Math.log(2);
        double blue = 1 + Math.log(4.0 / 3);
        double length = Math.hypot(red, blue);

        assertThat(fitted.words()).containsExactly("red", "blue", "green");
        assertThat(fitted.apply(texts).row(0))
                .containsExactly(new double[] {red / length, blue / length, 0}, within(1e-15));
        assertThat(fitted.apply(texts).row(3)).containsOnly(0);
        assertThat(fitted.warnings(texts)).singleElement().asString().startsWith("2 of 5 texts");
    }

    @Test
    void paddingGoesByTheVocabularyAskedFor() {
        TfIdf fitted =
                new TextEncoding(100, true, 0).withHadamard().limitedTo(121).fit(texts, TRAINING);

        assertThat(fitted.apply(texts).width()).isEqualTo(121);
        assertThat(String.join("; ", fitted.notes())).contains("has 4 words", "the last 7");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 100, 256, 257, 2000})
    void theTransformEqualsItsDefinition(int width) {
        Seed seed = new Seed(width);
        double[] values = new double[width];
        Arrays.setAll(values, index -> index % 7 == 0 ? seed.gaussian(index) : 0);
        int size = WalshHadamard.size(width);
        double[] expected = new double[size];
        Arrays.setAll(
                expected,
                k -> IntStream.range(0, width)
                        .mapToDouble(j -> Integer.bitCount(j & k) % 2 == 0 ? values[j] : -values[j])
                        .sum());
        double[] actual = new double[size];

        WalshHadamard.transform(SparseRow.of(values), size, actual, size);

        assertThat(size).isBetween(width, 2 * width - 1);
        assertThat(actual).containsExactly(expected, within(1e-12));
    }
}
