package org.meshc.cli.lab;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.meshc.cli.Meshc;
import org.meshc.runtime.circuit.solve.PowerMap;
import org.meshc.runtime.modelfile.ModelFile;

class SmartlightScriptTest {
    private static final Pattern STATE = Pattern.compile("\\((\\d+), \\[([^,]+), ([^]]+)]\\)");

    @TempDir
    Path folder;

    private Path program(String state, String setting) {
        return Meshc.program(folder, """
                use std.chips
                circuit c on smartlight(dead = [71]) {
                  laser(1550 nm, power = 10 dBm) -> chip.port[0]
                  set chip.cell[0] = encoders(1)
                  set chip.cell[6, 10, 11, 16] = free
                  set chip.cell[70] = %s
                  chip.port[2] -> detector()
                }
                train c {
                  data = header_bits([1], length = 40)
                  %s
                }
                """.formatted(state, setting));
    }

    @Test
    void anEvolvedModelsStatesGiveItsPhases() throws IOException {
        Path program = program("phases(pi + 2, 2)", "optimize = evolve(generations = 5)");
        Lab.assertRefused(Meshc.run("export", program, "--format", "smartlight", "-o", folder), "model.npz");
        Meshc.ok("train", program, "-o", folder);
        Meshc.ok("export", folder.resolve("model.npz"), "--format", "smartlight", "-o", folder);
        List<String> theta1 = Lab.column(folder.resolve("phases.csv"), "theta1");
        List<String> theta2 = Lab.column(folder.resolve("phases.csv"), "theta2");
        Set<Integer> cells = new HashSet<>();
        for (Matcher state = STATE.matcher(Files.readString(folder.resolve("run_smartlight.py"))); state.find(); ) {
            int cell = Integer.parseInt(state.group(1));
            double half = Math.acos(Math.sqrt(Double.parseDouble(state.group(2))));
            double phase = Double.parseDouble(state.group(3));
            assertThat(Math.cos(phase + half - Double.parseDouble(theta1.get(cell))))
                    .isCloseTo(1, within(1e-12));
            assertThat(Math.cos(phase - half - Double.parseDouble(theta2.get(cell))))
                    .isCloseTo(1, within(1e-12));
            cells.add(cell);
        }
        assertThat(cells).contains(0, 6, 10, 11, 16, 70).doesNotContain(71);
        // Only cells that stay dark are left out.
        PowerMap light = new PowerMap(ModelFile.read(folder.resolve("model.npz"))
                .optics()
                .firstCircuit()
                .orElseThrow());
        assertThat(IntStream.range(0, 71)
                        .filter(cell -> light.wattsInto(cell) > 1e-20)
                        .boxed()
                        .toList())
                .isSubsetOf(cells);
    }

    @Test
    void aStateThatNoCouplingAndPhaseGiveIsRefused() {
        Lab.assertRefused(
                Meshc.run("export", program("phases(0, 1)", ""), "--format", "smartlight", "-o", folder),
                "cell 70",
                "tunable");
    }
}
