package org.meshc.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.meshc.runtime.circuit.model.Phases;

/** Specifications and fits, judged by closed forms and by sweeps that the fit has not seen. */
class FitTest {
    private static final Path EXAMPLES = Meshc.ROOT.resolve("examples");

    /** An all-pass ring of round-trip amplitude 10^(-0.05), with one line in the band. */
    private static final String RING = """
            circuit ring {
              tap = coupler(%s)
              laser(1550 nm) -> tap.in[0]
              tap.out[0] -> detector()
              tap.out[1] -> waveguide(1 mm, loss = %s) -> shifter(%s) -> tap.in[1]
              %s
            }
            """;

    @TempDir
    Path folder;

    private JsonNode check(String text, String... options) {
        return Meshc.ok(Stream.concat(Stream.of("check", Meshc.program(folder, text), "--json"), Stream.of(options))
                        .toArray())
                .json();
    }

    private double[] losses(Path program, String sweep, String... options) throws IOException {
        Path out = folder.resolve("sweep");
        Meshc.ok(Stream.concat(Stream.of("simulate", program, "--sweep", sweep, "-o", out), Stream.of(options))
                .toArray());
        return Files.readAllLines(out.resolve("spectrum.csv")).stream()
                .skip(1)
                .mapToDouble(line -> -Double.parseDouble(line.split(",", -1)[1]))
                .toArray();
    }

    @ParameterizedTest
    @CsvSource({"0.1, 1", "0.0002, 0.001"})
    void aBandIsJudgedAtTheFootOfALineHoweverNarrow(double coupling, double lossDb) {
        JsonNode figures =
                check(RING.formatted(coupling, lossDb + " dB", "0.3", """
                let all = band(1549.6 nm, 1550.4 nm)
                require insertion_loss(all) < 99 dB
                require ripple(all) < 99 dB
                require delay_ripple(all) < 1 ms""")).get("requirements");

        double kept = Math.sqrt(1 - coupling);
        double left = Math.pow(10, -lossDb / 20);
        double deepest = -20 * Math.log10(Math.abs(kept - left) / (1 - kept * left));
        double least = -20 * Math.log10((kept + left) / (1 + kept * left));
        double trip = 4.18e-3 / 299_792_458;
        double onLine = trip * left * coupling / ((left - kept) * (1 - kept * left));
        assertThat(figures.at("/0/value").asDouble()).isCloseTo(deepest, within(1e-4));
        assertThat(figures.at("/1/value").asDouble()).isCloseTo(deepest - least, within(1e-4));
        assertThat(figures.at("/2/value").asDouble()).isGreaterThan(0.99 * Math.abs(onLine));
    }

    @Test
    void theDeepestNotchIsCriticallyCoupled() {
        JsonNode fit = check(RING.formatted(
                                "free", "1 dB", "free", "require insertion_loss(band(1550 nm, 1550 nm)) >= 60 dB")
                        + "fit ring {}")
                .get("fit");

        assertThat(fit.at("/couplings/tap").asDouble()).isCloseTo(1 - Math.pow(10, -0.1), within(5e-4));
    }

    @ParameterizedTest
    @CsvSource({"0, 1", "1, 0"})
    void aCouplingOnAChipIsThatOfTheWrittenCouplerWhicheverWayItsCellLies(int straight, int across) {
        JsonNode fit = check("""
                use std.chips
                circuit tap on smartlight(cell_loss = 0 dB) {
                  port source, ways[2]
                  c = coupler(free)
                  source -> c.in[0]
                  c.out -> ways
                  let line = band(1550 nm, 1550 nm)
                  require insertion_loss(line, from = source, to = ways[%d]) <= 5 dB
                }
                fit tap { minimize = insertion_loss(band(1550 nm, 1550 nm), from = source, to = ways[%d]) }
                """.formatted(across, straight)).get("fit");

        double tapped = Math.pow(10, -0.5);
        assertThat(fit.at("/couplings/c").asDouble()).isCloseTo(across == 1 ? tapped : 1 - tapped, within(2e-3));
    }

    @Test
    void aSpectrumThatMeshcWroteGivesItsCircuitBack() {
        Meshc.ok(
                "simulate",
                Meshc.program(folder, RING.formatted(0.37, "1 dB", "1.1", "")),
                "--sweep",
                "1549.7nm:1550.3nm:61",
                "-o",
                folder.resolve("wanted"));

        JsonNode fit = check(RING.formatted("free", "1 dB", "free", "")
                        + "fit ring { minimize = mismatch(\"wanted/spectrum.csv\") }")
                .get("fit");

        assertThat(fit.get("goal").asDouble()).isLessThan(0.01);
        assertThat(fit.at("/couplings/tap").asDouble()).isCloseTo(0.37, within(1e-3));
    }

