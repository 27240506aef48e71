package org.meshc.compiler.place;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.meshc.compiler.Compilation;
import org.meshc.compiler.Compiler;
import org.meshc.compiler.Request;
import org.meshc.compiler.check.CompiledCircuit;
import org.meshc.compiler.elaborate.ProgramLoader;
import org.meshc.grammar.source.Diagnostic;
import org.meshc.grammar.source.Log;
import org.meshc.grammar.source.Source;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.solve.Transfer;
import org.meshc.runtime.math.Decibels;

/** Compiles one circuit on a chip of the standard library, for tests. */
public final class Programs {
    private static final String LIBRARIES = "use std.chips\nuse std.filters\nuse std.interferometers\nuse std.rings";

    private Programs() {}

    /** The circuit must have no error. */
    public static CompiledCircuit on(String chip, String body) {
        Log log = new Log();
        List<Compilation> compiled = compile(LIBRARIES, chip, body, log);
        assertThat(log.diagnostics()).filteredOn(Diagnostic::isError).isEmpty();
        return (CompiledCircuit) compiled.get(0).setup();
    }

    public static Diagnostic errorOn(String chip, String body) {
        Log log = new Log();
        compile(LIBRARIES, chip, body, log);
        assertThat(log.diagnostics()).hasSize(1);
        return log.diagnostics().get(0);
    }

    /** Empty if the circuit is refused. It can use only these declarations, and no library unless they name one. */
    public static Optional<CompiledCircuit> attempt(String declarations, String chip, String body) {
        return compile(declarations, chip, body, new Log()).stream().findFirst().map(each ->
                (CompiledCircuit) each.setup());
    }

    private static List<Compilation> compile(String declarations, String chip, String body, Log log) {
        Source source = Source.of(
                Path.of("test.mesh"), String.join("\n", declarations, "circuit c on " + chip + " {", body, "}"));
        return Compiler.compile(ProgramLoader.load(source, log), Request.AS_WRITTEN, log);
    }

    /** The loss in dB between two ports, from the solver. */
    public static double lossDb(Circuit circuit, int from, int to, double wavelength) {
        double[] matrix = new Transfer(circuit).at(wavelength);
        int at = 2 * (to * circuit.wiring().ports() + from);
        return -Decibels.ofRatio(matrix[at] * matrix[at] + matrix[at + 1] * matrix[at + 1]);
    }
}
