package org.meshc.engine.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.meshc.compiler.Compiler;
import org.meshc.compiler.Request;
import org.meshc.compiler.check.CompiledCircuit;
import org.meshc.compiler.place.Placement;
import org.meshc.grammar.source.Log;
import org.meshc.runtime.circuit.fit.FreeValue;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.solve.Transfer;

class TunedValuesTest {
    @Test
    void aCouplerInACrossedCellIsTunedAsItWasWritten(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("main.mesh"), """
                use std.chips
                circuit tree on smartlight() {
                  port input, out[4]
                  a = coupler(0.1)
                  b = coupler(0.2)
                  c = coupler(0.3)
                  input -> a.in[0]
                  a.out -> [b.in[0], c.in[0]]
                  b.out -> [out[0], out[1]]
                  c.out -> [out[2], out[3]]
                }
                """);
        CompiledCircuit compiled = Compiler.compile(file, Request.AS_WRITTEN, new Log())
                .get(0)
                .setup()
                .asCircuit()
                .orElseThrow();
        assertThat(compiled.placement().parts()).anyMatch(Placement.PlacedPart::isCrossed);
        TunedValues tuned = TunedValues.of(compiled, List.of("a", "b", "c"));
        assertThat(tuned.tunable().values().stream()
                        .mapToDouble(FreeValue::natural)
                        .toArray())
                .containsExactly(new double[] {0.1, 0.2, 0.3}, within(1e-9));

        // Couplings of 1/2, 0 and 1 send the light to the first and the last output alone.
        Circuit moved =
                tuned.movedTo(new double[] {Math.PI / 4, Math.PI / 2, 0}).circuit();
        double[] transfer = new Transfer(moved).at(1550e-9);
        List<Integer> ports = List.copyOf(compiled.placement().ports().values());
        assertThat(ports.subList(1, 5).stream()
                        .map(out -> 2 * (out * moved.wiring().ports() + ports.get(0)))
                        .map(at -> Math.hypot(transfer[at], transfer[at + 1]) > 1e-6))
                .containsExactly(true, false, false, true);
    }
}
