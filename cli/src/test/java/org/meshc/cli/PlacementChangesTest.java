package org.meshc.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What placing changes and why it refuses, against closed forms and by following the advice. */
class PlacementChangesTest {
    private static final double CELL_DELAY = 811e-6 * 4.18 / 299_792_458;

    private static final String NOTCH = """
            tap = coupler(0.2057)
            laser(193.4 THz) -> tap.in[0]
            tap.out[0] -> detector()
            tap.out[1] -> delay_line(6, 193.4 THz, loss = 1 dB) -> tap.in[1]
            require ripple(band(193.39 THz, 193.41 THz)) >= 1 dB
            """;

    @TempDir
    Path folder;

    private Path program(String chip, String body) {
        return Meshc.program(folder, "use std.chips\nuse std.filters\ncircuit c on " + chip + " {\n" + body + "\n}\n");
    }

    private JsonNode changes(String chip, String body) {
        return Meshc.ok("check", program(chip, body), "--json").json().at("/placement/changes");
    }

    private static void assertChange(JsonNode changes, String figure, double written, double placed, String cause) {
        assertThat(changes).anySatisfy(change -> {
            assertThat(change.get("figure").asText()).isEqualTo(figure);
            assertThat(change.get("written").asDouble()).isCloseTo(written, withinPercentage(0.01));
            assertThat(change.get("placed").asDouble()).isCloseTo(placed, withinPercentage(0.01));
            assertThat(change.get("cause").asText()).contains(cause);
        });
    }

    private static double extinctionDb(double kept, double lossDb) {
        double left = Math.pow(10, -lossDb / 20);
        return 20 * Math.log10((kept + left) / (1 + kept * left) * (1 - kept * left) / Math.abs(kept - left));
    }

    @Test
    void aRoundedInterferometerGivesBothFreeSpectralRanges() {
        JsonNode changes = changes("smartlight", """
                port input, output
                m = mzi_filter(22.5 GHz, at = 193.4 THz)
                input -> m.in[0]
                m.out[1] -> output""");
        double arm = Math.pow(10, -2.0 / 20);
        assertChange(changes, "free_spectral_range_hz", 22.5e9, 1 / (4 * CELL_DELAY), "3.93 cells was rounded to 4");
        assertChange(changes, "extinction_db", 120, 20 * Math.log10((1 + arm) / (1 - arm)), "0.5 dB each");
    }

    @Test
    void ringsDelaysAndRoutesGiveTheirRoundedLengths() {
        JsonNode changes = changes("hexagonal(5, 5)", """
                port a, b, c, d
                tap = coupler(0.5)
                a -> tap.in[0]
                tap.out[0] -> b
                tap.out[1] -> waveguide(6.1 * chip.cell_length) -> tap.in[1]
                c -> route(length = 3 mm) -> d
                laser(1550 nm) -> splitter(2) -> delays([0 ps, 22.4 ps]) -> detector(2)""");
        assertChange(changes, "free_spectral_range_hz", 1 / (6.1 * CELL_DELAY), 1 / (6 * CELL_DELAY), "6.1 cells");
        assertChange(changes, "relative_delay_s", 22.4e-12, 2 * CELL_DELAY, "rounded to 2 cells");
        assertChange(changes, "length_m", 3e-3, 4 * 811e-6, "rounded to 4 cells");
    }

    @Test
    void theChipsLossSpoilsACriticallyCoupledNotch() throws IOException {
        JsonNode changes = changes("smartlight", NOTCH);
        double kept = Math.sqrt(1 - 0.2057);
        assertChange(changes, "round_trip_loss_db", 1, 3, "0.5 dB each");
        assertChange(changes, "extinction_db", extinctionDb(kept, 1), extinctionDb(kept, 3), "0.5 dB each");
        assertChange(changes, "ripple_db", extinctionDb(kept, 1), extinctionDb(kept, 3), "0.5 dB each");

        Path out = folder.resolve("out");
        assertThat(Meshc.ok(program("smartlight", NOTCH), "-o", out).out())
                .contains("extinction 82.2 dB as written, 5.9 dB as placed");
        assertThat(Files.readString(out.resolve("report.html"))).contains("changed by placement", "82.2 dB");
    }

    @Test
    void aCircuitThatTheChipMakesExactlyHasNoChanges() {
        assertThat(changes("smartlight(cell_loss = 0 dB)", """
                port a, b, c
                m = lattice_filter(2, [0.3, 0.6, 0.2], phases = [0.4, 1.3], steps = [1, -2])
                a -> splitter([0.7, 0.3]) -> [m.in[0], c]
                m.out[1] -> route() -> b""")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "smartlight; chip.port[0] -> splitter(4) -> delays([2 * k * chip.cell_delay for k in 0..4]); 12, 14, 16, 18",
                "smartlight; laser(1550 nm) -> splitter(2) -> delays([0 ps, chip.cell_delay]); 14, 16",
                "hexagonal(4, 4); chip.port[0, 3] -> unitary([[0.6, 0.8], [0.8, -0.6]]); 12, 15",
                "square(5, 5); laser(1550 nm) -> splitter(2) -> delays([0 ps, 2 * chip.cell_delay]); 4, 7"
            })
    void thePortsThatAParityErrorNamesDoFit(String chip, String stages, String ports) {
        String body = stages + " -> chip.port[" + ports + "]";
        String error = Meshc.run("check", program(chip, body)).err();
        Matcher advice = Pattern.compile("port (\\d+) in place of port (\\d+)").matcher(error);
        assertThat(error).contains("error[wrong-parity]");
        assertThat(advice.find()).as(error).isTrue();
        String named = "(?<=port\\[[\\d, ]{0,20})\\b" + advice.group(2) + "\\b";
        Meshc.ok("check", program(chip, body.replaceAll(named, advice.group(1))));
    }

    @ParameterizedTest
    @CsvSource({"5", "26", "80"})
    void oneCouplerTakesSevenCellsOnAChipOfAnySize(int size) {
        String out = Meshc.ok("check", program("hexagonal(" + size + ", " + size + ")", """
                port a[2], b[2]
                a -> unitary([[0.6, 0.8], [0.8, -0.6]]) -> b"""))
                .out();
        assertThat(out).contains(": 7 of ", "mean loss 2.00 dB");
    }
}
