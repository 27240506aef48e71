package org.meshc.cli.signal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.meshc.cli.signal.Links.BACK_TO_BACK;
import static org.meshc.cli.signal.Links.C;
import static org.meshc.cli.signal.Links.CARRIER;
import static org.meshc.cli.signal.Links.LASER;
import static org.meshc.cli.signal.Links.TURN;
import static org.meshc.cli.signal.Links.circuit;
import static org.meshc.cli.signal.Links.decibels;
import static org.meshc.cli.signal.Links.delay;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.meshc.cli.Meshc;

/** The radio response and its figures, against closed forms. */
class RadioTest {
    private static final String FIBRE =
            "waveguide(20 km, loss = 0.2 dB/km, neff = 1.444, ng = 1.468, dispersion = 17 ps/nm/km, index_at = 193.4 THz)";

    private final Links links;

    RadioTest(@TempDir Path folder) {
        links = new Links(folder);
    }

    /** The phase that the fibre's dispersion gives each sideband. */
    private static double fading(double hertz) {
        return Math.PI * 17e-6 * 20e3 * C * Math.pow(hertz / CARRIER, 2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"intensity", "phase", "upper_sideband", "lower_sideband"})
    void dispersionFadesTwoSidebandsAndNotOne(String kind) {
        double[][] rf = links.radio(
                circuit(LASER + " -> modulator(" + kind + ") -> " + FIBRE + " -> detector()"), "1GHz:40GHz:40");

        for (int at = 0; at < rf[0].length; at++) {
            double share = switch (kind) {
                case "intensity" -> Math.abs(Math.cos(fading(rf[0][at])));
                case "phase" -> 4 * Math.abs(Math.sin(fading(rf[0][at])));
                default -> 1;
            };
            assertThat(Math.pow(10, (rf[1][at] + 8) / 20) / BACK_TO_BACK).isCloseTo(share, within(2e-3));
        }
    }

    @Test
    void aDelayMakesThePhaseFallInTheTableAndInTouchstone() throws IOException {
        String program =
                circuit(LASER + " -> modulator(intensity, bias = 30 deg) -> " + delay(40e-12) + " -> detector()");
        double[][] rf = links.radio(program, "1GHz:3GHz:3");

        assertThat(rf[1][1]).isCloseTo(decibels(BACK_TO_BACK / 2), within(1e-6));
        assertThat(rf[2][1]).isCloseTo(-TURN * 2e9 * 40e-12, within(1e-6));
        assertThat(rf[3][1]).isCloseTo(40e-12, within(1e-17));

        links.run("export", program, "--format", "touchstone", "--rf", "1GHz:3GHz:3")
                .assertOk();
        List<String> lines = Files.readAllLines(links.output().resolve("rf.s2p"));
        double[] last = Stream.of(lines.get(lines.size() - 1).strip().split("\\s+"))
                .mapToDouble(Double::parseDouble)
                .toArray();
        double phase = -TURN * 3e9 * 40e-12;
        assertThat(lines).anyMatch(line -> line.matches("(?i)# *hz s ri r 50.*"));
        assertThat(last)
                .containsExactly(
                        new double[] {
                            3e9,
                            0,
                            0,
                            BACK_TO_BACK / 2 * Math.cos(phase),
                            BACK_TO_BACK / 2 * Math.sin(phase),
                            0,
                            0,
                            0,
                            0
                        },
                        within(1e-6));
    }

    @Test
    void aDetectorFallsByThreeDecibelsAtItsBandwidth() {
        double[][] rf = links.radio(
                circuit(LASER + " -> modulator(intensity) -> detector(bandwidth = 10 GHz)"), "0GHz:10GHz:2");

        assertThat(rf[1])
                .containsExactly(
                        new double[] {decibels(BACK_TO_BACK), decibels(BACK_TO_BACK / Math.sqrt(2))}, within(1e-6));
        assertThat(rf[3][0]).isCloseTo(2.1139 / TURN / 10e9, within(1e-15));
    }

