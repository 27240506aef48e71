package org.meshc.compiler.fit;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.meshc.compiler.design.FitSettings;
import org.meshc.compiler.place.Origin;
import org.meshc.compiler.value.Text;
import org.meshc.compiler.value.Value;
import org.meshc.grammar.source.Located;
import org.meshc.grammar.source.Span;
import org.meshc.grammar.syntax.Statement;
import org.meshc.grammar.syntax.SyntaxTree;
import org.meshc.runtime.circuit.fit.FitResult;

/** Writes a program again with the result of its fit, so that it compiles with no search. */
public final class FitSource {
    private static final int VALUES_A_LINE = 5;

    private static final Pattern STRING_OR_COMMENT = Pattern.compile("\"[^\"\\n]*\"|'[^'\\n]*'|#.*");

    private final SyntaxTree program;
    private final Path folder;

    /** What replaces each span. None lies within another. */
    private final NavigableMap<Integer, Located<String>> edits = new TreeMap<>();

    private FitSource(SyntaxTree program, Path folder) {
        this.program = program;
        this.folder = folder;
    }

    /** For a file in this folder, which its paths start from. */
    public static String of(String circuit, FitResult result, Origin origin, Path folder) {
        FitSource source = new FitSource(origin.program(), folder);
        for (Statement.Param param : origin.program().all(Statement.Param.class)) {
            Value value = origin.overrides().get(param.name().text());
            if (value != null) {
                Optional<String> moved = value instanceof Text text ? source.moved(text) : Optional.empty();
                source.replace(param.value().span(), moved.orElse(value.toString()));
            }
        }
        for (Statement.FitBlock block : origin.program().all(Statement.FitBlock.class)) {
            if (block.name().text().equals(circuit)) {
                source.replace(
                        block.span(),
                        source.withPaths(block(block, result.fitted().standing())));
            }
        }
        return "# The placement of `" + circuit + "`: its program, with the result of its fit.\n" + source.edited();
    }

    private static String block(Statement.FitBlock block, double[] values) {
        StringBuilder text = new StringBuilder("fit " + block.name().text() + " {\n");
        block.body().stream()
                .filter(line -> !(line instanceof Statement.Assignment setting
                        && setting.target().span().text().equals(FitSettings.RESULT.name())))
                .forEach(line -> text.append("  ").append(line.span().text()).append('\n'));
        text.append("  ").append(FitSettings.RESULT.name()).append(" = [");
        for (int index = 0; index < values.length; index++) {
            text.append(index % VALUES_A_LINE == 0 ? "\n    " : " ")
                    .append(values[index])
                    .append(',');
        }
        return text + "\n  ]\n}";
    }

    private void replace(Span span, String text) {
        edits.put(span.start(), new Located<>(text, span));
    }

    /** A string that names a file, as the new folder must spell it. */
    private Optional<String> moved(Text text) {
        return text.asPath()
                .filter(file -> !text.value().isEmpty() && Files.exists(file))
                .map(file -> Text.path(file, folder));
    }

    private String edited() {
        StringBuilder text = new StringBuilder();
        int next = 0;
        for (Located<String> edit : edits.values()) {
            text.append(withPaths(program.source().slice(next, edit.span().start())));
            text.append(edit.value());
            next = edit.span().end();
        }
        return text + withPaths(program.source().slice(next, program.source().length()));
    }

    private String withPaths(String text) {
        return STRING_OR_COMMENT.matcher(text).replaceAll(found -> {
            String token = found.group();
            Optional<String> moved = token.startsWith("#")
                    ? Optional.empty()
                    : moved(new Text(token.substring(1, token.length() - 1), program.source()));
            return Matcher.quoteReplacement(moved.orElse(token));
        });
    }
}
