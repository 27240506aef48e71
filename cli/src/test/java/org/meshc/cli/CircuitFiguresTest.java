package org.meshc.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Figures that a single path, or the ideal circuit alone, would get wrong. */
class CircuitFiguresTest {
    private static final Path FOLDER = Meshc.RESOURCES.resolve("circuits");

    @TempDir
    Path output;

    private JsonNode json(String command, Path program, String... options) {
        return Meshc.ok(Stream.concat(Stream.of(command, program, "--json", "-o", output), Stream.of(options))
                        .toArray())
                .json();
    }

    private JsonNode check(String name, String... options) {
        return json("check", FOLDER.resolve(name + ".mesh"), options);
    }

    /** The columns of spectrum.csv by the ends of their names. */
    private double[] column(String ending) throws IOException {
        List<String> lines = Files.readAllLines(output.resolve("spectrum.csv"));
        List<String> header = List.of(lines.get(0).split(",", -1));
        int index = IntStream.range(0, header.size())
                .filter(at -> header.get(at).endsWith(ending))
                .findFirst()
                .orElseThrow();
        return lines.stream()
                .skip(1)
                .mapToDouble(line -> Double.parseDouble(line.split(",", -1)[index]))
                .toArray();
    }

    @Test
    void theTwoArmsOfARingsCouplerAddAsFields() {
        JsonNode line = check("mzi_coupled_ring").at("/resonances/0/lines/1");
        assertThat(line.get("wavelength_m").asDouble()).isCloseTo(1550.4894e-9, within(1e-13));
        assertThat(line.get("round_trip_loss_db").asDouble())
                .isCloseTo(0.5 - 20 * Math.log10(Math.sin(Math.toRadians(70))), within(1e-7));
        assertThat(check("mzi_coupled_ring", "--set", "d=0deg").get("resonances"))
                .isEmpty();
    }

    @Test
    void aCavityLosesWhatItsMirrorsPassOn() {
        JsonNode cavity = check("fabry_perot").at("/resonances/0");
        assertThat(cavity.get("round_trip_loss_db").asDouble()).isCloseTo(-20 * Math.log10(0.3), within(1e-7));
        assertThat(cavity.at("/lines/1/depth_db").asDouble()).isCloseTo(-20 * Math.log10(1.3 / 0.7), within(1e-6));
    }

    @Test
    void threeCoupledRingsHaveThreeLinesInEachPeriod() {
        Path program = Meshc.program(output, """
                use std.rings
                circuit c {
                  port a, b
                  r = coupled_rings(couplings = [0.1, 0.05, 0.05, 0.1])
                  a -> r.input
                  r.drop -> b
                }""");
        assertThat(json("check", program).at("/resonances/0/lines")).hasSize(9);
    }

    @Test
    void theLinesAreThoseOfTheSweep() {
        JsonNode ring = json("simulate", FOLDER.resolve("narrow_ring.mesh"), "--sweep", "1300nm:1320nm:2001")
                .at("/resonances/0");
        assertThat(ring.get("resonant_wavelengths_m"))
                .hasSize(3)
                .allSatisfy(line -> assertThat(line.asDouble()).isBetween(1300e-9, 1320e-9));
        assertThat(ring.get("fsr_m").asDouble())
                .isCloseTo(1310e-9 * 1310e-9 / (4.18 * 2 * Math.PI * 10e-6), within(1e-12));
    }

    @Test
    void aLineBetweenTheSamplesKeepsItsDepth() throws IOException {
        Path program = FOLDER.resolve("narrow_ring.mesh");
        JsonNode line =
                json("simulate", program, "--sweep", "1540nm:1560nm:2001").at("/resonances/0/lines/1");
        assertThat(line.get("wavelength_m").asDouble()).isCloseTo(1552.3930e-9, within(1e-13));
        assertThat(line.get("width_m").asDouble()).isCloseTo(2.8e-12, within(0.05e-12));
        assertThat(line.get("depth_db").asDouble()).isCloseTo(29.3, within(0.05));
        assertThat(line.get("resolved").asBoolean()).isFalse();
        assertThat(Meshc.ok(program, "--sweep", "1540nm:1560nm:2001", "-o", output)
                        .out())
                .contains("too coarse");
        assertThat(Files.readString(output.resolve("figures/spectrum.svg"))).containsPattern(">[-−]25<");
    }

    @Test
    void aRouteLeavesAHandSetFilterAloneWithNoLaser() throws IOException {
        List<double[]> spectra = new ArrayList<>();
        for (String link : List.of("link=false", "link=true")) {
            JsonNode document = json(
                    "simulate",
                    FOLDER.resolve("route_overwrites_filter.mesh"),
                    "--set",
                    link,
                    "--sweep",
                    "1549.5nm:1550.5nm:101",
                    "--ports",
                    "5:19");
            assertThat(document.get("cells_used").asInt()).isGreaterThan(6);
            spectra.add(column("power_db"));
        }
        assertThat(spectra.get(1)).containsExactly(spectra.get(0), within(1e-9));
        assertThat(Arrays.stream(spectra.get(1)).max().orElseThrow()).isCloseTo(-7, within(0.1));
    }

    @Test
    void imperfectChipsHaveTheirOwnFidelityAndNoYieldUnlessItIsRequired() throws IOException {
        JsonNode document = check("imperfect_unitary");
        assertThat(document.get("ideal").asBoolean()).isTrue();
        assertThat(document.at("/imperfect_chips/fidelity/mean").asDouble()).isCloseTo(0.44, within(0.05));
        assertThat(document.get("imperfect_chips").has("yield")).isFalse();
        Path required = Meshc.program(
                output,
                Files.readString(FOLDER.resolve("imperfect_unitary.mesh"))
                        .replaceFirst("}\\s*$", "require fidelity >= 0.45\n}"));
        JsonNode chips = json("check", required).get("imperfect_chips");
        assertThat(chips.get("yield").asDouble())
                .isStrictlyBetween(0.0, 1.0)
                .isEqualTo(chips.at("/fidelity/values")
                                .valueStream()
                                .filter(value -> value.asDouble() >= 0.45)
                                .count()
                        / 20.0);
    }

    @Test
    void anIdealSpectrumStandsBesideTheSpreadOverTheChips() throws IOException {
        assertThat(Meshc.ok(
                                "simulate",
                                FOLDER.resolve("imperfect_notch.mesh"),
                                "--sweep",
                                "1550.2nm:1550.4nm:101",
                                "-o",
                                output)
                        .out())
                .contains("are for the ideal circuit");
        assertThat(column("imperfect_mean_db")[50])
                .isGreaterThan(column("power_db")[50] + 10)
                .isStrictlyBetween(column("imperfect_lowest_db")[50], column("imperfect_highest_db")[50]);
    }

    @Test
    void aSplittersLossIsFromPortToPort() {
        assertThat(check("split_loss").get("routes"))
                .hasSize(4)
                .allSatisfy(route -> assertThat(route.get("loss_db").asDouble()).isCloseTo(9.38, within(0.005)));
    }

    @Test
    void aUnitaryTypedToFourDigitsIsTheNearestOne() {
        JsonNode unitary = check("typed_unitary").at("/unitaries/0");
        assertThat(unitary.get("distance").asDouble()).isCloseTo(1 - 0.7071 * Math.sqrt(2), within(1e-12));
        assertThat(unitary.get("fidelity").asDouble()).isCloseTo(1, within(1e-12));
    }
}
