package org.meshc.runtime.data.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.meshc.runtime.data.Dataset;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.data.Task;
import org.meshc.runtime.math.Seed;

class SpellingsTest {
    @TempDir
    Path folder;

    private int files;

    /** Forty rows, whose kind is oak or red yew and whose soil is clay or sand. */
    private static String clean() {
        return IntStream.range(0, 40)
                .mapToObj(row -> row * 37 % 41 / 10.0 + "," + (row % 3 == 0 ? "clay" : "sand") + ","
                        + (row < 20 ? "oak" : "red yew"))
                .collect(Collectors.joining("\n", "size,soil,kind\n", "\n"));
    }

    private TableSource source(String text, Optional<Boolean> exact) throws IOException {
        Path file = Files.writeString(folder.resolve(files++ + ".csv"), text);
        return new TableSource(
                file, List.of(), List.of(), Table.Options.DEFAULT.withExactNames(exact), Optional.empty());
    }

    private Dataset load(String text) throws IOException {
        return source(text, Optional.empty()).load(Task.CLASSIFY, new Seed(0));
    }

    private static Columns fitted(Dataset data) {
        return Columns.fit(
                (TableSamples) data.samples(), IntStream.range(0, data.rows()).toArray());
    }

    private void assertClean(String text) throws IOException {
        Dataset clean = load(clean());
        Dataset data = load(text);
        assertThat(data.labels().classes()).containsExactly("oak", "red yew");
        assertThat(data.labels().values()).containsExactly(clean.labels().values());
        for (int row = 0; row < clean.rows(); row++) {
            assertThat(fitted(data).apply(data.samples()).row(row))
                    .containsExactly(fitted(clean).apply(clean.samples()).row(row));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "oak,Oak",
        "oak,oak.",
        "oak,oak\u200b",
        "red yew,RED_YEW",
        "red yew,red-yew",
        "red yew,red  yew",
        "clay,Clay",
        "sand,ｓａｎｄ"
    })
    void aStraySpellingGivesTheCleanResult(String usual, String stray) throws IOException {
        assertClean(clean().replaceFirst(usual, stray));
        assertThat(load(clean().replaceFirst(usual, stray)).notes())
                .anyMatch(note -> note.endsWith(" as `" + usual + "`"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"-,-,", "-,-,-", "–,,", "cm,-,-", "[-],,", "-,text,class"})
    void aRowOfUnitsGivesTheCleanResult(String units) throws IOException {
        assertClean(clean().replaceFirst("\n", "\n" + units + "\n"));
    }

    @Test
    void aFirstRowOfMissingValuesIsStillData() throws IOException {
        assertThat(load(clean().replaceFirst("\n", "\n-,clay,oak\n")).rows()).isEqualTo(41);
        assertThat(load(clean().replaceFirst("\n", "\nNA,NA,NA\n")).rows()).isEqualTo(41);
    }

    @Test
    void oneNewRowMayStandBelowUnits() throws IOException {
        assertThat(Table.read(source("a,b\ncm,cm\n1.5,2\n", Optional.empty()).file())
                        .columns()
                        .get(0)
                        .numbers())
                .containsExactly(1.5);
    }

    @Test
    void signsAlwaysCount() throws IOException {
        assertThat(load(clean().replace("oak", "A").replaceFirst("A", "A-").replace("red yew", "A+"))
                        .labels()
                        .classes())
                .containsExactly("A", "A+", "A-");
    }

    @Test
    void twoCommonSpellingsNeedTheUsersWord() throws IOException {
        String genotypes = clean().replace("clay,oak", "clay,Aa").replace("sand,oak", "sand,aa");
        assertThatThrownBy(() -> load(genotypes))
                .hasMessageContaining("`aa` in 13 rows and `Aa` in 7")
                .hasMessageContaining("exact_names");
        assertThatThrownBy(() -> load(clean().replace("sand,oak", "Sand,oak"))).hasMessageContaining("column `soil`");
        assertThat(source(genotypes, Optional.of(true))
                        .load(Task.CLASSIFY, new Seed(0))
                        .labels()
                        .counts())
                .containsExactly(7, 13, 20);
        assertThat(source(genotypes, Optional.of(false))
                        .load(Task.CLASSIFY, new Seed(0))
                        .labels()
                        .counts())
                .containsExactly(20, 20);
    }

    @Test
    void newRowsTakeTheSpellingsOfTraining() throws IOException {
        Dataset training = load(clean());
        Dataset test = source("size,soil,kind\n1,CLAY,Oak\n2,Sand,Red_Yew\n3,clay,oak\n", Optional.empty())
                .loadLike(training, new Seed(0));
        assertThat(test.labels().classes()).containsExactly("oak", "red yew");
        assertThat(test.labels().values()).containsExactly(0, 1, 0);
        Features rows = fitted(training).apply(test.samples());
        assertThat(IntStream.range(0, 3).mapToDouble(row -> rows.row(row)[1]).toArray())
                .containsExactly(0, 1, 0);
        assertThat(fitted(training).warnings(test.samples())).isEmpty();
    }

    @Test
    void aColumnThatRepeatsTheLabelIsNoFeature() throws IOException {
        Dataset data = load(
                clean().replace("kind", "code,kind").replace("oak", "0,oak").replace("red", "1,red"));
        assertThat(data.features()).containsExactly("size", "soil");
        assertThat(data.notes()).contains("left out column `code`: it repeats the label");
    }
}
