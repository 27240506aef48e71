package org.meshc.cli.train;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.meshc.cli.train.Experiments.SEED;
import static org.meshc.cli.train.Experiments.baseline;
import static org.meshc.cli.train.Experiments.program;
import static org.meshc.cli.train.Experiments.test;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.meshc.cli.Meshc;
import org.meshc.runtime.io.NpyReader;
import org.meshc.runtime.modelfile.ModelFile;

/** Series, groups, several targets, priors and scores, from the program to the prediction. */
class TasksTest {
    private static final String MESH =
            "laser(1557 nm, power = 13 dBm) -> splitter(3) -> encoder(2, references = 1) -> random(6) -> detector(6)";
    private static final String ROWS = "data = table(\"rows.csv\")";

    @TempDir
    Path folder;

    private Experiments lab() {
        return new Experiments(folder);
    }

    /** Hénon's map, whose next value is a quadratic in the last two. */
    private static double[] henon() {
        double[] values = new double[400];
        for (int step = 2; step < values.length; step++) {
            values[step] = 1 - 1.4 * values[step - 1] * values[step - 1] + 0.3 * values[step - 2];
        }
        return values;
    }

    @Test
    void aSeriesIsLearntInTimeOrderBesideItsLastValue() throws IOException {
        double[] values = henon();
        Path data = lab().table("rows.csv", "time,level", values.length, row -> 0.5 * row + "," + values[row]);
        JsonNode results = lab().train(MESH, "data = series(\"rows.csv\", lags = 2)");
        assertThat(test(results, "nmse")).isLessThan(1e-3).isCloseTo(1 - test(results, "r2"), within(1e-12));
        assertThat(List.of(
                        results.at("/split/train").intValue(),
                        results.at("/split/test").intValue()))
                .containsExactly(277, 119);
        double steps = IntStream.range(281, 400)
                .mapToDouble(at -> Math.pow(values[at] - values[at - 1], 2))
                .average()
                .orElseThrow();
        assertThat(baseline(results, "last_value")).isCloseTo(Math.sqrt(steps), within(1e-12));
        List<String> predicted = lab().predict(data);
        assertThat(predicted).hasSize(400);
        assertThat(lab().replay(data)).containsAll(lab().trained());
        assertThat(Double.parseDouble(predicted.get(399).replace("398,", "")))
                .isCloseTo(1 - 1.4 * values[399] * values[399] + 0.3 * values[398], within(0.05));
    }

    @Test
    void windowsWithAMissingValueAreLeftOut() {
        double[] values = henon();
        lab().table("rows.csv", "level", values.length, row -> row == 50 ? "NA" : "" + values[row]);
        JsonNode results = lab().train(MESH, "data = series(\"rows.csv\", lags = 2)");
        assertThat(results.get("rows").intValue()).isEqualTo(395);
        assertThat(test(results, "nmse")).isLessThan(1e-3);
    }

