package org.meshc.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.meshc.runtime.data.table.Table;
import org.meshc.runtime.io.NpyArray;
import org.meshc.runtime.io.NpyReader;
import org.meshc.runtime.math.Decibels;

class SimulateTest {
    private static final String MIXER = """
            param nodes = 3
            param name = "a"
            param power = 10 dBm
            circuit c on custom(coupling_loss = 2 dB) {
              laser([1550 nm, 1551 nm], power) -> splitter(3) -> encoder(2, references = 1) -> random(nodes) -> detector(nodes)
            }
            """;

    @TempDir
    Path folder;

    private NpyArray readings(String rows, Object... options) throws IOException {
        Path input = Files.writeString(folder.resolve("rows.csv"), rows);
        Meshc.ok(Stream.concat(
                        Stream.of("simulate", Meshc.program(folder, MIXER), "--input", input, "-o", folder),
                        Arrays.stream(options))
                .toArray());
        return NpyReader.read(folder.resolve("readings.npy"));
    }

    @Test
    void readingsAreTheSquareOfTheMixedInputs() throws IOException {
        NpyArray readings = readings("x,y\n0.5,-0.25\n0.6j,1\n");
        Meshc.ok("compile", folder.resolve("main.mesh"), "-o", folder);
        NpyArray mixing = NpyReader.read(folder.resolve("mixing.npy"));
        assertThat(readings.shape()).containsExactly(2, 2, 3);
        assertThat(mixing.shape()).containsExactly(2, 3, 3);
        double[] re = mixing.real();
        double[] im = mixing.imaginary();
        double watts = 1e-2 * Math.pow(10, -0.2);
        for (int channel = 0; channel < 6; channel++) {
            int at = 3 * channel;
            double first = Math.hypot(
                    0.5 * re[at] - 0.25 * re[at + 1] + re[at + 2], 0.5 * im[at] - 0.25 * im[at + 1] + im[at + 2]);
            double second = Math.hypot(-0.6 * im[at] + re[at + 1] + re[at + 2], 0.6 * re[at] + im[at + 1] + im[at + 2]);
            assertThat(readings.real()[channel]).isCloseTo(watts * first * first, within(1e-15));
            assertThat(readings.real()[6 + channel]).isCloseTo(watts * second * second, within(1e-15));
        }
    }

    @Test
    void noiseHasTheFloorAsItsRms() throws IOException {
        String rows = "0.5,0.5\n".repeat(2000);
        double[] clean = readings(rows).real();
        double[] noisy = readings(rows, "--noise").real();
        double rms = Math.sqrt(IntStream.range(0, clean.length)
                .mapToDouble(index -> Math.pow(noisy[index] - clean[index], 2))
                .average()
                .orElseThrow());
        assertThat(rms / Decibels.watts(-35)).isCloseTo(1, within(0.03));
    }

