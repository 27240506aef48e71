package org.meshc.cli.train;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.meshc.runtime.math.Seed;

/** Series that leave the range of their training rows. */
class DriftTest {
    private static final String MESH =
            "laser(1550 nm, power = 20 dBm) -> splitter(5) -> encoder(4, references = 1) -> random(15) -> detector(15)";

    @TempDir
    Path folder;

    private double[] series(long seed, double slope, double memory) {
        double[] values = new double[600];
        Arrays.setAll(values, at -> at == 0 ? 0 : memory * values[at - 1] + slope + new Seed(seed).gaussian(at));
        new Experiments(folder).table("rows.csv", "x", values.length, row -> String.valueOf(values[row]));
        return values;
    }

    @ParameterizedTest
    @CsvSource({"1, 1.0", "2, -0.5", "3, 0", "4, 0"})
    void aRandomWalkIsPredictedAsWellAsByItsLastValueAndItsDrift(long seed, double slope) throws IOException {
        Experiments experiments = new Experiments(folder);
        double[] values = series(seed, slope, 1);

        JsonNode result = experiments.train(MESH, "data = series(\"rows.csv\", lags = 4)", "baselines = [svm]");

        double best = Experiments.baseline(result, "last_value") / Math.hypot(1, slope);
        assertThat(result.get("notes").toString()).contains("learns its changes");
        assertThat(Experiments.test(result, "rmse")).isCloseTo(best, withinPercentage(8));
        for (String name : List.of("linear", "quadratic", "elm", "svm")) {
            assertThat(Experiments.baseline(result, name)).as(name).isLessThan(1.2 * best);
        }
        Path data = folder.resolve("rows.csv");
        assertThat(experiments.replay(data)).containsAll(experiments.trained());
        List<String> forecasts = experiments.predict(data);
        assertThat(Double.parseDouble(forecasts.get(forecasts.size() - 1).split(",", -1)[1]))
                .isCloseTo(values[599] + slope, within(0.5));
    }

    @Test
    void aSeriesThatReturnsToItsMeanKeepsItsLevel() {
        series(5, 0, 0.7);

        JsonNode result = new Experiments(folder).train(MESH, "data = series(\"rows.csv\", lags = 4)");

        assertThat(result.get("notes").toString()).doesNotContain("changes");
        assertThat(Experiments.test(result, "rmse")).isLessThan(Experiments.baseline(result, "last_value"));
    }
}
