package org.meshc.compiler.elaborate;

import java.util.List;
import java.util.function.Supplier;
import org.meshc.compiler.value.CompileError;
import org.meshc.compiler.value.LanguageCode;
import org.meshc.compiler.value.ListValue;
import org.meshc.compiler.value.Symbolic;
import org.meshc.compiler.value.Types;
import org.meshc.compiler.value.Value;
import org.meshc.grammar.source.Span;
import org.meshc.grammar.syntax.Expression;
import org.meshc.grammar.syntax.Expression.Name;
import org.meshc.grammar.syntax.Statement;

/** Runs the statements that mean the same in every block: {@code let}, {@code for} and {@code if}. */
abstract class Body {
    final ElaborationState run;
    final Evaluator evaluator;

    Body(Evaluator evaluator) {
        this.run = evaluator.run;
        this.evaluator = evaluator;
    }

    /** Runs a statement that is particular to this kind of block, or throws {@link #misplaced}. */
    abstract void executeOwn(Statement statement, Scope scope);

    /** Runs every statement, even after a mistake, and tells whether there was none. */
    final boolean execute(List<Statement> statements, Scope scope) {
        int before = run.failures();
        for (Statement statement : statements) {
            run.attempt(() -> execute(statement, scope));
            if (run.failures() > before && statement.span().source().isLibrary()) {
                break;
            }
        }
        return run.failures() == before;
    }

    /** The same, but a mistake abandons the statement that holds the block. */
    final void executeOrFail(List<Statement> statements, Scope scope) {
        if (!execute(statements, scope)) {
            throw CompileError.reported();
        }
    }

    private void execute(Statement statement, Scope scope) {
        run.spend(1, statement.span());
        if (statement instanceof Statement.Let let) {
            define(let.name(), scope, () -> evaluator.evaluate(let.value(), scope));
        } else if (statement instanceof Statement.Formula formula) {
            scope.define(formula.name(), new Closure(formula, formula.name(), formula.parameters(), scope));
        } else if (statement instanceof Statement.Loop loop) {
            guarded(loop, scope, () -> loop(loop, scope));
        } else if (statement instanceof Statement.Branch branch) {
            guarded(branch, scope, () -> {
                boolean holds = evaluator.evaluate(branch.condition(), Types.BOOLEAN, scope);
                execute(holds ? branch.then() : branch.otherwise(), scope.nested(Scope.Kind.BRANCH));
            });
        } else if (statement instanceof Statement.Broken) {
            throw CompileError.reported();
        } else {
            executeOwn(statement, scope);
        }
    }

    /** A mistake ends the loop, since every later iteration would repeat it. */
    private void loop(Statement.Loop loop, Scope scope) {
        ListValue values = evaluator.evaluate(loop.binding().values(), Types.LIST, scope);
        for (Value each : values.elements()) {
            run.spend(1, loop.span());
            executeOrFail(loop.body(), scope.iteration(loop.binding().name(), each));
        }
    }

    /** If a block is cut short, the instances that it was to make count as failed, not as unknown. */
    private void guarded(Statement block, Scope scope, Runnable work) {
        if (!run.attempt(work)) {
            markFailed(block.body(), scope.owner(true));
        }
    }

    private static void markFailed(List<Statement> statements, Scope scope) {
        for (Statement statement : statements) {
            if (statement instanceof Statement.Assignment assignment && assignment.root() instanceof Name name) {
                scope.markFailed(name);
            }
            markFailed(statement.body(), scope);
        }
    }

    final void define(Name name, Scope scope, Supplier<Value> value) {
        if (!run.attempt(
                        () -> scope.define(name, Symbolic.named(value.get(), prefix(scope) + name.text(), any -> true)))
                && scope.own(name.text()) == null) {
            scope.markFailed(name);
        }
    }

    private static String prefix(Scope scope) {
        Scope.Site site = scope.site();
        return site == null ? "" : site.prefix();
    }

    /** A {@code require} on plain values. */
    final void check(Expression condition, Scope scope) {
        if (!evaluator.evaluate(condition, Types.BOOLEAN, scope)) {
            String message = "`" + condition.span().text() + "` is false";
            throw new CompileError(LanguageCode.FAILED_ASSERTION, condition.span(), message);
        }
    }

    static CompileError misplaced(Statement statement, String where, String help) {
        Span span = statement.span();
        if (statement instanceof Statement.Assignment || statement instanceof Statement.Connection) {
            String what = statement instanceof Statement.Assignment ? "an assignment" : "a connection";
            return new CompileError(LanguageCode.MISPLACED, span, what + " is not allowed " + where, help);
        }
        String keyword = span.text().split("[^a-z]", 2)[0];
        Span word = new Span(span.source(), span.start(), span.start() + keyword.length());
        return new CompileError(LanguageCode.MISPLACED, word, "`" + keyword + "` is not allowed " + where, help);
    }
}