    @Test
    void aFitIsKeptByItsPlacementAndDependsOnNoThreads() throws IOException {
        Path program = EXAMPLES.resolve("interleaver.mesh");
        JsonNode first = Meshc.ok("compile", program, "--json", "--set", "spacing=50GHz", "-o", folder)
                .json()
                .get("fit");
        JsonNode alone = Meshc.ok("check", program, "--json", "--set", "spacing=50GHz", "--threads", "1")
                .json()
                .get("fit");
        JsonNode kept = Meshc.ok("check", folder.resolve("placement.mesh"), "--json")
                .json()
                .get("fit");

        assertThat(alone.get("result")).isEqualTo(first.get("result"));
        assertThat(kept.get("evaluations").asLong()).isZero();
        assertThat(kept.get("goal").asDouble()).isCloseTo(first.get("goal").asDouble(), within(1e-9));
        double[] even = losses(folder.resolve("placement.mesh"), "193.39THz:193.41THz:2001", "--ports", "input:upper");
        double[] odd = losses(folder.resolve("placement.mesh"), "193.44THz:193.46THz:2001", "--ports", "input:upper");
        assertThat(Arrays.stream(odd).min().orElseThrow()
                        - Arrays.stream(even).max().orElseThrow())
                .isCloseTo(first.get("goal").asDouble(), within(1e-3))
                .isGreaterThan(15);
    }

    @Test
    void aChipMeetsItsMaskInStatesThatItCanTake() throws IOException {
        Meshc.ok(
                "compile",
                Meshc.program(
                        folder,
                        Files.readString(EXAMPLES.resolve("flat_top.mesh"))
                                .replace("fit filter {", "fit filter {\n starts = 2")),
                "-o",
                folder.resolve("out"));
        Path placed = folder.resolve("out/placement.mesh");

        DoubleSummaryStatistics pass =
                Arrays.stream(losses(placed, "193.398THz:193.402THz:1001")).summaryStatistics();
        assertThat(pass.getMax() - pass.getMin()).isLessThanOrEqualTo(0.5);
        assertThat(pass.getMax()).isLessThan(15);
        for (String stop : List.of("193.388THz:193.394THz:1001", "193.406THz:193.412THz:1001")) {
            assertThat(Arrays.stream(losses(placed, stop)).min().orElseThrow())
                    .isGreaterThanOrEqualTo(pass.getMax() + 30);
        }
        assertThat(Pattern.compile("phases\\((.*), ([^)]*)\\)")
                        .matcher(Files.readString(placed))
                        .results())
                .hasSize(72)
                .allMatch(cell ->
                        new Phases(Double.parseDouble(cell.group(1)), Double.parseDouble(cell.group(2))).isTunable());
    }

    @Test
    void aUnitaryIsFittedAgainOnEachImperfectChip() {
        JsonNode chips = check("""
                use std.chips
                let fourier = [[exp(2i * pi * a * b / 5) / sqrt(5) for a in 0..5] for b in 0..5]
                circuit c on clements(5, cell_loss = 0 dB, imperfections = imperfect(imbalance = 3%, chips = 4)) {
                  chip.port[0..5] -> unitary(fourier) -> chip.port[5..10]
                }
                fit c { maximize = fidelity }""").get("imperfect_chips");

        assertThat(chips.at("/fidelity/mean").asDouble()).isLessThan(0.999);
        assertThat(chips.at("/refitted/fidelity/values")).hasSize(4).allMatch(value -> value.asDouble() > 0.99999);
    }

    @Test
    void aProbeSeesTheFieldBuildUpInARing() throws IOException {
        Meshc.ok(
                "simulate",
                Meshc.program(folder, RING.formatted(0.1, "1 dB", "0", "")),
                "--sweep",
                "1549.7nm:1550.3nm:6001",
                "--probe",
                "tap.out[1]",
                "-o",
                folder.resolve("out"));

        DoubleSummaryStatistics powers = Files.readAllLines(folder.resolve("out/probes.csv")).stream()
                .skip(1)
                .map(line -> Stream.of(line.split(",", -1))
                        .mapToDouble(Double::parseDouble)
                        .toArray())
                .mapToDouble(row -> row[3] * row[3] + row[4] * row[4] - row[1] * row[1] - row[2] * row[2])
                .summaryStatistics();
        double trip = Math.sqrt(0.9) * Math.pow(10, -0.05);
        assertThat(powers.getMax()).isCloseTo(0.1 / Math.pow(1 - trip, 2), withinPercentage(0.01));
        assertThat(powers.getMin()).isCloseTo(0.1 / Math.pow(1 + trip, 2), withinPercentage(0.01));
    }

    @Test
    void aFigureAtATerminalSaysHowToGiveItAPort() {
        String program =
                RING.formatted(0.1, "1 dB", "0", "require ripple(band(1549 nm, 1551 nm), to = tap.out[0]) < 9 dB");

        assertThat(Meshc.run("check", Meshc.program(folder, program)).err())
                .contains("wrong-type", "declare `port result`");
    }
}
