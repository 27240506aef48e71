package org.meshc.engine;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.meshc.compiler.Request;
import org.meshc.compiler.TableChoice;
import org.meshc.compiler.elaborate.Program;
import org.meshc.compiler.elaborate.ProgramLoader;
import org.meshc.grammar.source.Log;
import org.meshc.grammar.source.Source;
import org.meshc.grammar.syntax.SyntaxTree;

/**
 * A program and the values of its parameters. It is a plain value, which can be compared, stored and sent.
 *
 * @param file the program's path, from which those within it start
 * @param sources texts by their paths, which are taken in place of the program's files
 * @param set each as {@code radius=12um}
 * @param vary each as {@code nodes=[6, 10]}
 * @param seed replaces the seed of every experiment
 * @param point the one point of the study to run, as {@link Engine#points} names it; empty for all
 */
public record ProgramRequest(
        String file,
        Map<String, String> sources,
        List<String> set,
        List<String> vary,
        @Nullable Long seed,
        List<String> point)
        implements Serializable {
    public ProgramRequest {
        sources = Map.copyOf(sources);
        set = List.copyOf(set);
        vary = List.copyOf(vary);
        point = List.copyOf(point);
    }

    /** The program as it is written. */
    public static ProgramRequest of(Path file) {
        return new ProgramRequest(file.toString(), Map.of(), List.of(), List.of(), null, List.of());
    }

    public ProgramRequest withSet(String... values) {
        return new ProgramRequest(file, sources, List.of(values), vary, seed, point);
    }

    public ProgramRequest withVary(String... axes) {
        return new ProgramRequest(file, sources, set, List.of(axes), seed, point);
    }

    public ProgramRequest withSeed(long other) {
        return new ProgramRequest(file, sources, set, vary, other, point);
    }

    Optional<Program> load(Log log) {
        return ProgramLoader.load(Path.of(file), sources, log);
    }

    Request forCompiler(boolean training) {
        return new Request(
                set, vary, seed == null ? OptionalLong.empty() : OptionalLong.of(seed), training, TableChoice.OWN);
    }

    /** The text of each of the user's files, by its path. */
    static Map<String, String> texts(Program program) {
        return program.files().stream()
                .map(SyntaxTree::source)
                .filter(source -> !source.isLibrary())
                .collect(Collectors.toUnmodifiableMap(Source::name, Source::text));
    }
}
