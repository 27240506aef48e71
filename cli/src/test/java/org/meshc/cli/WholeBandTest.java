package org.meshc.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Figures over bands, fits and yields, against closed forms. */
class WholeBandTest {
    private static final double LIGHT = 299_792_458;

    /** Takes the options of its chip, what precedes the ring, the ring's coupler and loop, and its requirements. */
    private static final String RING = """
            circuit c on custom(%s) {
              tap = coupler(%s)
              laser(193.4 THz) -> %s -> tap.in[0]
              tap.out[0] -> detector()
              tap.out[1] -> %s -> tap.in[1]
              %s
            }
            """;

    @TempDir
    Path folder;

    private Meshc run(String text) {
        return Meshc.run("check", Meshc.program(folder, text), "--json");
    }

    private double figure(String text) {
        return run(text).assertOk().json().at("/requirements/0/value").asDouble();
    }

    /** The loss of an all-pass ring at a phase from its resonance. */
    private static double ringDb(double coupling, double lossDb, double phase) {
        double kept = Math.sqrt(1 - coupling);
        double left = Math.pow(10, -lossDb / 20);
        double detuned = 4 * kept * left * Math.pow(Math.sin(phase / 2), 2);
        return -10 * Math.log10((Math.pow(kept - left, 2) + detuned) / (Math.pow(1 - kept * left, 2) + detuned));
    }

    @Test
    void theDeepestOfSixThousandLinesDecides() {
        Meshc result = run(RING.formatted(
                "",
                "0.01, slope = 0.01 %/nm",
                "waveguide(1 um)",
                "waveguide(100 mm, loss = 0.04801286 dB)",
                "require insertion_loss(band(1530 nm, 1565 nm)) <= 50 dB"));

        // Line m lies where the phase 2π L (ng / λ − (ng − neff) / λ₀) is m turns.
        double deepest = IntStream.range(140_000, 160_000)
                .mapToDouble(order -> 4.18 / (order / 0.1 + (4.18 - 2.35) / 1550e-9))
                .filter(line -> line > 1530e-9 && line < 1565e-9)
                .map(line -> Math.asin(0.1) + 1e5 * (line - 1550e-9) / (2 * Math.sqrt(0.01 * 0.99)))
                .map(angle -> ringDb(Math.pow(Math.sin(angle), 2), 0.04801286, 0))
                .max()
                .orElseThrow();
        assertThat(deepest).isCloseTo(103.1, within(0.05));
        assertThat(result.json().at("/requirements/0/value").asDouble()).isCloseTo(deepest, within(1e-3));
        assertThat(result.err()).contains("requirement-failed");
    }

    /** Equal rings have a double zero, across which the phase comes back to where it was. */
    @ParameterizedTest
    @ValueSource(doubles = {0.013, 0.37, 1.1, 2.9})
    void coincidentLinesAreFoundBehindALongFibre(double phase) {
        String program = """
                circuit c {
                  for k in 0..2 {
                    tap[k] = coupler(1e-5)
                    tap[k].out[1] -> waveguide(1 mm, loss = 5e-5 dB) -> shifter(%s) -> tap[k].in[1]
                  }
                  laser(1550 nm) -> waveguide(80 km, loss = 16 dB) -> tap[0].in[0]
                  tap[0].out[0] -> tap[1].in[0]
                  tap[1].out[0] -> detector()
                  require insertion_loss(band(1549 nm, 1551 nm)) <= 99 dB
                }
                """;
        assertThat(figure(program.formatted(phase))).isCloseTo(16 + 2 * ringDb(1e-5, 5e-5, 0), within(1e-3));
    }

    @Test
    void delayRippleReachesThePeakOfANarrowLine() {
        double kept = Math.sqrt(1 - 1e-4);
        double swing = (1 + kept) / (1 - kept) - (1 - kept) / (1 + kept);
        assertThat(figure(RING.formatted(
                        "",
                        "1e-4",
                        "waveguide(20 km)",
                        "waveguide(10 mm)",
                        "require delay_ripple(band(1540 nm, 1560 nm)) <= 1 ms")))
                .isCloseTo(swing * 4.18e-2 / LIGHT, withinPercentage(1e-3));
    }

    @Test
    void anExactNullAddsNoDelayRipple() {
        assertThat(figure("""
                use std.filters
                circuit c {
                  m = mzi_filter(100 GHz)
                  laser(1550 nm) -> m.in[0]
                  m.out[1] -> detector()
                  require delay_ripple(band(1548 nm, 1552 nm)) <= 1 ps
                }
                """)).isLessThan(1e-14);
    }

    @Test
    void aNullTooNarrowToSampleMeetsNoBound() {
        assertThat(run("""
                use std.filters
                circuit c {
                  m = mzi_filter(2 km)
                  laser(193.4 THz) -> m.in[0]
                  m.out[1] -> detector()
                  require insertion_loss(band(193.4 THz, 193.4 THz + 100 kHz)) <= 190 dB
                }
                """).err()).contains("requirement-failed");
    }

