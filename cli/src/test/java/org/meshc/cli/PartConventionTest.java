package org.meshc.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PartConventionTest {
    @ParameterizedTest
    @CsvSource({"36, optics, delay", "-36, radio, delay", "0, radio, assumed"})
    void checkSaysWhichConventionWasTaken(int degrees, String convention, String basis, @TempDir Path folder)
            throws IOException {
        Files.writeString(folder.resolve("a.s1p"), "# THz\n193 1 0\n194 1 " + degrees);
        Path program = Meshc.program(folder, "circuit c {\n port p[1]\n p -> sparams(\"a.s1p\").port\n}");
        assertThat(Meshc.ok("check", program).out()).contains("read in the " + convention + " convention");
        assertThat(Meshc.ok("check", program, "--json")
                        .json()
                        .at("/parts/0/convention_basis")
                        .asText())
                .isEqualTo(basis);
    }
}
