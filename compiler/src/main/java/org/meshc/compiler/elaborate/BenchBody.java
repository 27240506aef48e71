package org.meshc.compiler.elaborate;

import java.util.ArrayList;
import java.util.List;
import org.meshc.compiler.value.CompileError;
import org.meshc.compiler.value.LanguageCode;
import org.meshc.compiler.value.Value;
import org.meshc.grammar.source.Located;
import org.meshc.grammar.syntax.Expression.Name;
import org.meshc.grammar.syntax.Statement;

/** Runs the body of a bench, whose light follows one path. The path may be written in several statements. */
final class BenchBody extends Body {
    /** The elements, in the order that light meets them. */
    final List<Located<Value>> path = new ArrayList<>();

    BenchBody(Evaluator evaluator) {
        super(evaluator);
    }

    @Override
    void executeOwn(Statement statement, Scope scope) {
        if (statement instanceof Statement.Assignment assignment && assignment.target() instanceof Name name) {
            define(name, scope.owner(false), () -> evaluator.evaluate(assignment.value(), scope));
        } else if (statement instanceof Statement.Connection connection) {
            extend(evaluator.each(connection.links(), scope));
        } else if (statement instanceof Statement.Require require) {
            check(require.condition(), scope);
        } else {
            throw misplaced(statement, "in a bench", "a bench is one chain, such as laser -> slm -> lens -> cameras");
        }
    }

    private void extend(List<Located<Value>> links) {
        if (!path.isEmpty()
                && !path.get(path.size() - 1).value().equals(links.get(0).value())) {
            String help = "go on from the element that the last chain ended with";
            throw new CompileError(LanguageCode.MISPLACED, links.get(0).span(), "a bench has one path of light", help);
        }
        path.addAll(links.subList(path.isEmpty() ? 0 : 1, links.size()));
    }
}
