package org.meshc.cli.train;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.meshc.cli.train.Experiments.SEED;
import static org.meshc.cli.train.Experiments.program;
import static org.meshc.cli.train.Experiments.test;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.meshc.cli.Meshc;

/** The arguments of {@code series}, from the program to the saved model. */
class SeriesTest {
    private static final String MESH =
            "laser(1557 nm, power = 13 dBm) -> splitter(3) -> encoder(2, references = 1) -> random(6) -> detector(6)";

    @TempDir
    Path folder;

    private Experiments lab() {
        return new Experiments(folder);
    }

    @Test
    void anInputAndATargetGiveTheResultOfWindowsMadeByHand() {
        lab().table(
                        "driven.csv",
                        "u,y",
                        201,
                        row -> SEED.uniform(row) + "," + SEED.uniform(row) * SEED.uniform(row - 1));
        lab().table(
                        "windows.csv",
                        "before,now,y",
                        200,
                        row -> SEED.uniform(row) + "," + SEED.uniform(row + 1) + ","
                                + SEED.uniform(row + 1) * SEED.uniform(row));
        JsonNode series = lab().train(
                        MESH,
                        "data = series(\"driven.csv\", input = \"u\", target = \"y\", lags = 2)",
                        "test = series(\"driven.csv\", input = \"u\", target = \"y\", lags = 2)");
        assertThat(series.get("baselines").has("last_value")).isFalse();
        double byHand = test(
                lab().train(MESH, "data = table(\"windows.csv\")", "test = table(\"windows.csv\")", "task = regress"),
                "nmse");
        assertThat(test(series, "nmse")).isLessThan(0.01).isCloseTo(byHand, within(1e-12));
    }

    @Test
    void newRowsAreSortedAsThoseOfTrainingWere() {
        LocalDate start = LocalDate.of(2024, 1, 1);
        Path oldest = lab().table("oldest.csv", "date,level", 50, row -> start.plusDays(row) + "," + SEED.uniform(row));
        Path newest = lab().table(
                        "newest.csv", "date,level", 50, row -> start.plusDays(49 - row) + "," + SEED.uniform(49 - row));
        Path oneDay = lab().table("day.csv", "date,level", 50, row -> start + "," + SEED.uniform(row));
        lab().train(MESH, "data = series(\"oldest.csv\", lags = 2)");
        assertThat(lab().predict(newest)).hasSize(50).isEqualTo(lab().predict(oldest));
        assertThat(Meshc.run("predict", lab().output(), oneDay).err()).contains("day.csv:3", "already on line 2");
        lab().train(MESH, "data = series(\"day.csv\", lags = 2, time = false)");
        assertThat(lab().predict(oneDay)).hasSize(50);
    }

    /** The model learnt Hénon's map. The numbers are what the release that saved it predicts. */
    @Test
    void aSeriesModelOfFormatTwoPredictsTheSame() {
        Path rows = lab().table("rows.csv", "date,level", 4, row -> "2024-01-0" + (row + 1) + "," + 0.2 * (row + 1));
        List<String> lines = Meshc.ok("predict", Meshc.RESOURCES.resolve("series-model-version-2.npz"), rows)
                .out()
                .lines()
                .toList();
        assertThat(lines.stream()
                        .skip(1)
                        .mapToDouble(line -> Double.parseDouble(line.replaceFirst(".*,", "")))
                        .toArray())
                .containsExactly(
                        new double[] {0.8360000007065869, 0.6160000002881876, 0.2839999997665468}, within(1e-9));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "input = 0|must be given together",
                "input = 0, target = 1, column = 0|instead of `column`",
                "horizon = 0|horizon of 0"
            })
    void argumentsThatDisagreeAreRefused(String arguments, String words) {
        assertThat(lab().run(program(MESH, "data = series(\"s.csv\", 2, " + arguments + ")"))
                        .err())
                .contains(words);
    }
}
