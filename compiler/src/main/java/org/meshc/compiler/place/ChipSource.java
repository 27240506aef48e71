package org.meshc.compiler.place;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.meshc.compiler.design.CircuitDesign;
import org.meshc.compiler.value.Text;
import org.meshc.compiler.value.Value;
import org.meshc.grammar.source.Located;
import org.meshc.grammar.source.Span;
import org.meshc.grammar.syntax.Expression;
import org.meshc.grammar.syntax.Statement;
import org.meshc.grammar.syntax.SyntaxTree;

/**
 * The text with which another file can name a circuit's chip.
 *
 * @param declarations the program's {@code use} lines, and those of its declarations that the chip draws on
 * @param expression what follows {@code on}
 */
record ChipSource(String declarations, String expression) {
    /** A string, a comment, or a name that is not a member's. */
    private static final Pattern TOKEN =
            Pattern.compile("\"[^\"\\n]*\"|'[^'\\n]*'|#.*|(?<![^.]\\.|[\\p{L}\\p{N}_])[\\p{L}_][\\p{L}\\p{N}\\p{M}_]*");

    /**
     * Empty for a purpose-built circuit.
     *
     * @param folder where the other file goes, which its paths start from
     */
    static Optional<ChipSource> of(CircuitDesign design, Origin origin, Path folder) {
        SyntaxTree program = origin.program();
        return design.chipText().map(span -> {
            String expression = expression(span, design.options().calibration(), folder);
            return new ChipSource(
                    uses(program, folder) + declarations(program, expression, origin.overrides()), expression);
        });
    }

    private static String expression(Span chip, Optional<Located<Path>> calibration, Path folder) {
        Span file = calibration.map(Located::span).orElse(chip);
        if (!file.source().equals(chip.source()) || file.start() <= chip.start() || file.end() >= chip.end()) {
            return chip.text();
        }
        String path = Text.path(calibration.orElseThrow().value(), folder);
        return chip.source().slice(chip.start(), file.start())
                + path
                + chip.source().slice(file.end(), chip.end());
    }

    private static String uses(SyntaxTree program, Path folder) {
        StringBuilder text = new StringBuilder();
        for (Statement.Use use : program.all(Statement.Use.class)) {
            String target = use.target().text();
            text.append("use " + (use.isFile() ? Text.path(program.source().resolve(target), folder) : target) + "\n");
        }
        return text.toString();
    }

    private static String declarations(SyntaxTree program, String expression, Map<String, Value> overrides) {
        Map<String, Statement> unvisited = new HashMap<>();
        program.statements()
                .forEach(statement -> name(statement).ifPresent(name -> unvisited.put(name.text(), statement)));
        SortedMap<Integer, String> needed = new TreeMap<>();
        Deque<String> texts = new ArrayDeque<>(List.of(expression));
        while (!texts.isEmpty()) {
            for (Matcher tokens = TOKEN.matcher(texts.remove()); tokens.find(); ) {
                String word = tokens.group();
                Statement statement = unvisited.remove(word);
                if (statement != null) {
                    Value override = statement instanceof Statement.Param ? overrides.get(word) : null;
                    String text = override == null ? statement.span().text() : "param " + word + " = " + override;
                    needed.put(statement.span().start(), text + "\n");
                    texts.add(text);
                }
            }
        }
        return (needed.isEmpty() ? "" : "\n") + String.join("", needed.values());
    }

    private static Optional<Expression.Name> name(Statement statement) {
        if (statement instanceof Statement.Param param) {
            return Optional.of(param.name());
        }
        if (statement instanceof Statement.Let let) {
            return Optional.of(let.name());
        }
        if (statement instanceof Statement.Formula formula) {
            return Optional.of(formula.name());
        }
        return statement instanceof Statement.Definition definition ? Optional.of(definition.name()) : Optional.empty();
    }
}
