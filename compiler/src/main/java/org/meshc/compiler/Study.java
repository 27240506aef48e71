package org.meshc.compiler;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.meshc.compiler.elaborate.Elaborator;
import org.meshc.compiler.elaborate.Program;
import org.meshc.compiler.value.CompileError;
import org.meshc.compiler.value.LanguageCode;
import org.meshc.compiler.value.Limits;
import org.meshc.compiler.value.ListValue;
import org.meshc.compiler.value.Types;
import org.meshc.compiler.value.Value;
import org.meshc.grammar.source.Log;
import org.meshc.grammar.source.Span;
import org.meshc.grammar.syntax.Expression;

/** Lists the points that a request and a {@code train … for} ask for. */
final class Study {
    private final Program program;
    private final Overrides overrides;
    private final Log log;
    private final Map<String, List<Value>> varied = new LinkedHashMap<>();
    private StudyPoint base = StudyPoint.DEFAULTS;

    /** Throws a {@link CompileError} if the request does not fit the program. */
    Study(Program program, Request request, Log log) {
        this.program = program;
        this.overrides = new Overrides(program, log);
        this.log = log;
        for (String text : request.set()) {
            Map.Entry<String, Value> set = overrides.set(text);
            base = base.with(set.getKey(), set.getValue(), false);
        }
        request.vary().stream().map(overrides::vary).forEach(axis -> varied.put(axis.getKey(), axis.getValue()));
    }

    /** Every combination, with the last axis changing fastest. The command line's axes replace or follow the file's. */
    List<StudyPoint> points(List<Expression.Binding> axes, Span span) {
        List<StudyPoint> points = List.of(base);
        for (Expression.Binding axis : axes) {
            if (points.get(0).varied().contains(axis.name().text())) {
                String message = "`" + axis.name().text() + "` is varied twice";
                throw new CompileError(LanguageCode.BAD_OVERRIDE, axis.name().span(), message);
            }
            points = expand(points, axis.name().text(), point -> values(axis, point), span);
        }
        for (Map.Entry<String, List<Value>> axis : varied.entrySet()) {
            if (!points.get(0).varied().contains(axis.getKey())) {
                points = expand(points, axis.getKey(), point -> axis.getValue(), span);
            }
        }
        return points;
    }

    private List<StudyPoint> expand(
            List<StudyPoint> points, String name, Function<StudyPoint, List<Value>> values, Span span) {
        List<StudyPoint> expanded = new ArrayList<>();
        for (StudyPoint point : points) {
            List<Value> chosen = base.overrides().containsKey(name) ? List.of(base.value(name)) : varied.get(name);
            (chosen != null ? chosen : values.apply(point))
                    .forEach(value -> expanded.add(point.with(name, value, true)));
            Limits.check(expanded.size(), Limits.STUDY_POINTS, "points in a study", span);
        }
        return expanded;
    }

    /** An axis may depend on those before it. */
    private List<Value> values(Expression.Binding axis, StudyPoint point) {
        Log own = new Log();
        Optional<ListValue> values =
                new Elaborator(program, point.overrides(), own).evaluate(axis.values(), Types.LIST);
        if (values.isEmpty()) {
            own.diagnostics().forEach(log::report);
            throw CompileError.reported();
        }
        return overrides.checked(
                axis.name(), values.get().elements(), axis.values().span());
    }
}
