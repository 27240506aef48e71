package org.meshc.cli.train;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.meshc.cli.Meshc;
import org.meshc.runtime.circuit.analysis.Analysis;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.learn.mesh.MeshOptics;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.modelfile.ModelFile;

/** Scores that would mislead without a word beside them. */
class FairScoresTest {
    private static final String MESH =
            "circuit elm { laser(1557 nm, power = 13 dBm) -> splitter(3) -> encoder(2, references = 1) -> random(6) -> detector(6) }";

    @TempDir
    Path folder;

    private Path table(String name, int rows, IntFunction<String> line) throws IOException {
        return Files.writeString(
                folder.resolve(name),
                IntStream.range(0, rows).mapToObj(line).collect(Collectors.joining("\n", "a,b,label\n", "\n")));
    }

    private JsonNode train(String optics, String... settings) throws IOException {
        Path program = Files.writeString(
                folder.resolve("p.mesh"),
                optics + "\ntrain elm {\ndata = table(\"rows.csv\")\n" + String.join("\n", settings) + "\n}\n");
        return Meshc.ok("train", program, "-o", folder.resolve("out"), "--json")
                .json()
                .at("/results/0");
    }

    private static double noise(int row, int column) {
        return new Seed(5).split(row).gaussian(column);
    }

    @Test
    void fourLevelsOnALineAreAllFound() throws IOException {
        table("rows.csv", 400, row -> (row % 4 + 0.1 * noise(row, 0)) + "," + noise(row, 1) + ",c" + row % 4);

        JsonNode result = train(MESH);

        assertThat(result.at("/test/accuracy/mean").asDouble()).isGreaterThan(0.97);
        assertThat(result.at("/baselines/linear").asDouble()).isGreaterThan(0.99);
        assertThat(result.at("/baselines/quadratic").asDouble()).isGreaterThan(0.99);
        assertThat(result.at("/verdict/optics").asText()).isEqualTo("level");
        assertThat(Meshc.ok("train", folder.resolve("p.mesh"), "-o", folder.resolve("out"))
                        .out())
                .contains("Against linear and quadratic models, the optics show no significant difference")
                .contains("Against a digital layer of the same size, the optics show no significant difference");
    }

    @Test
    void saturatedRowsAreCountedInTrainingAndInPrediction() throws IOException {
        table("rows.csv", 50, row -> 0.3 * row + "," + row % 7 + "," + 0.5 * row);
        Path later = table("later.csv", 20, row -> 0.3 * (50 + row) + ",3," + 0.5 * (50 + row));

        assertThat(train(MESH, "task = regress", "test = table(\"later.csv\")")
                        .get("notes")
                        .toString())
                .contains("all 20 test rows saturate");
        assertThat(Meshc.ok("predict", folder.resolve("out"), later).err()).contains("all 20 rows saturate");
    }

    @Test
    void testRowsThatAreTrainingRowsAreCounted() throws IOException {
        IntFunction<String> line = row -> noise(row, 0) + "," + noise(row, 1) + ",c" + row % 2;
        table("rows.csv", 50, line);
        table("some.csv", 30, row -> line.apply(38 + row));

        assertThat(train(MESH, "test = table(\"rows.csv\")").get("notes").toString())
                .contains("all 50 test rows have the same features and label as a training row");
        assertThat(train(MESH, "test = table(\"some.csv\")").get("notes").toString())
                .contains("12 of 30 test rows have the same features and label as a training row");
    }

    @Test
    void unrelatedRandomWalksFailOnTheLastBlockUnlessTheyComeShuffled() throws IOException {
        IntFunction<String> walks = row -> IntStream.range(0, 3)
                .mapToObj(column -> String.valueOf(IntStream.rangeClosed(0, row)
                        .mapToDouble(step -> noise(step, column))
                        .sum()))
                .collect(Collectors.joining(","));
        table("rows.csv", 400, walks);
        JsonNode result = train(MESH, "task = regress");

        assertThat(result.at("/shuffled/r2").asDouble()).isPositive();
        assertThat(result.at("/test/r2/mean").asDouble()).isNegative();
        assertThat(train(MESH, "task = regress", "split = shuffled([70%, 30%])").at("/test/r2/mean"))
                .isEqualTo(result.at("/shuffled/r2"));
        assertThat(result.at("/last_block/r2").asDouble()).isNegative();
        assertThat(result.get("notes").toString()).contains("neighbouring rows");

        int[] order = new Seed(1).permutation(400, 400);
        table("rows.csv", 400, row -> walks.apply(order[row]));
        assertThat(train(MESH, "task = regress").has("last_block")).isFalse();
    }

    @Test
    void aFileSortedByClassDoesNotLeak() throws IOException {
        table(
                "rows.csv",
                300,
                row -> (3 * Math.floorDiv(row, 100) + noise(row, 0)) + "," + noise(row, 1) + ",c" + row / 100);

        assertThat(train(MESH).has("last_block")).isFalse();
    }

    @Test
    void evolutionKeepsWhatTheProgramRequires() throws IOException {
        table("rows.csv", 100, row -> noise(row, 0) + "," + noise(row, 1) + ",c" + row % 2);
        String narrow = """
circuit elm {
  laser(1550 nm, power = 10 dBm) -> splitter(2) -> encoder(2) -> random(3) -> detector(3)
  require loss >= 7.0 dB
  require loss <= 7.2 dB
}""";

        JsonNode costs = train(narrow, "optimize = evolve()").at("/evolution/best_cost");

        Circuit saved =
                ((MeshOptics) ModelFile.read(folder.resolve("out/model.npz")).optics()).circuit();
        assertThat(Analysis.of(saved).budget().lossDb()).isBetween(7.0, 7.2);
        assertThat(costs.get(35).asDouble()).isLessThan(costs.get(0).asDouble());
    }

    @Test
    void roundingAloneDoesNotUnwindSpirals() throws IOException {
        table("rows.csv", 600, row -> {
            double angle = 1 + 10 * new Seed(3).uniform(row);
            double radius = row % 2 == 0 ? angle : -angle;
            return radius * Math.cos(angle) + "," + radius * Math.sin(angle) + ",c" + row % 2;
        });
        String bench =
                "bench elm { laser(532 nm, power = 100 mW) -> slm(32, 32, pitch = 100 um) -> lens(150 mm) -> cameras([plane(bits = 12, saturation = 0%s)]) }";

        assertThat(train(bench.replace("%s", "")).at("/test/accuracy/mean").asDouble())
                .isLessThan(0.75);
        assertThat(train(bench.replace("%s", ", noise = false"))
                        .at("/test/accuracy/mean")
                        .asDouble())
                .isGreaterThan(0.9);
    }
}