    @Test
    void theNoiseFigureCountsThermalShotAndLaserNoise() {
        JsonNode rf = links.simulate(
                        circuit(
                                "laser(193.4 THz, power = 10 mW, rin = -160 dB/Hz) -> modulator(intensity)",
                                "-> detector(bandwidth = 10 GHz, floor = -90 dBm)"),
                        "--rf",
                        "0GHz:1GHz:2")
                .get("rf");

        double thermal = 4 * 1.380649e-23 * 290 / 50;
        double current = Links.RESPONSIVITY * Links.WATTS / 2;
        double output = 50 * (thermal + 2 * Links.CHARGE * current + 1e-16 * current * current);
        assertThat(rf.get("noise_figure_db").asDouble())
                .isCloseTo(
                        10 * Math.log10(1 + output / (BACK_TO_BACK * BACK_TO_BACK * 1.380649e-23 * 290)), within(1e-4));
    }

    @Test
    void twoLinesAreTwoTapsOfAFilter() {
        double[][] rf = links.radio(
                circuit(
                        "laser([193.4 THz, 193.5 THz], power = 10 mW) -> modulator(intensity)",
                        "-> waveguide(1 km, neff = 1.444, ng = 1.468, dispersion = 17 ps/nm/km, index_at = 193.45 THz) -> detector()"),
                "0GHz:10GHz:11");

        double apart = 17e-6 * 1e3 * (C / 193.4e12 - C / 193.5e12);
        for (int at = 0; at < rf[0].length; at++) {
            assertThat(rf[1][at])
                    .isCloseTo(
                            decibels(2
                                    * BACK_TO_BACK
                                    * Math.cos(Math.PI * rf[0][at] * apart)
                                    * Math.cos(fading(rf[0][at]) / 20)),
                            within(0.01));
        }
    }

    @Test
    void aPhaseModulatorInAnInterferometerIsAnIntensityModulator() {
        double[][] rf = links.radio(
                circuit(
                        "split = coupler()",
                        "join = coupler()",
                        LASER + " -> split.in[0]",
                        "split.out[0] -> modulator(phase) -> join.in[0]",
                        "split.out[1] -> shifter(90 deg) -> join.in[1]",
                        "join -> detector(2)"),
                "1GHz:2GHz:2");

        assertThat(new double[] {rf[1][0], rf[4][0]}).containsOnly(new double[] {decibels(BACK_TO_BACK)}, within(1e-6));
        assertThat(Math.cos(rf[2][0] - rf[5][0])).isCloseTo(-1, within(1e-9));
    }

    /** What passes a ring whose loop has this field, delay and phase at the carrier. */
    private static double ringDb(double coupling, double loop, double seconds, double phase, double hertz) {
        double through = Math.sqrt(1 - coupling);
        double cross = 2 * through * loop * Math.cos(phase + TURN * hertz * seconds);
        return 10 * Math.log10((through * through + loop * loop - cross) / (1 + Math.pow(through * loop, 2) - cross));
    }

    @ParameterizedTest
    @CsvSource({"upper_sideband, 1", "lower_sideband, -1"})
    void aFitOverRadioBandsMakesANotch(String kind, int side) {
        JsonNode result = Meshc.ok(
                        "check",
                        Meshc.program(
                                links.folder(),
                                "let pass = rf_band(10 GHz, 14 GHz)\n"
                                        + circuit(
                                                "tap = coupler(free)",
                                                LASER + " -> modulator(" + kind + ") -> tap.in[0]",
                                                "tap.out[1] -> " + delay(70e-12).replace(")", ", loss = 3 dB)")
                                                        + " -> shifter(free) -> tap.in[1]",
                                                "tap.out[0] -> detector()",
                                                "require rejection(pass, rf_band(4.975 GHz, 5.025 GHz)) >= 30 dB")
                                        + "fit link {\nminimize = insertion_loss(pass)\nstarts = 8\n}"),
                        "--json")
                .json();

        DoubleUnaryOperator ring = hertz -> ringDb(
                result.at("/fit/values/tap.coupling/value").asDouble(),
                Math.pow(10, -0.15),
                70e-12,
                result.at("/fit/values/shifter.phase/value").asDouble(),
                side * hertz);
        double pass = Math.min(ring.applyAsDouble(10e9), ring.applyAsDouble(14e9));
        double rejection = pass - Math.max(ring.applyAsDouble(4.975e9), ring.applyAsDouble(5.025e9));
        assertThat(rejection)
                .isGreaterThanOrEqualTo(30)
                .isCloseTo(result.at("/requirements/0/value").asDouble(), within(1e-3));
        assertThat(-result.at("/fit/goal").asDouble())
                .isCloseTo(decibels(BACK_TO_BACK) + ring.applyAsDouble(0) + pass, within(1e-3));
    }

