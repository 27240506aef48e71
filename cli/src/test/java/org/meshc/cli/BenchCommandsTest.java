package org.meshc.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.meshc.runtime.io.NpyArray;
import org.meshc.runtime.io.NpyReader;
import org.meshc.runtime.io.NpyWriter;

class BenchCommandsTest {
    private static final String BENCH = """
            param outputs = 40
            bench b {
              laser(532 nm, power = 100 mW) -> slm(6, 10, pitch = 100 um, shape = point) -> lens(150 mm) -> cameras([%s])
            }
            """;
    private static final String TWO_PLANES = BENCH.formatted("plane(), plane(100 mm, read_noise = 1 uW)");

    @TempDir
    Path folder;

    @Test
    void checkReportsCapacityLightAndCostWithoutTheData() {
        Path program = Meshc.program(
                folder, TWO_PLANES + "train b {\n data = text(\"absent.csv\", rows = 1000)\n channels = outputs\n}");

        JsonNode bench = Meshc.ok("check", program, "--json").json().get("bench");

        assertThat(bench.get("capacity").asLong()).isEqualTo(60 * 40);
        assertThat(bench.get("channel_power_dbm").asDouble()).isCloseTo(20 - 10 * Math.log10(120), within(1e-5));
        assertThat(bench.at("/training/rows").asInt()).isEqualTo(700);
    }

    @Test
    void cancellingTheEmbeddingSendsAllLightToTheZeroOrder() {
        Path program = Meshc.program(folder, TWO_PLANES);
        Meshc.ok("compile", program, "-o", folder);
        NpyArray embedding = NpyReader.read(folder.resolve("embedding.npy"));

        NpyArray quiet = simulate(
                program, Arrays.stream(embedding.real()).map(phase -> -phase).toArray());

        assertThat(embedding.shape()).containsExactly(6, 10);
        assertThat(quiet.shape()).containsExactly(1, 2, 6, 10);
        assertThat(quiet.real()[3 * 10 + 5]).isCloseTo(0.05, within(1e-7));
        assertThat(Arrays.stream(quiet.real()).sum()).isCloseTo(0.1, within(1e-7));
        Meshc.ok("simulate", program, "-o", folder, "--input", folder.resolve("x.npy"), "--noise");
        assertThat(NpyReader.read(folder.resolve("readings.npy")).real()[70])
                .isNotEqualTo(quiet.real()[70])
                .isCloseTo(quiet.real()[70], within(5e-6));
    }

    @Test
    void planesOfDifferentSizesGetAFileEachAndATurnedInputIsRefused() {
        Path program = Meshc.program(folder, BENCH.formatted("plane(oversample = 2), plane(100 mm, bin = 4)"));
        NpyWriter.write(folder.resolve("x.npy"), NpyWriter.Type.FLOAT64, new double[120], 2, 60);
        NpyWriter.write(folder.resolve("turned.npy"), NpyWriter.Type.FLOAT64, new double[120], 2, 10, 6);

        Meshc.ok("simulate", program, "-o", folder, "--input", folder.resolve("x.npy"));

        assertThat(NpyReader.read(folder.resolve("readings_0.npy")).shape()).containsExactly(2, 12, 20);
        assertThat(NpyReader.read(folder.resolve("readings_1.npy")).shape()).containsExactly(2, 2, 3);
        assertThat(Meshc.run("simulate", program, "-o", folder, "--input", folder.resolve("turned.npy"))
                        .err())
                .contains("(rows, 6, 10)");
    }

    @Test
    void aTableTrainsOnABenchAndItsModelPredicts() {
        Path iris = Meshc.ROOT.resolve("examples/data/iris.csv");
        Path program = Meshc.program(
                folder,
                TWO_PLANES + "param file = \"\"\ntrain b {\n data = table(file)\n baselines = svm\n repeats = 5\n}");

        JsonNode result = Meshc.ok("train", program, "-o", folder, "--set", "file=" + iris, "--json")
                .json()
                .at("/results/0");

        assertThat(result.at("/test/accuracy/mean").asDouble()).isGreaterThan(0.93);
        assertThat(result.at("/baselines/svm").asDouble()).isGreaterThan(0.8);
        assertThat(Meshc.ok("predict", folder.resolve("model.npz"), iris).out().lines())
                .hasSize(151);
    }

    private NpyArray simulate(Path program, double[] phases) {
        NpyWriter.write(folder.resolve("x.npy"), NpyWriter.Type.FLOAT64, phases, 6, 10);
        Meshc.ok("simulate", program, "-o", folder, "--input", folder.resolve("x.npy"));
        return NpyReader.read(folder.resolve("readings.npy"));
    }
}
