package org.meshc.compiler;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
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

/** Lists the points that a request, a {@code train … for} and a {@code circuit … for} ask for. */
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

    /** Every combination, with the last axis changing fastest. The command line's axes replace or follow the file's, and a device's states come last. */
    List<StudyPoint> points(List<Expression.Binding> axes, List<Expression.Binding> states, Span span) {
        List<String> stateNames =
                states.stream().map(axis -> axis.name().text()).toList();
        List<StudyPoint> points = List.of(base);
        for (Expression.Binding axis : axes) {
            String name = axis.name().text();
            points = expand(requireNew(axis, points), name, unlessSet(name, point -> values(axis, point)), span);
        }
        for (Map.Entry<String, List<Value>> axis : varied.entrySet()) {
            String name = axis.getKey();
            if (!points.get(0).varied().contains(name) && !stateNames.contains(name)) {
                points = expand(points, name, unlessSet(name, point -> axis.getValue()), span);
            }
        }
        int devices = points.size();
        for (Expression.Binding axis : states) {
            points = expand(requireNew(axis, points), axis.name().text(), point -> states(axis, point), span);
            Limits.check((double) points.size() / devices, Limits.STATES, "states of one device", span);
        }
        return points.stream().map(point -> point.withStates(stateNames)).toList();
    }

    /** Whether the request asks for this point. One that sets a state's param asks for that state of the whole device. */
    boolean asksFor(StudyPoint point) {
        return point.states().stream()
                .allMatch(name -> !base.overrides().containsKey(name) || isSet(name, point.value(name)));
    }

    /** An axis that the request sets has only that value. */
    private Function<StudyPoint, List<Value>> unlessSet(String name, Function<StudyPoint, List<Value>> values) {
        return base.overrides().containsKey(name) ? point -> List.of(base.value(name)) : values;
    }

    private boolean isSet(String name, Value value) {
        return base.value(name).toString().equals(value.toString());
    }

    /** A value that the request sets is one more state, unless it is listed. */
    private List<Value> states(Expression.Binding axis, StudyPoint point) {
        String name = axis.name().text();
        List<Value> listed = values(axis, point);
        return !base.overrides().containsKey(name) || listed.stream().anyMatch(value -> isSet(name, value))
                ? listed
                : Stream.concat(listed.stream(), Stream.of(base.value(name))).toList();
    }

    private static List<StudyPoint> requireNew(Expression.Binding axis, List<StudyPoint> points) {
        if (points.get(0).varied().contains(axis.name().text())) {
            String message = "`" + axis.name().text() + "` is varied twice";
            throw new CompileError(LanguageCode.BAD_OVERRIDE, axis.name().span(), message);
        }
        return points;
    }

    private static List<StudyPoint> expand(
            List<StudyPoint> points, String name, Function<StudyPoint, List<Value>> values, Span span) {
        List<StudyPoint> expanded = new ArrayList<>();
        for (StudyPoint point : points) {
            values.apply(point).forEach(value -> expanded.add(point.with(name, value, true)));
            Limits.check(expanded.size(), Limits.STUDY_POINTS, "points in a study", span);
        }
        return expanded;
    }

    /** The request's, or else the file's, which may depend on the axes before. */
    private List<Value> values(Expression.Binding axis, StudyPoint point) {
        List<Value> asked = varied.get(axis.name().text());
        if (asked != null) {
            return asked;
        }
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