    @Test
    void aNotchOfOneSampleInAFileIsFound() throws IOException {
        Files.writeString(
                folder.resolve("part.s2p"),
                IntStream.rangeClosed(0, 5000)
                        .mapToObj(row -> (191_000 + row) + " 0 0 %1$s 0 %1$s 0 0 0".formatted(row == 3217 ? 0.01 : 1))
                        .collect(Collectors.joining("\n", "# GHz S MA R 50\n", "\n")));
        assertThat(figure("""
                circuit c {
                  part = sparams("part.s2p")
                  laser(1550 nm) -> part.port[0]
                  part.port[1] -> detector()
                  require insertion_loss(band(191.5 THz, 195.5 THz)) <= 99 dB
                }
                """)).isCloseTo(40, within(1e-3));
    }

    @Test
    void attenuationIsTheLossAtTheEdgeOfANotchAndCanBeFitted() {
        String notch = "attenuation(band(193.3999 THz, 193.4001 THz))";
        String loop = "delay_line(100 GHz, 193.4 THz, loss = 1 dB)";
        double edge = 2 * Math.PI * 0.1 / 100;
        Meshc fixed = run(RING.formatted("", "0.1", "shifter(0)", loop, "require " + notch + " >= 30 dB"));
        assertThat(fixed.json().at("/requirements/0/value").asDouble()).isCloseTo(ringDb(0.1, 1, edge), within(1e-6));
        assertThat(fixed.err()).contains("requirement-failed");

        double best = IntStream.range(0, 100_000)
                .mapToDouble(step -> ringDb(0.15 + step * 1e-6, 1, edge))
                .max()
                .orElseThrow();
        JsonNode fit = run(RING.formatted("", "free", "shifter(0)", loop, "") + "fit c { maximize = " + notch + " }")
                .assertOk()
                .json();
        assertThat(fit.at("/fit/goal").asDouble()).isCloseTo(best, within(0.01));
    }

    @ParameterizedTest
    @ValueSource(strings = {"1 cm", "20 km", "2000 km"})
    void aCommonDelayDoesNotChangeAFit(String span) {
        JsonNode fit = run("""
                let span = %s
                let f0 = 193.4 THz
                circuit c {
                  for k in 0..4 {
                    tap[k] = coupler(free)
                    tap[k].out[1] -> delay_line(50 GHz, f0, 1, 0.5 dB/cm) -> shifter(free) -> tap[k].in[1]
                    if k > 0 { tap[k - 1].out[0] -> tap[k].in[0] }
                  }
                  laser(f0) -> tap[0].in[0]
                  fibre = waveguide(span, neff = 1.444, ng = 1.468, dispersion = 340 ps/nm / span, index_at = f0)
                  tap[3].out[0] -> fibre -> detector()
                }
                fit c { minimize = delay_ripple(band(f0 - 15 GHz, f0 + 15 GHz)) }
                """.formatted(span)).assertOk().json();
        assertThat(fit.at("/fit/goal").asDouble()).isCloseTo(0.918e-12, within(0.02e-12));
    }

    /** The ring's phase error is normal, and the bound holds within one standard deviation of it. */
    @Test
    void anErrorOfTheIndexDetunesARing() {
        double deviation = 2 * Math.PI * 193.4e12 * 1e-4 * 1e-3 / LIGHT;
        JsonNode chips = run(RING.formatted(
                        "imperfections = imperfect(neff = 1e-4, chips = 1000)",
                        "0.2",
                        "waveguide(1 mm)",
                        "delay_line(1 mm, 193.4 THz, loss = 1 dB)",
                        "require attenuation(band(193.4 THz, 193.4 THz)) >= " + ringDb(0.2, 1, deviation) + " dB"))
                .assertOk()
                .json();
        assertThat(chips.at("/imperfect_chips/yield").asDouble()).isCloseTo(0.683, within(0.04));
    }

    @ParameterizedTest
    @ValueSource(strings = {"phase = 0.3", "loss = 0.2 dB", "crosstalk = 1%", "neighbour_crosstalk = 1%"})
    void anImperfectionThatActsOnNothingGivesNoYield(String flaw) {
        Meshc result = run(RING.formatted(
                "imperfections = imperfect(" + flaw + ")",
                "0.2",
                "waveguide(1 mm)",
                "waveguide(1 mm)",
                "require loss < 9 dB"));
        assertThat(result.err()).contains("idle-imperfection", "`" + flaw.split(" ", -1)[0] + "` acts on", "`neff`");
        assertThat(result.out()).doesNotContain("yield");
    }

    @Test
    void aRefitSaysWhatItCannotCorrect() {
        String program = RING.formatted(
                        "imperfections = imperfect(%s, chips = 3)",
                        "%s", "waveguide(1 mm)", "waveguide(1 mm, loss = 1 dB) -> shifter(%s)", "")
                + "fit c { minimize = insertion_loss(band(1550 nm, 1550.01 nm)) }";
        String drifting = program.formatted("temperature = 1 K", "0.2", "free");
        assertThat(run(drifting).json().at("/fit/drift_after_refit").asBoolean())
                .isTrue();
        assertThat(summary(drifting)).contains("the drift is applied after");
        assertThat(summary(program.formatted("phase = 0.1", "0.2", "free"))).doesNotContain("drift");
        assertThat(summary(program.formatted("phase = 0.1", "free", "0")))
                .contains("refitting an imperfect chip changes nothing");
    }

    private String summary(String text) {
        return Meshc.ok("check", Meshc.program(folder, text)).out();
    }
}