    @Test
    void severalTargetsAreScoredApartWhateverTheirUnits() throws IOException {
        List<Double> errors = new ArrayList<>();
        for (double unit : new double[] {1, 1e6}) {
            Path data = lab().table("rows.csv", "a,product,b,noise", 200, row -> {
                double a = SEED.uniform(row);
                double b = SEED.split(1).uniform(row);
                return a + "," + a * b + "," + b + "," + unit * SEED.split(2).gaussian(row);
            });
            JsonNode results =
                    lab().train(MESH, "data = table(\"rows.csv\", label = [\"product\", \"noise\"])", "task = regress");
            errors.add(test(results.at("/targets/0"), "nmse"));
            assertThat(test(results.at("/targets/1"), "nmse")).isGreaterThan(0.9);
            assertThat(lab().replay(data))
                    .isEqualTo(lab().trained())
                    .startsWith("row,predicted_product,predicted_noise");
        }
        assertThat(errors.get(0)).isLessThan(0.01).isCloseTo(errors.get(1), within(1e-9));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "split = folds(4, group = \"who\")|4",
                "split = shares([60%, 40%], group = 0)|1",
                "split = ordered([60%, 40%], group = \"who\")|1",
                "group = \"who\"|1"
            })
    void noGroupIsOnTwoSides(String setting, int models) throws IOException {
        lab().table(
                        "rows.csv",
                        "who,a,b,label",
                        120,
                        row -> "p" + row % 12 + "," + SEED.uniform(row) + "," + SEED.gaussian(row) + "," + row % 2);
        JsonNode results = lab().train(MESH, ROWS, setting);
        assertThat(results.get("features").intValue()).isEqualTo(2);
        assertThat(results.at("/test/accuracy/values")).hasSize(models);
        assertThat(Files.readAllLines(lab().output().resolve("predictions.csv")).stream()
                        .skip(1)
                        .map(line -> line.split(",", -1))
                        .map(cells -> Integer.parseInt(cells[0]) % 12 + cells[1])
                        .distinct())
                .hasSize(12);
    }

    /** The best that can be done has a balanced accuracy of Φ(1) = 0.84, and a ROC area of Φ(√2) = 0.92. */
    @ParameterizedTest
    @CsvSource({"ridge()", "logistic()", "pseudoinverse"})
    void equalPriorsFindARareClass(String readout) {
        lab().table(
                        "rows.csv",
                        "a,b,label",
                        3000,
                        row -> SEED.gaussian(row) + (row % 25 == 0 ? 2 : 0) + ","
                                + SEED.split(1).gaussian(row) + "," + (row % 25 == 0 ? 1 : 0));
        JsonNode results = lab().train(MESH, ROWS, "priors = equal", "split = folds(3)", "readout = " + readout);
        assertThat(test(results, "balanced_accuracy")).isCloseTo(0.84, within(0.07));
        assertThat(test(results, "roc_auc")).isCloseTo(0.92, within(0.04));
        assertThat(baseline(results, "linear")).isCloseTo(0.84, within(0.05));
    }

    @Test
    void scoresAreTheSavedReadoutOnTheHiddenReadings() throws IOException {
        Path data = lab().table(
                        "rows.csv",
                        "a,b,label",
                        90,
                        row -> SEED.gaussian(row) + row % 3 + "," + SEED.uniform(row) + ",c" + row % 3);
        lab().train(MESH, ROWS, "readout = logistic()");
        Path hidden = folder.resolve("hidden.npy");
        List<String> lines = lab().predict(data, "--scores", "--hidden", hidden);
        assertThat(lines.get(0)).isEqualTo("row,predicted,score_c0,score_c1,score_c2");
        DMatrixRMaj outputs = ModelFile.read(lab().output().resolve("model.npz"))
                .head()
                .last()
                .predict(DMatrixRMaj.wrap(90, 6, NpyReader.read(hidden).real()));
        for (int row = 0; row < 90; row++) {
            double[] scores = Stream.of(lines.get(row + 1).split(",", -1))
                    .skip(2)
                    .mapToDouble(Double::parseDouble)
                    .toArray();
            assertThat(Arrays.stream(scores).sum()).isCloseTo(1, within(1e-12));
            assertThat(Math.log(scores[2] / scores[0]))
                    .isCloseTo(outputs.get(row, 2) - outputs.get(row, 0), within(1e-9));
        }
        String before = Files.readString(data);
        assertThat(Meshc.run("predict", lab().output(), data, "--hidden", data).err())
                .contains("will not overwrite it");
        assertThat(data).hasContent(before);
    }

    @Test
    void aReadoutAcrossChipsIsSavedWhereItDoesBetter() throws IOException {
        Path data = lab().table(
                        "rows.csv",
                        "a,b,label",
                        150,
                        row -> 0.3 * SEED.gaussian(row) + row % 3 + "," + SEED.uniform(row) + ",c" + row % 3);
        JsonNode chips = lab().run(program(MESH, ROWS)
                        .replace(
                                "circuit elm",
                                "circuit elm on custom(imperfections = imperfect(phase = 0.1, chips = 20))"))
                .assertOk()
                .json()
                .at("/results/0/imperfect_chips");
        assertThat(chips.at("/across_chips/accuracy/mean").doubleValue())
                .isGreaterThan(chips.at("/ideal_readout/accuracy/mean").doubleValue() + 0.02);
        assertThat(chips.get("saved").textValue()).isEqualTo("across_chips");
        assertThat(lab().replay(data)).isEqualTo(lab().trained());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "data = series(\"s.csv\", 2)|task = classify|which are numbers",
                "data = series(\"s.csv\", 2)|readout = logistic()|predicts classes",
                "data = series(\"s.csv\", 2)|priors = equal|priors apply to classification",
                "data = spirals(50)|group = 1|can have a group column",
                "data = spirals(50)|split = folds(51)|more than the data's 50 rows"
            })
    void settingsThatDisagreeAreRefused(String data, String setting, String words) {
        assertThat(lab().run(program(MESH, data, setting)).err()).contains(words);
    }
}