    @Test
    void anInputThatNoEncoderCanPassIsRefusedAtItsLine() throws IOException {
        Path input = Files.writeString(folder.resolve("rows.csv"), "x,y\n0.5,0.5\n0.5,1.5\n");
        Meshc outcome = Meshc.run("simulate", Meshc.program(folder, MIXER), "--input", input, "-o", folder);
        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.err()).contains("rows.csv:3: error[bad-data]", "magnitude above 1");
    }

    @Test
    void aWaveguideDelaysByItsGroupLength() {
        Path program = Meshc.program(
                folder, "circuit c { laser(1550 nm) -> waveguide(3 mm, loss = 2 dB/cm, ng = 4) -> detector() }");
        Meshc.ok("simulate", program, "-o", folder);
        Table spectrum = Table.read(folder.resolve("spectrum.csv"));
        assertThat(spectrum.column("laser_to_detector_group_delay_s").number(0))
                .isCloseTo(4 * 3e-3 / 299_792_458, within(1e-22));
        assertThat(spectrum.column("laser_to_detector_power_db").number(0)).isCloseTo(-0.6, within(1e-12));
    }

    @Test
    void theBudgetCountsTheCouplingTwiceForAnExternalDetector() {
        Path program = Meshc.program(folder, """
                circuit c on custom(coupling_loss = 3 dB) {
                  tap = coupler(0.1)
                  laser(1550 nm, 10 mW) -> tap.in[0]
                  tap.out[0] -> waveguide(1 mm, 1 dB) -> detector(floor = -40 dBm)
                  tap.out[1] -> detector(external = true)
                }""");
        JsonNode budget = Meshc.ok("check", program, "--json").json().get("budget");
        assertThat(budget.at("/detectors/0/path_budget_db").asDouble()).isCloseTo(10 - 3 - 1 + 40, within(1e-9));
        assertThat(budget.at("/detectors/1/power_dbm").asDouble()).isCloseTo(10 - 6 - 10, within(1e-9));
        assertThat(budget.get("dynamic_range_db").asDouble()).isCloseTo(29, within(1e-9));
    }

    @Test
    void thePathImbalanceIsTheDifferenceOfAnInterferometersArms() {
        Path program = Meshc.program(
                folder,
                "use std.interferometers\ncircuit c {\n m = unbalanced_mzi(250 um)\n laser(1550 nm) -> m.in[0]\n m -> detector(2)\n}");
        assertThat(Meshc.ok("check", program, "--json")
                        .json()
                        .at("/budget/path_imbalance_m")
                        .asDouble())
                .isCloseTo(250e-6, within(1e-15));
    }

    @Test
    void eachPointOfAStudyHasItsOwnFolder() {
        JsonNode points = Meshc.ok(
                        "compile",
                        Meshc.program(folder, MIXER),
                        "--vary",
                        "nodes=2..4",
                        "--vary",
                        "name=[x/y,x_y]",
                        "--set",
                        "power=5mW",
                        "--json",
                        "-o",
                        folder)
                .json()
                .get("points");
        assertThat(points)
                .map(point -> point.get("params").toString())
                .startsWith("{\"nodes\":2,\"name\":\"x/y\"}", "{\"nodes\":2,\"name\":\"x_y\"}")
                .hasSize(4);
        assertThat(points).map(point -> point.get("folder").asText()).doesNotHaveDuplicates();
        assertThat(folder.resolve("nodes=3/name=x_y/phases.csv")).exists();
        assertThat(Table.read(folder.resolve("study.csv")).rows()).isEqualTo(4);
    }

    @Test
    void theSeedAloneDecidesTheRandomRegion() {
        Path program = Meshc.program(folder, MIXER);
        Meshc.ok("compile", program, "--seed", 3, "--threads", 1, "-o", folder.resolve("a"));
        Meshc.ok("compile", program, "--seed", 3, "--threads", 2, "-o", folder.resolve("b"));
        Meshc.ok("compile", program, "--seed", 4, "-o", folder.resolve("c"));
        assertThat(folder.resolve("a/phases.csv")).hasSameTextualContentAs(folder.resolve("b/phases.csv"));
        assertThat(Table.read(folder.resolve("a/phases.csv")).column("theta1").numbers())
                .isNotEqualTo(Table.read(folder.resolve("c/phases.csv"))
                        .column("theta1")
                        .numbers());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "check",
                "check FILE --sweep 1nm:2nm:3",
                "simulate FILE --sweep 1540:1560:3",
                "simulate FILE --ports 0:99",
                "chekc FILE",
                "check FILE --threads 0",
                "check FILE --set nodes",
                "check FILE --set power=3",
                "check FILE --set nodes=many",
                "explain nonsense"
            })
    void wrongUsageExitsWithTwo(String line) {
        Path program = Meshc.program(folder, MIXER);
        Meshc outcome = Meshc.run(Arrays.stream(line.split(" ", -1))
                .map(word -> word.equals("FILE") ? program : word)
                .toArray());
        assertThat(outcome.status()).as(outcome.err()).isEqualTo(2);
    }
}
