package org.meshc.compiler.value;

import java.io.File;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import org.meshc.grammar.source.Source;

/**
 * A string.
 *
 * @param origin where it was written, which decides what it refers to as a path
 */
public record Text(String value, Source origin) implements Value {
    @Override
    public String describe() {
        return "a string";
    }

    @Override
    public long weight() {
        return 1L + value.length() / 16;
    }

    @Override
    public String toString() {
        return literal(value);
    }

    /** Empty if it cannot be the name of a file. */
    public Optional<Path> asPath() {
        try {
            return Optional.of(origin.resolve(value));
        } catch (InvalidPathException notAPath) {
            return Optional.empty();
        }
    }

    /** The source text for a string. There are no escapes, so one with both kinds of quote is joined from pieces. */
    public static String literal(String value) {
        if (!value.contains("\"")) {
            return '"' + value + '"';
        }
        return value.contains("'") ? '"' + value.replace("\"", "\" + '\"' + \"") + '"' : "'" + value + "'";
    }

    /** The string by which a program in a folder names a file. */
    public static String path(Path file, Path folder) {
        Path from = folder.toAbsolutePath().normalize();
        Path to = file.toAbsolutePath().normalize();
        return literal((to.startsWith(from.getRoot()) ? from.relativize(to) : to)
                .toString()
                .replace(File.separatorChar, '/'));
    }
}
