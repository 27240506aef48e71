package org.meshc.compiler.place;

import java.nio.file.Path;
import java.util.Map;
import org.meshc.compiler.value.Value;
import org.meshc.grammar.syntax.SyntaxTree;

/**
 * What a circuit was compiled from.
 *
 * @param overrides the parameters' values where they are not the defaults
 */
public record Origin(SyntaxTree program, Map<String, Value> overrides, long seed) {
    /** Whether the program is this file. */
    public boolean isFile(Path file) {
        Path own = Path.of(program.source().name()).toAbsolutePath();
        return own.normalize().equals(file.toAbsolutePath().normalize());
    }
}
