package org.meshc.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Free lengths and indices, formulas of figures, yield and heater power, judged by closed forms. */
class FreeValuesTest {
    private static final double LIGHT = 299_792_458;

    @TempDir
    Path folder;

    private JsonNode check(String text, Object... options) {
        return Meshc.ok(Stream.concat(Stream.of("check", Meshc.program(folder, text), "--json"), Stream.of(options))
                        .toArray())
                .json();
    }

    private static double value(JsonNode result, String name) {
        return result.at("/fit/values").get(name).get("value").asDouble();
    }

    @ParameterizedTest
    @ValueSource(doubles = {1541.3, 1558})
    void theSmallestRingThatResonatesIsFoundAmongManyOrders(double nanometres) {
        JsonNode result = check("""
                use std.rings
                let radius = free(5 um, 40 um)
                let trip = 2 * pi * radius
                circuit c {
                  port input, drop
                  ring = add_drop(radius, 0.05, 0.05, loss = 20 dB/cm, neff = 2.4, ng = 2.4)
                  input -> ring.input
                  ring.drop -> drop
                }
                fit c { minimize = insertion_loss(band(%1$s nm, %1$s nm), from = input, to = drop) }
                """.formatted(nanometres));
        double order = Math.ceil(2 * Math.PI * 5e-6 * 2.4 / (nanometres * 1e-9));
        assertThat(value(result, "trip")).isCloseTo(order * nanometres * 1e-9 / 2.4, within(2e-11));
        assertThat(value(result, "radius")).isCloseTo(value(result, "trip") / (2 * Math.PI), within(1e-18));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "on smartlight(cell_loss = 0 dB, coupling_loss = 0 dB)"})
    void aNamedUnknownIsOneValueThroughArithmeticAndComponents(String chip) {
        // The two taps pass k and 1 − k, whose product is greatest at a half. Untied, both would pass everything.
        JsonNode result = check("""
                use std.chips
                let k = free(0.05, 0.7)
                component pair(share) {
                  port in, out
                  first = coupler(share)
                  second = coupler(1 - share)
                  in -> first.in[0]
                  first.out[1] -> second.in[0]
                  second.out[1] -> out
                }
                circuit c %s {
                  laser(1550 nm) -> pair(k) -> detector()
                }
                fit c { minimize = loss }
                """.formatted(chip));
        assertThat(result.at("/fit/values")).hasSize(1);
        assertThat(value(result, "k")).isCloseTo(0.5, within(1e-3));
        assertThat(result.at("/fit/goal").asDouble()).isCloseTo(20 * Math.log10(2), within(1e-4));
    }

    @Test
    void aBareFreeIsOneValueOnceItHasAName() {
        JsonNode result = check("""
                let k = free
                circuit c {
                  a = coupler(k)
                  b = coupler(k)
                  laser(1550 nm) -> a.in[0]
                  a.out[1] -> b.in[0]
                  b.out[0] -> detector()
                }
                fit c { minimize = loss }
                """);
        assertThat(result.at("/fit/couplings/a").asDouble())
                .isEqualTo(result.at("/fit/couplings/b").asDouble())
                .isCloseTo(0.5, within(1e-3));
    }

    @Test
    void delayAndDispersionAreThoseOfAFibreAndOfARing() {
        JsonNode figures = check("""
                circuit c {
                  port a, b, input, through
                  a -> waveguide(20 km, neff = 1.444, ng = 1.468, dispersion = 17 ps/nm/km, index_at = 1550 nm) -> b
                  tap = coupler(1e-4)
                  input -> tap.in[0]
                  tap.out[0] -> through
                  tap.out[1] -> delay_line(100 GHz) -> tap.in[1]
                  let wide = band(1549.9 nm, 1550.1 nm)
                  require delay(wide, from = a, to = b) > 0 s
                  require dispersion(wide, from = a, to = b) > 0 ps/nm
                  require delay_ripple(wide, from = a, to = b, about = 340 ps/nm) < 1 ps
                  require delay(band(193.37 THz, 193.47 THz), from = input, to = through) > 0 s
                }
                """).get("requirements");
        assertThat(figures.at("/0/value").asDouble()).isCloseTo(20e3 * 1.468 / LIGHT, within(1e-14));
        assertThat(figures.at("/1/value").asDouble()).isCloseTo(0.34, within(1e-6));
        assertThat(figures.at("/2/value").asDouble()).isLessThan(1e-14);
        // However narrow its line, a lossless ring turns the phase once in each free spectral range.
        assertThat(figures.at("/3/value").asDouble()).isCloseTo(1e-11, within(1e-15));
    }

    @Test
    void aFibreIsCutToADispersionAndAFreeValueCanBeTheGoal() {
        JsonNode result = check("""
                let span = free(100 m, 50 km)
                circuit c {
                  laser(1550 nm) -> waveguide(span, ng = 1.468, dispersion = -80 ps/nm/km) -> detector()
                  require abs(dispersion(band(1549.9 nm, 1550.1 nm)) + 340 ps/nm) <= 20 ps/nm
                }
                fit c { minimize = span }
                """);
        assertThat(value(result, "span")).isBetween(4000.0, 4010.0);
    }

    @Test
    void theResultIsKeptByNameAndUnit() throws IOException {
        String program = """
                circuit c {
                  laser(1550 nm) -> waveguide(free(1 mm, 9 mm), ng = 3) -> detector()
                }
                fit c { minimize = abs(delay(band(1549 nm, 1551 nm)) - 40 ps) }
                """;
        Meshc.ok("compile", Meshc.program(folder, program), "-o", folder.resolve("out"));
        assertThat(Files.readString(folder.resolve("out/placement.mesh")))
                .containsPattern("\\[\"waveguide.length\", 3\\.997\\d* mm]");
        JsonNode kept = Meshc.ok("check", folder.resolve("out/placement.mesh"), "--json")
                .json();
        assertThat(kept.at("/fit/evaluations").asInt()).isZero();
        assertThat(value(kept, "waveguide.length")).isCloseTo(40e-12 * LIGHT / 3, within(1e-7));
    }

    @Test
    void aResultOfAnglesStillGivesItsCouplingsAndPhases() {
        JsonNode result = check("""
                circuit c {
                  tap = coupler(free)
                  laser(1550 nm) -> shifter(free) -> tap.in[0]
                  tap.out[1] -> detector()
                }
                fit c {
                  minimize = loss
                  result = [0.5, 2]
                }
                """);
        assertThat(value(result, "tap.coupling")).isCloseTo(Math.pow(Math.cos(0.5), 2), within(1e-12));
        assertThat(value(result, "shifter.phase")).isEqualTo(2);
    }

    private static final String BALANCED = """
            circuit c on custom(imperfections = imperfect(imbalance = 2%%, chips = 400)) {
              port input, across, straight
              tap = coupler(free)
              input -> tap.in[0]
              tap.out -> [straight, across]
              let line = band(1550 nm, 1550 nm)
              require insertion_loss(line, from = input, to = across) <= -10 * log10(0.27) * 1 dB
              require insertion_loss(line, from = input, to = straight) <= -10 * log10(0.67) * 1 dB
              %s
            }
            fit c { %s }
            """;

    @Test
    void theBestYieldLiesMidwayBetweenTheLimitsAndIsThatOfOtherChips() {
        JsonNode result = check(BALANCED.formatted("", "maximize = yield"));
        assertThat(value(result, "tap.coupling")).isCloseTo(0.30, within(0.005));
        // A window of ±1.5 standard deviations holds 86.6%.
        assertThat(result.at("/fit/goal").asDouble())
                .isEqualTo(result.at("/imperfect_chips/yield").asDouble())
                .isCloseTo(0.866, within(0.05));
        assertThat(result.at("/fit/starts").findValues("goal"))
                .noneMatch(seen -> seen.asDouble() == result.at("/fit/goal").asDouble());
    }

    @Test
    void aYieldCanBeRequired() {
        JsonNode result = check(BALANCED.formatted(
                "require yield >= 65%", "minimize = insertion_loss(line, from = input, to = across)"));
        assertThat(result.at("/imperfect_chips/yield").asDouble()).isGreaterThanOrEqualTo(0.65);
        // The fit aims at 72%, which leaves 0.6 standard deviations below the limit of 0.33.
        assertThat(value(result, "tap.coupling")).isCloseTo(0.318, within(0.004));
        assertThat(result.at("/imperfect_chips/requirements")).hasSize(2);
    }

    @Test
    void theHeatersTakeTheLeastPhaseThatMeetsTheBound() {
        JsonNode result = check("""
                circuit c on custom(heater_power = 10 mW) {
                  split = coupler(0.5)
                  join = coupler(0.5)
                  laser(1550 nm) -> split.in[0]
                  split.out[0] -> shifter(free) -> join.in[0]
                  split.out[1] -> shifter(free) -> join.in[1]
                  join.out[0] -> detector()
                  require loss <= 10 * log10(2) * 1 dB
                }
                fit c { minimize = heater_power }
                """);
        assertThat(result.at("/figures/heater_power_w").asDouble()).isBetween(5e-3, 5.05e-3);
    }

    @Test
    void aFailedFitNamesItsTurnAndReplacesThePage() throws IOException {
        Path program = Meshc.program(folder, """
                param limit = 4 dB
                circuit c {
                  port input, ways[2]
                  tap = coupler(free(0.1, 0.45))
                  input -> tap.in[0]
                  tap.out -> ways
                  for k in 0..2 {
                    require insertion_loss(band(1549 nm, 1551 nm), from = input, to = ways[k]) <= limit
                  }
                }
                fit c {}
                """);
        Path page = folder.resolve("out/report.html");
        Meshc.ok(program, "-o", page.getParent());
        assertThat(Files.readString(page)).contains("<td>met</td>").doesNotContain("<td>missed</td>");
        Meshc failed = Meshc.run(program, "--set", "limit=3dB", "-o", page.getParent());
        assertThat(failed.status()).isOne();
        assertThat(failed.err()).contains("error[fit-failed]: with k = 1,");
        assertThat(Files.readString(page)).contains("<td>missed</td>", "(k = 1)", "The spectrum within its mask");
    }

    /** A loop mirror reflects 4 k (1 − k), which is flat at the upper bound. */
    @Test
    void aSearchLeavesAMaximumOfItsCost() {
        JsonNode result = check("""
                circuit mirror {
                  port a, b
                  c = coupler(free(0, 0.5))
                  [a, b] -> c.in
                  c.out[0] -> waveguide(300 um, loss = 0 dB) -> c.out[1]
                }
                fit mirror { minimize = abs(insertion_loss(band(1549 nm, 1551 nm), from = a, to = a) - 5 dB) }
                """);

        assertThat(value(result, "c.coupling")).isCloseTo((1 - Math.sqrt(1 - Math.pow(10, -0.5))) / 2, within(1e-4));
    }
}
