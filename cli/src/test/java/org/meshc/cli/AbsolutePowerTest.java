package org.meshc.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.meshc.runtime.data.table.Table;

/** A meter's powers include the laser's and the coupling, which are no part of the circuit's response. */
class AbsolutePowerTest {
    @TempDir
    Path folder;

    @Test
    void aFitToAbsolutePowersFindsTheCouplingWhateverTheirLevel() throws IOException {
        String ring = """
                circuit ring {
                  tap = coupler(%s)
                  laser(1550 nm) -> tap.in[0]
                  tap.out[1] -> waveguide(100 um, loss = 0.5 dB) -> tap.in[1]
                  tap.out[0] -> detector()
                }
                """;
        Meshc.ok(
                "simulate",
                Meshc.program(folder, ring.formatted(0.2)),
                "--sweep",
                "1545nm:1555nm:201",
                "-o",
                folder.resolve("out"));
        Table spectrum = Table.read(folder.resolve("out/spectrum.csv"));
        Files.writeString(
                folder.resolve("meter.csv"),
                IntStream.range(0, spectrum.rows())
                        .mapToObj(row -> spectrum.columns().get(0).text(row) + ","
                                + (spectrum.columns().get(1).number(row) + 7))
                        .collect(Collectors.joining("\n", "Wavelength (m),Power (dBm)\n", "\n")));
        Path program =
                Meshc.program(folder, ring.formatted("free") + "fit ring { minimize = mismatch(\"meter.csv\") }");
        JsonNode fit = Meshc.ok("check", program, "--json").json().get("fit");
        assertThat(fit.get("goal").asDouble()).isLessThan(0.01);
        assertThat(fit.at("/couplings/tap").asDouble()).isCloseTo(0.2, within(1e-3));
    }
}