    @Test
    void everyFigureTakesARadioBand() {
        JsonNode requirements = Meshc.ok(
                        "check",
                        Meshc.program(
                                links.folder(),
                                "let low = rf_band(2 GHz, 10 GHz)\n"
                                        + circuit(
                                                LASER + " -> modulator(intensity) -> " + FIBRE + " -> detector()",
                                                "require insertion_loss(low) < 99 dB",
                                                "require attenuation(low) > 1 dB",
                                                "require ripple(low) < 99 dB",
                                                "require delay(low) < 1 ms",
                                                "require delay_ripple(low) < 1 ps")),
                        "--json")
                .json()
                .get("requirements");

        DoubleUnaryOperator loss = hertz -> 8 - decibels(BACK_TO_BACK * Math.cos(fading(hertz)));
        assertThat(IntStream.range(0, 3)
                        .mapToDouble(at -> requirements.get(at).get("value").asDouble())
                        .toArray())
                .containsExactly(
                        new double[] {
                            loss.applyAsDouble(10e9),
                            loss.applyAsDouble(2e9),
                            loss.applyAsDouble(10e9) - loss.applyAsDouble(2e9)
                        },
                        within(0.01));
        assertThat(requirements.at("/3/value").asDouble()).isCloseTo(20e3 * 1.468 / C, within(1e-12));
    }

    @Test
    void aPlacedLinkHasItsRingsNotchAndKeepsItsModulator() throws IOException {
        String program = "use std.chips\n"
                + circuit(
                                "tap = coupler(0.4)",
                                LASER + " -> modulator(upper_sideband, vpi = 2 V) -> tap.in[0]",
                                "tap.out[1] -> waveguide(6 * chip.cell_length) -> shifter(1) -> tap.in[1]",
                                "tap.out[0] -> detector()")
                        .replace("link", "link on smartlight");
        double[][] rf = links.radio(program, "0GHz:14GHz:15");
        links.run("compile", program).assertOk();
        String placement = Files.readString(links.output().resolve("placement.mesh"));

        double seconds = 6 * 811e-6 * 4.18 / C;
        double phase = 1 + TURN * (6 * 811e-6 * 2.35 / 1550e-9 + (CARRIER - C / 1550e-9) * seconds);
        DoubleUnaryOperator ring = hertz -> ringDb(0.4, Math.pow(10, -0.15), seconds, phase, hertz);
        for (int at = 0; at < rf[0].length; at++) {
            assertThat(rf[1][at] - rf[1][0])
                    .isCloseTo(ring.applyAsDouble(rf[0][at]) - ring.applyAsDouble(0), within(1e-4));
        }
        assertThat(links.radio(placement, "0GHz:14GHz:15")[1]).containsExactly(rf[1], within(1e-4));
    }

    @ParameterizedTest
    @CsvSource({
        "modulator(intensity), 1550nm:1551nm:3, --rf",
        "modulator(intensity), 1GHz:2GHz:2000000, '1,000,000'",
        "shifter(0), 1GHz:2GHz:3, modulator"
    })
    void aSweepThatCannotBeMadeIsRefused(String part, String sweep, String cause) {
        Meshc refused = links.run("simulate", circuit(LASER + " -> " + part + " -> detector()"), "--rf", sweep);

        assertThat(refused.status()).isNotZero();
        assertThat(refused.err()).contains(cause);
    }
}
