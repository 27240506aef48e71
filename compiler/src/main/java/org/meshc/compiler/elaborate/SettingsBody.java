package org.meshc.compiler.elaborate;

import java.util.ArrayList;
import java.util.List;
import org.meshc.compiler.value.Arguments;
import org.meshc.compiler.value.CompileError;
import org.meshc.compiler.value.Signature;
import org.meshc.grammar.source.Located;
import org.meshc.grammar.source.Span;
import org.meshc.grammar.syntax.Expression.Name;
import org.meshc.grammar.syntax.Statement;

/** Runs a block of {@code setting = value} lines, which are matched like named arguments. */
final class SettingsBody extends Body {
    private final List<Signature.Argument> settings = new ArrayList<>();

    private final Signature signature;

    SettingsBody(Evaluator evaluator, Signature signature) {
        super(evaluator);
        this.signature = signature;
    }

    Arguments read(List<Statement> statements, Span span, Scope scope) {
        if (execute(statements, scope)) {
            return signature.bind(settings, span, run::report);
        }
        // The settings that did evaluate may hold further mistakes, but one that failed is not missing.
        signature.match(settings, run::report);
        throw CompileError.reported();
    }

    @Override
    void executeOwn(Statement statement, Scope scope) {
        if (statement instanceof Statement.Assignment assignment && assignment.target() instanceof Name name) {
            Located<String> key = new Located<>(name.text(), name.span());
            settings.add(new Signature.Argument(key, evaluator.located(assignment.value(), scope)));
        } else {
            boolean isFit = signature.name().equals("fit");
            String example = isFit ? "minimize = insertion_loss(pass)" : "data = table(\"file.csv\")";
            throw misplaced(statement, "in a " + signature.name() + " block", "it holds settings, such as " + example);
        }
    }
}
