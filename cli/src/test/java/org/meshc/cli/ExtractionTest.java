package org.meshc.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import java.util.function.DoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ejml.data.Complex_F64;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.meshc.runtime.io.OutputFile;

/** Fits to tables that closed forms have made, with seeded noise. */
class ExtractionTest {
    private static final double LENGTH = 200e-6;

    private static final String RING = """
            let ng = free(3.8, 4.6)
            let share = free(%s)
            let trip = free(%s)
            circuit c {
              tap = coupler(share)
              laser(1550 nm) -> tap.in[0]
              tap.out[1] -> waveguide(%s, loss = trip, neff = 2.4, ng = ng) -> shifter(free) -> tap.in[1]
              tap.out[0] -> detector()
            }
            fit c {
              minimize = mismatch("ring.csv"%s)
              starts = 16
            }
            """;

    @TempDir
    Path folder;

    /** An all-pass ring with a group index of 4.2, a share of 0.2 and 0.4 dB a round trip. */
    private static Complex_F64 ring(double wavelength) {
        double phase = 1 + 2 * Math.PI * LENGTH * (2.4 - 1.8 * (wavelength - 1550e-9) / 1550e-9) / wavelength;
        double kept = Math.pow(10, -0.4 / 20);
        Complex_F64 trip = new Complex_F64(kept * Math.cos(phase), kept * Math.sin(phase));
        Complex_F64 through = new Complex_F64(Math.sqrt(0.8), 0);
        return through.minus(trip).divide(new Complex_F64(1, 0).minus(through.times(trip)));
    }

    private void write(String headings, DoubleFunction<String> row) {
        OutputFile.writeString(
                folder.resolve("ring.csv"),
                IntStream.range(0, 400)
                        .mapToDouble(at -> 1545 + 0.025 * at)
                        .mapToObj(nm -> nm + "," + row.apply(nm * 1e-9))
                        .collect(Collectors.joining("\n", "wavelength_nm," + headings + "\n", "\n")));
    }

    private static double db(double wavelength) {
        return 10 * Math.log10(ring(wavelength).getMagnitude2());
    }

    private JsonNode fit(String share, String trip, String length, String arguments) {
        return Meshc.ok("check", Meshc.program(folder, RING.formatted(share, trip, length, arguments)), "--json")
                .json();
    }

    @Test
    void theStandardErrorsAreThoseOfTheNoiseWhateverTheBaseline() {
        double squares = 0;
        for (int seed = 0; seed < 12; seed++) {
            Random noise = new Random(seed);
            write(
                    "power_dbm",
                    wavelength -> ""
                            + (db(wavelength)
                                    - 12
                                    - 0.05 * Math.pow(1e9 * wavelength - 1548, 2)
                                    + 0.1 * noise.nextGaussian()));
            JsonNode result = fit("0.15, 0.4", "0.1 dB, 0.6 dB", "200 um", ", baseline = 2");
            assertThat(result.get("diagnostics")).isEmpty();
            assertThat(result.at("/fit/goal").asDouble()).isCloseTo(0.1, within(0.015));
            for (Map.Entry<String, Double> truth :
                    Map.of("ng", 4.2, "share", 0.2, "trip", 0.4).entrySet()) {
                JsonNode found = result.at("/fit/values/" + truth.getKey());
                squares += Math.pow(
                        (found.get("value").asDouble() - truth.getValue())
                                / found.get("error").asDouble(),
                        2);
            }
        }
        assertThat(Math.sqrt(squares / 36)).isBetween(0.65, 1.4);
    }

    @Test
    void aLengthCannotBeToldFromAGroupIndex() {
        write("transmission_db", wavelength -> "" + db(wavelength));
        JsonNode result = fit("0.15, 0.4", "0.1 dB, 0.6 dB", "free(190 um, 210 um)", "");
        assertThat(result.at("/diagnostics/0/message").asText())
                .contains("`ng`", "`waveguide.length`", "strongly correlated");
        assertThat(result.at("/fit/values/ng/error").asDouble()).isGreaterThan(0.05);
        assertThat(result.at("/fit/values/share/error").asDouble()).isLessThan(1e-4);
    }

    @Test
    void powersCannotTellCouplingFromLossButPhasesCan() {
        write("transmission_db", wavelength -> "" + db(wavelength));
        assertThat(fit("0.01, 0.4", "0.1 dB, 2 dB", "200 um", "")
                        .at("/diagnostics/0/message")
                        .asText())
                .startsWith("other values fit the table equally well");
        // The phase has a constant and a common delay of its own.
        write("transmission_db,Phase (deg)", wavelength -> {
            Complex_F64 field = ring(wavelength);
            return db(wavelength) + ","
                    + Math.toDegrees(Math.IEEEremainder(
                            Math.atan2(field.imaginary, field.real) + 2 + 0.03 / wavelength, 2 * Math.PI));
        });
        JsonNode result = fit("0.01, 0.4", "0.1 dB, 2 dB", "200 um", "");
        assertThat(result.get("diagnostics")).isEmpty();
        assertThat(result.at("/fit/goal").asDouble()).isLessThan(1e-5);
        assertThat(result.at("/fit/values/share/value").asDouble()).isCloseTo(0.2, within(1e-6));
    }

    @Test
    void aDelayAloneGivesTheRingBack() {
        write("group_delay_ps", wavelength -> {
            Complex_F64 turn = ring(wavelength - 1e-14).divide(ring(wavelength + 1e-14));
            double gap = 2 * Math.PI * 299_792_458 * 2e-14 / (wavelength * wavelength);
            return "" + (700 + 1e12 * Math.atan2(turn.imaginary, turn.real) / gap);
        });
        JsonNode values = fit("0.15, 0.4", "0.1 dB, 0.6 dB", "200 um", "").at("/fit/values");
        assertThat(values.at("/ng/value").asDouble()).isCloseTo(4.2, within(1e-5));
        assertThat(values.at("/share/value").asDouble()).isCloseTo(0.2, within(1e-3));
    }

    @Test
    void thePageDrawsTheTableTheModelAndTheResidual() {
        write("transmission_db", wavelength -> "" + db(wavelength));
        Meshc.ok(
                Meshc.program(folder, RING.formatted("0.15, 0.4", "0.1 dB, 0.6 dB", "200 um", "")),
                "-o",
                folder.resolve("out"));
        assertThat(folder.resolve("out/figures/mismatch.svg")).content().contains("table", "model");
        assertThat(folder.resolve("out/figures/residual.svg")).content().contains("Residual (dB)");
    }
}
