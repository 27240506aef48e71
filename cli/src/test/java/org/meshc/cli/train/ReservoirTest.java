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
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.meshc.cli.Meshc;

/** Reservoirs whose only echo is the long arm of an interferometer. */
class ReservoirTest {
    private static final String SYMBOL = "7.49481145 mm";
    private static final String STREAM =
            "data = series(\"bits.csv\", input = \"bit\", target = \"label\", lags = 2)\ntask = classify\nrate = 10 GHz\nsamples = 2";

    private final Experiments experiments;

    ReservoirTest(@TempDir Path folder) {
        experiments = new Experiments(folder);
    }

    private static String interferometer(String arm, String detectors) {
        return """
split = coupler()
join = coupler()
laser(193.4 THz, power = 10 dBm) -> modulator(intensity) -> split.in[0]
split.out[0] -> join.in[0]
split.out[1] -> waveguide(%s, neff = 4, ng = 4, index_at = 193.4 THz) -> join.in[1]
join -> detector(2, %s)""".formatted(arm, detectors);
    }

    private static int bit(int time) {
        return SEED.uniform(time) < 0.5 ? 0 : 1;
    }

    private Path bits(String name, int first, int rows, IntUnaryOperator label) {
        return experiments.table(
                name, "bit,label", rows, row -> bit(first + row) + "," + label.applyAsInt(first + row));
    }

    private static int exclusiveOr(int time) {
        return bit(time) ^ bit(time - 1);
    }

    @Test
    void anEchoGivesTheExclusiveOrAndTheSavedModelReadsANewStream() {
        bits("bits.csv", 1, 400, ReservoirTest::exclusiveOr);

        JsonNode results = experiments.train(interferometer(SYMBOL, "bandwidth = 20 GHz"), STREAM);

        assertThat(test(results, "accuracy")).isEqualTo(1);
        assertThat(baseline(results, "linear")).isLessThan(0.85);
        List<String> answers = experiments.predict(bits("new.csv", 5000, 60, time -> 0));
        assertThat(answers).hasSize(60);
        for (int row = 1 + results.required("warm_up").asInt(); row < 60; row++) {
            assertThat(answers.get(row)).endsWith("," + exclusiveOr(5000 + row));
        }
    }

    @Test
    void theSplitIsInTimeOrderAfterTheWarmUp() throws IOException {
        bits("bits.csv", 1, 200, ReservoirTest::exclusiveOr);

        JsonNode results = experiments.train(interferometer("5 * " + SYMBOL, "floor = -35 dBm"), STREAM);

        List<String> rows = Files.readAllLines(experiments.output().resolve("predictions.csv"));
        List<String> parts = rows.stream().map(line -> line.split(",", -1)[1]).toList();
        int warmUp = results.required("warm_up").asInt();
        assertThat(warmUp).isBetween(5, 7);
        assertThat(rows.get(1)).startsWith(warmUp + ",train,");
        assertThat(parts.lastIndexOf("train")).isLessThan(parts.indexOf("test"));
    }

    /** Each detector has one arm's light alone, so the readings are two rows of the stream and no others. */
    @Test
    void theMemoryIsAtTheDelaysOfThePaths() {
        bits("bits.csv", 1, 100, ReservoirTest::exclusiveOr);

        JsonNode results = experiments.train(
                interferometer("3 * " + SYMBOL, "noise = false").replace("join = coupler()", "join = coupler(0)"),
                STREAM.replace("samples = 2", "samples = 1"));

        double[] memory = IntStream.range(0, 5)
                .mapToDouble(delay -> results.required("memory").path(delay).asDouble())
                .toArray();
        assertThat(memory).containsExactly(new double[] {1, 0, 0, 1, 0}, within(0.03));
        assertThat(results.required("memory_capacity").asDouble()).isCloseTo(2, within(0.05));
    }

    @Test
    void withoutAnEchoItSaysSoAndCannotMultiplyTwoBits() {
        bits("bits.csv", 1, 600, ReservoirTest::exclusiveOr);

        JsonNode document = experiments
                .run(program(
                        interferometer("1 um", "bandwidth = 7.5 GHz"), STREAM.replace("samples = 2", "samples = 1")))
                .assertOk()
                .json();

        assertThat(document.get("diagnostics").findValuesAsText("code")).contains("no-memory");
        assertThat(test(document.at("/results/0"), "accuracy")).isLessThan(0.8);
    }

    /** Without noise, the faintest trace of the next bit would give it away. */
    @ParameterizedTest
    @ValueSource(strings = {"noise = false", "noise = false, bandwidth = 7.5 GHz"})
    void theNextRandomBitStaysUnknown(String detectors) {
        bits("bits.csv", 1, 1500, time -> bit(time + 1));

        JsonNode document = experiments
                .run(program(
                        interferometer("1.37 * " + SYMBOL, detectors),
                        STREAM.replace("samples = 2", "samples = 12"),
                        "readout = ridge(1e-14)"))
                .assertOk()
                .json();

        assertThat(test(document.at("/results/0"), "accuracy")).isBetween(0.41, 0.59);
    }

    @Test
    void aReadoutTrainedAcrossImperfectChipsKeepsTheRowsInOrder() {
        bits("bits.csv", 1, 300, ReservoirTest::exclusiveOr);

        JsonNode chips = experiments
                .run(program(interferometer(SYMBOL, "floor = -35 dBm"), STREAM)
                        .replace(
                                "circuit elm",
                                "circuit elm on custom(imperfections = imperfect(imbalance = 2%, chips = 2))"))
                .assertOk()
                .json()
                .at("/results/0/imperfect_chips");

        assertThat(chips.findValues("accuracy"))
                .hasSizeGreaterThan(2)
                .allMatch(accuracy -> accuracy.path("mean").asDouble() > 0.99);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
intensity      | samples = 2                  | needs a `rate`
intensity      | rate = 10 GHz;frames = 2     | does not apply to a reservoir
upper_sideband | rate = 10 GHz                | depends on future rows
""")
    void whatNoStreamCanDoIsRefused(String kind, String settings, String cause) {
        Meshc refused = experiments.run(program(
                interferometer(SYMBOL, "noise = false").replace("intensity", kind),
                "data = header_bits([1, 0], length = 100)",
                settings.replace(';', '\n')));

        assertThat(refused.status()).isNotZero();
        assertThat(refused.out()).contains(cause);
    }
}
