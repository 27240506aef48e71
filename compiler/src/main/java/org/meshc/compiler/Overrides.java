package org.meshc.compiler;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.meshc.compiler.elaborate.Elaborator;
import org.meshc.compiler.elaborate.Program;
import org.meshc.compiler.value.CompileError;
import org.meshc.compiler.value.Dimension;
import org.meshc.compiler.value.LanguageCode;
import org.meshc.compiler.value.Limits;
import org.meshc.compiler.value.Quantity;
import org.meshc.compiler.value.Text;
import org.meshc.compiler.value.Type;
import org.meshc.compiler.value.Types;
import org.meshc.compiler.value.Value;
import org.meshc.grammar.parse.SourceParser;
import org.meshc.grammar.source.Log;
import org.meshc.grammar.source.Source;
import org.meshc.grammar.source.Span;
import org.meshc.grammar.source.Spelling;
import org.meshc.grammar.syntax.Expression;
import org.meshc.grammar.syntax.Statement;

/** Reads {@code name=value} from the command line, as the type of the parameter's default. */
final class Overrides {
    /** How Python sends a list. It does not know which params are texts, so it cannot quote them. */
    private static final Pattern ONE_VALUE_A_LINE = Pattern.compile("(?s)\\[\n(.*)\n]");

    private final Program program;
    private final Map<String, Value> defaults;
    private final Log log;

    Overrides(Program program, Log log) {
        this.program = program;
        this.log = log;
        // A mistake under the defaults may be gone under the overrides. If it is not, compiling reports it.
        this.defaults = new Elaborator(program, Map.of(), new Log()).parameters();
    }

    /** The parameter's name and its one value. */
    Map.Entry<String, Value> set(String text) {
        Expression.Name name = name(Request.SET, text);
        Span rest = rest(name);
        Value value = isText(name) ? unquoted(rest.text(), rest) : evaluate(rest, Types.ANY);
        return Map.entry(name.text(), checked(name, value, rest));
    }

    /** The parameter's name and its values. */
    Map.Entry<String, List<Value>> vary(String text) {
        Expression.Name name = name(Request.VARY, text);
        Span rest = rest(name);
        Matcher byLines = ONE_VALUE_A_LINE.matcher(rest.text());
        List<? extends Value> values;
        if (isText(name) && byLines.matches()) {
            values = texts(byLines.group(1), ",\n", rest);
        } else if (isText(name) && !rest.text().matches("(?s)\\s*\\[\\s*[\"'].*")) {
            values = texts(rest.text().replaceAll("^\\s*\\[|]\\s*$", ""), ",", rest);
        } else {
            values = evaluate(rest, Types.LIST).elements();
        }
        return Map.entry(name.text(), checked(name, values, rest));
    }

    /** The values of one axis of a study, each of the parameter's type. */
    List<Value> checked(Expression.Name name, List<? extends Value> values, Span span) {
        requireParameter(name);
        Limits.check(values.size(), Limits.STUDY_POINTS, "points in a study", span);
        if (values.isEmpty() || values.stream().map(Value::toString).distinct().count() < values.size()) {
            String message = values.isEmpty() ? "a study needs at least one value" : "a value is listed twice";
            throw new CompileError(LanguageCode.BAD_OVERRIDE, span, message);
        }
        return values.stream().map(value -> checked(name, value, span)).toList();
    }

    private Value checked(Expression.Name name, Value value, Span span) {
        Value standard = defaults.get(name.text());
        if (standard instanceof Quantity quantity) {
            Dimension kind = quantity.dimension();
            if (!(value instanceof Quantity given)
                    || (kind.isPlain() && !given.dimension().isPlain())) {
                throw unlike(name, standard, value, span);
            } else if (kind.isPower()) {
                Types.POWER.convert(value, span);
            } else if (!kind.isPlain()) {
                quantity.shownUnit().ifPresent(unit -> Types.quantity(unit).convert(value, span));
            }
        } else if (standard != null && !standard.describe().equals(value.describe())) {
            throw unlike(name, standard, value, span);
        }
        return value;
    }

    private static CompileError unlike(Expression.Name name, Value standard, Value value, Span span) {
        String message = "`" + name.text() + "` is " + standard.describe() + ", not " + value.describe();
        return new CompileError(LanguageCode.BAD_OVERRIDE, span, message, "its default is " + Types.show(standard));
    }

    private Expression.Name name(String option, String text) {
        Source source = program.tree().source().beside(option, Path.of(""), text);
        int equals = text.indexOf('=');
        if (equals < 1) {
            String message = option + " takes name=" + (option.equals(Request.SET) ? "value" : "[…]");
            throw new CompileError(LanguageCode.BAD_OVERRIDE, new Span(source, 0, source.length()), message);
        }
        Expression.Name name = new Expression.Name(
                text.substring(0, equals).strip(), new Span(source, 0, text.codePointCount(0, equals)));
        requireParameter(name);
        return name;
    }

    private void requireParameter(Expression.Name name) {
        List<String> names = program.files().stream()
                .flatMap(file -> file.all(Statement.Param.class).stream())
                .map(param -> param.name().text())
                .toList();
        if (!names.contains(name.text())) {
            boolean fixed = program.tree().all(Statement.Let.class).stream()
                    .anyMatch(let -> let.name().text().equals(name.text()));
            String known = names.isEmpty() ? "declare it with `param`" : "its params are " + String.join(", ", names);
            String help = fixed ? "declare it with `param` and not `let`" : Spelling.hint(name.text(), names, known);
            throw new CompileError(
                    LanguageCode.BAD_OVERRIDE, name.span(), "the program has no param `" + name.text() + "`", help);
        }
    }

    private boolean isText(Expression.Name name) {
        return defaults.get(name.text()) instanceof Text;
    }

    private static Span rest(Expression.Name name) {
        return new Span(
                name.span().source(),
                name.span().end() + 1,
                name.span().source().length());
    }

    private static List<Value> texts(String list, String separator, Span span) {
        return Arrays.stream(list.split(separator, -1))
                .map(word -> unquoted(word.strip(), span))
                .toList();
    }

    private static Value unquoted(String text, Span span) {
        return new Text(text.matches("\".*\"|'.*'") ? text.substring(1, text.length() - 1) : text, span.source());
    }

    private <T> T evaluate(Span value, Type<T> type) {
        Log own = new Log();
        List<Statement> statements = SourceParser.parse(value.source(), own).statements();
        if (own.hasErrors() && value.text().matches("[^\\[(]*,[^\\[(]*")) {
            String help = "write a list in brackets, as in [" + value.text().strip()
                    + "], and use a point as the decimal separator";
            throw new CompileError(LanguageCode.BAD_OVERRIDE, value, "expected a single value", help);
        }
        if (!own.hasErrors()
                && statements.size() == 1
                && statements.get(0) instanceof Statement.Assignment assignment) {
            Optional<T> result = new Elaborator(program, Map.of(), own).evaluate(assignment.value(), type);
            if (result.isPresent()) {
                return result.get();
            }
        }
        own.diagnostics().forEach(log::report);
        throw own.hasErrors()
                ? CompileError.reported()
                : new CompileError(LanguageCode.BAD_OVERRIDE, value, "expected a single value");
    }
}
