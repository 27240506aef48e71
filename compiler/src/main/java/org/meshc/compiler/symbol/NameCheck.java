package org.meshc.compiler.symbol;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.meshc.compiler.elaborate.Builtins;
import org.meshc.compiler.elaborate.Program;
import org.meshc.compiler.elaborate.Requirements;
import org.meshc.compiler.elaborate.Undefined;
import org.meshc.grammar.source.Log;
import org.meshc.grammar.syntax.Expression;
import org.meshc.grammar.syntax.Expression.Name;
import org.meshc.grammar.syntax.Statement;
import org.meshc.grammar.syntax.SyntaxTree;

/** Finds undefined names in code that does not run: an unused component, or the other side of an {@code if}. */
public final class NameCheck {
    /** The names of one block, within those around it. */
    private record Names(Set<String> own, @Nullable Names outer) {
        Stream<Set<String>> blocks() {
            return Stream.concat(Stream.of(own), outer == null ? Stream.empty() : outer.blocks());
        }

        boolean has(String name) {
            return own.contains(name) || (outer != null && outer.has(name));
        }

        Names with(Stream<Symbol> symbols) {
            Set<String> more = symbols.map(Symbol::name).collect(Collectors.toSet());
            return more.isEmpty() ? this : new Names(more, this);
        }
    }

    private final Declarations declarations;
    private final Log log;

    private NameCheck(SyntaxTree tree, Log log) {
        this.declarations = new Declarations(tree);
        this.log = log;
    }

    /** For a program without other errors, which could have lost a definition. */
    public static void run(Program program, Log log) {
        Names names = new Names(Builtins.BY_NAME.keySet(), new Names(Requirements.WORDS.keySet(), null));
        for (SyntaxTree file : program.files()) {
            names = names.with(new Declarations(file).by(file.statements()));
        }
        new NameCheck(program.tree(), log).check(program.tree().statements(), names);
    }

    private void check(List<Statement> block, Names around) {
        Names names = around.with(declarations.by(block));
        for (Statement statement : block) {
            // A fit sees its circuit's names, and always runs.
            if (!(statement instanceof Statement.FitBlock)) {
                Names inner = names.with(declarations.within(statement).stream());
                statement.expressions().forEach(expression -> check(expression, inner));
                check(statement.body(), inner);
            }
        }
    }

    private void check(Expression expression, Names around) {
        Names names = expression instanceof Expression.Comprehension list
                ? new Names(Set.of(list.binding().name().text()), around)
                : around;
        if (expression instanceof Name name && !names.has(name.text())) {
            log.report(
                    Undefined.diagnose(name, names.blocks().flatMap(Set::stream).toList()));
        }
        expression.children().forEach(child -> check(child, names));
    }
}
