package org.meshc.compiler.place;

import java.nio.file.Path;
import java.util.Map;
import org.meshc.compiler.value.Value;
import org.meshc.grammar.syntax.SyntaxTree;
import org.meshc.runtime.math.Seed;

/**
 * What a circuit was compiled from.
 *
 * @param overrides the parameters' values where they are not the defaults
 */
public record Origin(SyntaxTree program, Map<String, Value> overrides, long seed) {
    /** The seed of the first repeat, which the compiled circuit is. */
    public Seed firstRepeat() {
        return Seed.ofRepeat(seed, 0);
    }

    /** Whether the program is this file. */
    public boolean isFile(Path file) {
        Path own = Path.of(program.source().name()).toAbsolutePath();
        return own.normalize().equals(file.toAbsolutePath().normalize());
    }
}
