package org.meshc.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.meshc.runtime.io.NpyReader;
import org.meshc.runtime.learn.Spread;

/** The budget and the readings against the textbook's noise terms. */
class NoiseBudgetTest {
    private static final double CHARGE = 1.602176634e-19;

    @TempDir
    Path folder;

    private JsonNode check(String program) {
        return Meshc.ok("check", Meshc.program(folder, program), "--json").json();
    }

    /** The rms in watts, from the currents in 50 Ω at 290 K, with the default floor and efficiency at 1550 nm. */
    private static double noise(double watts, double bandwidth, double rinDb) {
        double responsivity = 0.8 * CHARGE * 1550e-9 / (6.62607015e-34 * 299_792_458);
        double current = responsivity * watts;
        double density =
                4 * 1.380649e-23 * 290 / 50 + 2 * CHARGE * current + Math.pow(10, rinDb / 10) * current * current;
        return Math.hypot(Math.sqrt(density * bandwidth) / responsivity, Math.pow(10, -6.5));
    }

    @ParameterizedTest
    @CsvSource({"10, -150", "0, -200", "-20, -200"})
    void theBudgetTheBitsAndTheReadingsHaveOneNoise(double dbm, double rinDb) throws IOException {
        String program = "circuit link { laser(1550 nm, power = " + dbm + " dBm, rin = " + rinDb
                + " dB/Hz) -> encoder(1) -> detector(bandwidth = 10 GHz) }";
        JsonNode budget = check(program).get("budget");
        double watts = 1e-3 * Math.pow(10, budget.at("/detectors/0/power_dbm").asDouble() / 10);
        double ratio = watts / noise(watts, 1e10, rinDb);

        assertThat(budget.get("dynamic_range_db").asDouble()).isCloseTo(10 * Math.log10(ratio), within(1e-6));
        assertThat(budget.get("effective_bits").asDouble()).isCloseTo(Math.log(ratio) / Math.log(2), within(1e-6));
        for (List<String> options : List.of(List.<String>of(), List.of("--sweep", "1550nm:1550.1nm:2"))) {
            Spread readings = new Spread(simulate(program, "1\n".repeat(4000), options));
            assertThat(readings.mean() / readings.deviation()).isCloseTo(ratio, withinPercentage(4));
        }
    }

    private double[] simulate(String program, String rows, List<String> options) throws IOException {
        Path input = Files.writeString(folder.resolve("rows.csv"), rows);
        Meshc.ok(Stream.concat(
                        Stream.of(
                                "simulate",
                                Meshc.program(folder, program),
                                "--input",
                                input,
                                "--noise",
                                "-o",
                                folder.resolve("out")),
                        options.stream())
                .toArray());
        return NpyReader.read(folder.resolve("out/readings.npy")).real();
    }

    @Test
    void theAdviceOnPowerAllowsForTheNoiseThatComesWithIt() {
        String link =
                "circuit link { laser(1550 nm, power = %s dBm, rin = -150 dB/Hz) -> detector(bandwidth = 10 GHz)\n"
                        + "require dynamic_range >= %s dB }";
        Function<String, String> help = program -> Meshc.run("check", Meshc.program(folder, program), "--json")
                .json()
                .at("/diagnostics/0/help")
                .asText();

        double moreDb = Double.parseDouble(help.apply(link.formatted(-10, 24)).split(" ", -1)[0]);

        assertThat(check(link.formatted(moreDb - 10, 24))
                        .at("/budget/dynamic_range_db")
                        .asDouble())
                .isBetween(24.0, 24.01);
        assertThat(help.apply(link.formatted(10, 40))).contains("intensity noise is the limit");
    }

    @Test
    void twoBatchesOfRowsShareNoNoise() throws IOException {
        String program = "circuit link { laser(1550 nm) -> encoder(1) -> detector() }";

        double[] first = simulate(program, "1\n1\n1\n0.5\n", List.of());
        double[] second = simulate(program, "1\n1\n1\n0.6\n", List.of());

        assertThat(first).doesNotHaveDuplicates().doesNotContain(second);
        assertThat(simulate(program, "1\n1\n1\n0.5\n", List.of())).isEqualTo(first);
    }

    @Test
    void aDemultiplexerLosesNothingOnEachChannel() {
        JsonNode document = check("""
                use std.filters
                circuit r {
                  a = mzi_filter(200 GHz, at = 193.4 THz)
                  laser([193.4 THz, 193.5 THz]) -> a.in[0]
                  a.out -> detector(2)
                }
                """);

        assertThat(document.at("/budget/loss_db").asDouble()).isCloseTo(0, within(1e-6));
        assertThat(document.at("/budget/detectors/0/wavelength_m"))
                .isNotEqualTo(document.at("/budget/detectors/1/wavelength_m"));
        assertThat(document.get("diagnostics")).isEmpty();
    }

    @Test
    void aNullIsToldFromALackOfLight() {
        String filter = """
                use std.filters
                circuit r {
                  a = mzi_filter(200 GHz, at = 193.4 THz)
                  laser(193.4 THz, power = %s) -> a.in[0]
                  a.out -> detector(2)
                }
                """;

        JsonNode lit = check(filter.formatted("0 dBm"));

        assertThat(lit.get("diagnostics")).isEmpty();
        assertThat(lit.at("/budget/detectors").findValuesAsText("cancelled"))
                .containsExactlyInAnyOrder("true", "false");
        assertThat(check(filter.formatted("-50 dBm")).at("/diagnostics/0/help").asText())
                .contains("raise the laser's power");
    }

    @Test
    void aFitFindsTheDemultiplexerByEachDetectorsStrongestLine() {
        JsonNode document = check("""
                use std.filters
                circuit r {
                  a = mzi_filter(200 GHz, at = 193.4 THz)
                  tap = coupler(free)
                  laser([193.4 THz, 193.5 THz], rin = -150 dB/Hz) -> tap.in[0]
                  tap.out[0] -> a.in[0]
                  a.out -> detector(2, bandwidth = 1 GHz)
                  tap.out[1] -> detector(floor = -25 dBm)
                }
                fit r { maximize = dynamic_range }
                """);

        List<JsonNode> ranges = document.at("/budget/detectors").findValues("dynamic_range_db");
        assertThat(ranges)
                .allSatisfy(range ->
                        assertThat(range.asDouble()).isCloseTo(ranges.get(0).asDouble(), within(0.1)));
    }
}
