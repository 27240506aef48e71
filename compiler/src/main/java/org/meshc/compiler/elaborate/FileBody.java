package org.meshc.compiler.elaborate;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.meshc.compiler.value.CompileError;
import org.meshc.compiler.value.FitCode;
import org.meshc.compiler.value.Value;
import org.meshc.grammar.source.Source;
import org.meshc.grammar.source.Span;
import org.meshc.grammar.source.Spelling;
import org.meshc.grammar.syntax.Expression.Name;
import org.meshc.grammar.syntax.Statement;
import org.meshc.grammar.syntax.SyntaxTree;

/** Runs the top level of a file and of those that it uses. Circuits, benches and experiments are left for later. */
final class FileBody extends Body {
    private final Map<String, Value> overrides;
    /** The value of each {@code param} that has one. */
    final Map<String, Value> parameters = new LinkedHashMap<>();

    private final Map<Source, Scope> files = new HashMap<>();

    FileBody(Evaluator evaluator, Map<String, Value> overrides) {
        super(evaluator);
        this.overrides = overrides;
    }

    /** The file's own names, which hide those of the files that it uses. */
    Scope scopeOf(Program program) {
        Scope known = files.get(program.tree().source());
        if (known != null) {
            return known;
        }
        Scope imported = new Scope(null, Scope.Kind.BODY, null);
        program.uses().forEach(used -> imported.include(scopeOf(used)));
        Scope scope = imported.nested(Scope.Kind.BODY);
        files.put(program.tree().source(), scope);
        for (Statement.Definition definition : program.tree().all(Statement.Definition.class)) {
            Name name = definition.name();
            define(name, scope, () -> new Closure(definition, name, definition.parameters(), scope));
        }
        for (Statement statement : program.tree().statements()) {
            if (statement instanceof Statement.Loop || statement instanceof Statement.Branch) {
                run.report(misplaced(
                        statement, "at the top level", "put it inside a circuit, or use `a if condition else b`"));
            } else {
                execute(List.of(statement), scope);
            }
        }
        rejectNamesakes(program.tree());
        checkFits(program.tree());
        return scope;
    }

    @Override
    void executeOwn(Statement statement, Scope scope) {
        if (statement instanceof Statement.Param param) {
            define(param.name(), scope, () -> {
                Value override = overrides.get(param.name().text());
                Value value = override != null ? override : evaluator.evaluate(param.value(), scope);
                parameters.put(param.name().text(), value);
                return value;
            });
        } else if (statement instanceof Statement.Assignment assignment) {
            if (assignment.root() instanceof Name name) {
                scope.markFailed(name);
            }
            throw misplaced(statement, "at the top level", "start with `let` or `param`, or move it into a circuit");
        } else if (statement instanceof Statement.Connection
                || statement instanceof Statement.Ports
                || statement instanceof Statement.Pin) {
            throw misplaced(statement, "at the top level", "move it into a `circuit name { … }`");
        } else if (statement instanceof Statement.Require require) {
            check(require.condition(), scope);
        }
    }

    private void checkFits(SyntaxTree tree) {
        Set<String> circuits = tree.all(Statement.CircuitBlock.class).stream()
                .map(block -> block.name().text())
                .collect(Collectors.toSet());
        Set<String> fitted = new HashSet<>();
        for (Statement.FitBlock block : tree.all(Statement.FitBlock.class)) {
            String name = block.name().text();
            Span span = block.name().span();
            if (!circuits.contains(name) && tree.all(Statement.Broken.class).isEmpty()) {
                String help = Spelling.hint(name, circuits, "a fit must name a circuit");
                run.report(new CompileError(FitCode.BAD_FIT, span, "this file has no circuit `" + name + "`", help));
            } else if (!fitted.add(name)) {
                String message = "`" + name + "` already has a fit";
                run.report(new CompileError(FitCode.BAD_FIT, span, message, "keep one of the two"));
            }
        }
    }

    private void rejectNamesakes(SyntaxTree tree) {
        Map<String, Span> seen = new HashMap<>();
        for (Name name : Elaborator.setupNames(tree)) {
            Span earlier = seen.putIfAbsent(name.text(), name.span());
            if (earlier != null) {
                run.report(Scope.duplicate(name, earlier));
            }
        }
    }
}
