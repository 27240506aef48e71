package org.meshc.cli.train;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.meshc.cli.Meshc;
import org.meshc.compiler.value.Text;

/** {@code optimize = gradient(…)}, from the program to the saved model. */
class GradientTest {
    @TempDir
    Path folder;

    private static double cost(JsonNode results) {
        JsonNode curve = results.at("/evolution/best_cost");
        return curve.get(curve.size() - 1).doubleValue();
    }

    @Test
    void aModelOfLayersFramesAndWavelengthsKeepsWhatTheDescentFound() throws IOException {
        Experiments experiments = new Experiments(folder);
        Path table = experiments.table("wave.csv", "x,y,height", 200, row -> {
            double x = Experiments.SEED.uniform(2L * row);
            double y = Experiments.SEED.uniform(2L * row + 1);
            return x + "," + y + "," + Math.sin(7 * x * y);
        });

        JsonNode results = experiments.train(
                "laser([1550 nm, 1553 nm], power = 15 dBm) -> splitter(3) -> phase_encoder(2, references = 1)"
                        + " -> random(3, resonant = true) -> encoder([0, 1], references = 1) -> random(2) -> detector(2)",
                "data = table(\"wave.csv\")",
                "task = regress",
                "frames = 2",
                "optimize = gradient(starts = 2, steps = 25)");

        assertThat(cost(results))
                .isLessThan(results.at("/evolution/best_cost/0").doubleValue() / 5);
        assertThat(Experiments.test(results, "r2")).isGreaterThan(0.9);
        assertThat(experiments.replay(table)).isEqualTo(experiments.trained());
    }

    @Test
    void onIrisItEndsBelowEvolutionFromTheSameDraws() {
        Function<String, JsonNode> search = optimiser -> new Experiments(folder)
                .train(
                        "laser(1557 nm, power = 9.8 dBm) -> splitter(5) -> encoder(4, references = 1) -> random(4) -> detector(4)",
                        "data = table("
                                + Text.literal(Meshc.ROOT
                                        .resolve("examples/data/iris.csv")
                                        .toAbsolutePath()
                                        .toString()) + ")",
                        "repeats = 3",
                        "optimize = " + optimiser);

        assertThat(cost(search.apply("gradient(steps = 30)"))).isLessThan(cost(search.apply("evolve()")));
    }
}
