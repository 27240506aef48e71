package org.meshc.compiler.fit;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.meshc.compiler.design.FitSettings;
import org.meshc.compiler.place.Origin;
import org.meshc.compiler.value.CompileError;
import org.meshc.compiler.value.FitCode;
import org.meshc.compiler.value.Quantity;
import org.meshc.compiler.value.Text;
import org.meshc.compiler.value.Types;
import org.meshc.compiler.value.Unit;
import org.meshc.compiler.value.Value;
import org.meshc.grammar.source.Located;
import org.meshc.grammar.source.Span;
import org.meshc.grammar.syntax.Expression;
import org.meshc.grammar.syntax.Statement;
import org.meshc.grammar.syntax.SyntaxTree;
import org.meshc.runtime.circuit.fit.FreeValue;
import org.meshc.runtime.text.Wording;

/** Writes a program again with the result of its fit, so that it compiles with no search, and reads such a result. */
public final class FitSource {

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
    public static String of(String circuit, List<FreeValue> values, Origin origin, Path folder) {
        FitSource source = new FitSource(origin.program(), folder);
        for (Statement.Param param : origin.program().all(Statement.Param.class)) {
            Value value = origin.overrides().get(param.name().text());
            if (value != null) {
                Optional<String> moved = value instanceof Text text ? source.moved(text) : Optional.empty();
                source.replace(param.value().span(), moved.orElse(value.toString()));
            }
        }
        origin.program().all(Statement.CircuitBlock.class).stream()
                .filter(each ->
                        each.name().text().equals(circuit) && !each.states().isEmpty())
                .forEach(source::removeStates);
        Optional<Statement.FitBlock> block = origin.program().all(Statement.FitBlock.class).stream()
                .filter(each -> each.name().text().equals(circuit))
                .findFirst();
        String fit = block(circuit, block.map(Statement.FitBlock::body).orElse(List.of()), source::withPaths, values);
        block.ifPresent(written -> source.replace(written.span(), fit));
        return "# The placement of `" + circuit + "`: its program, with the result of its fit.\n" + source.edited()
                + (block.isPresent() ? "" : "\n" + fit + "\n");
    }

    private static String block(
            String circuit, List<Statement> settings, UnaryOperator<String> moved, List<FreeValue> values) {
        StringBuilder text = new StringBuilder("fit " + circuit + " {\n");
        settings.stream()
                .filter(line -> !(line instanceof Statement.Assignment setting
                        && setting.target().span().text().equals(FitSettings.RESULT.name())))
                .forEach(line -> text.append("  ")
                        .append(moved.apply(line.span().text()))
                        .append('\n'));
        text.append("  ").append(FitSettings.RESULT.name()).append(" = [\n");
        for (FreeValue value : values) {
            String number = Unit.of(value.unit().symbol())
                    .map(unit -> unit.count(value.natural()) + " " + unit.symbol())
                    .orElse("" + value.natural());
            text.append("    [" + Text.literal(value.name()) + ", " + number + "],\n");
        }
        return text + "  ]\n}";
    }

    /** The point that a {@code result} gives for these values. */
    static double[] read(Located<List<FitSettings.Given>> result, List<FreeValue> values) {
        List<FitSettings.Given> given = result.value();
        Function<String, CompileError> fault =
                message -> new CompileError(FitCode.BAD_FIT, result.span(), message, "remove `result` to fit it again");
        if (given.size() != values.size()) {
            throw fault.apply("this circuit has " + Wording.count(values.size(), "free value") + ", and the result has "
                    + given.size());
        }
        if (given.stream().allMatch(each -> each.name().isEmpty())) {
            return given.stream().mapToDouble(each -> each.value().value()).toArray();
        }
        Map<String, Quantity> byName = new HashMap<>();
        given.forEach(each -> byName.put(each.name(), each.value()));
        return values.stream()
                .mapToDouble(value -> {
                    Quantity quantity = byName.get(value.name());
                    if (quantity == null) {
                        throw fault.apply("the result has no value for `" + value.name() + "`");
                    }
                    double number = Unit.of(value.unit().symbol())
                            .map(Types::quantity)
                            .orElse(Types.NUMBER)
                            .convert(quantity, result.span());
                    double found = value.atNatural(number).value();
                    double slack = value.kind() == FreeValue.Kind.COUPLING ? 1e-5 : 1e-9 * value.range();
                    if (!(found >= value.low() - slack && found <= value.high() + slack)) {
                        throw fault.apply("the result gives `" + value.name() + "` the value " + quantity
                                + ", which is outside its bounds");
                    }
                    return found;
                })
                .toArray();
    }

    /** A result is that of one state, whose values the params now have. */
    private void removeStates(Statement.CircuitBlock block) {
        List<Expression.Binding> axes = block.states();
        String before = program.source()
                .slice(block.span().start(), axes.get(0).name().span().start());
        String after = program.source()
                .slice(
                        axes.get(axes.size() - 1).values().span().end(),
                        block.span().end());
        replace(
                block.span(),
                withPaths(before.substring(0, before.lastIndexOf("for")) + after.substring(after.indexOf('{'))));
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
