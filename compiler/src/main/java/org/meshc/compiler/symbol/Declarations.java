package org.meshc.compiler.symbol;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.meshc.compiler.design.ChipOptions;
import org.meshc.compiler.symbol.Symbol.Kind;
import org.meshc.grammar.source.Span;
import org.meshc.grammar.syntax.Expression;
import org.meshc.grammar.syntax.Expression.Name;
import org.meshc.grammar.syntax.Statement;
import org.meshc.grammar.syntax.SyntaxTree;

/** Finds the symbols that the statements of one file declare. */
public final class Declarations {
    private final SyntaxTree tree;

    public Declarations(SyntaxTree tree) {
        this.tree = tree;
    }

    /** What a statement adds to the block that holds it. Ports and instances escape from loops and branches. */
    public List<Symbol> by(Statement statement) {
        if (statement instanceof Statement.Param param) {
            return List.of(value(param.name(), statement));
        } else if (statement instanceof Statement.Let let) {
            return List.of(value(let.name(), statement));
        } else if (statement instanceof Statement.Formula formula) {
            return List.of(callable(formula.name(), "let", formula.parameters(), statement));
        } else if (statement instanceof Statement.Definition definition) {
            String keyword = definition.isChip() ? "chip" : "component";
            return List.of(callable(definition.name(), keyword, definition.parameters(), statement));
        } else if (statement instanceof Statement.Ports ports) {
            return ports.names().stream()
                    .map(port -> Symbol.declared(port.name(), Kind.PORT, firstLine(statement), ""))
                    .toList();
        } else if (statement instanceof Statement.Assignment assignment && assignment.root() instanceof Name name) {
            String maker = assignment.value() instanceof Expression.Call call && call.callee() instanceof Name callee
                    ? callee.text()
                    : null;
            return List.of(new Symbol(
                    name.text(), Kind.VALUE, firstLine(statement), "", name.span(), List.of(), List.of(), maker));
        } else if (statement instanceof Statement.Loop || statement instanceof Statement.Branch) {
            return statement.body().stream()
                    .filter(inner -> !(inner instanceof Statement.Let || inner instanceof Statement.Formula))
                    .flatMap(inner -> by(inner).stream())
                    .toList();
        }
        return List.of();
    }

    /** The names that a statement's header gives to its own body. */
    List<Symbol> within(Statement statement) {
        if (statement instanceof Statement.Formula || statement instanceof Statement.Definition) {
            return by(statement).get(0).parameters();
        } else if (statement instanceof Statement.Loop loop) {
            return List.of(Symbol.declared(loop.binding().name(), Kind.VALUE, firstLine(statement), ""));
        } else if (statement instanceof Statement.CircuitBlock circuit && circuit.chip() != null) {
            List<Symbol> members = Stream.of("cell", "shifter", "port")
                    .map(member ->
                            Symbol.plain(member, Kind.PORT, "chip." + member, "The chip's " + member + "s, by number."))
                    .toList();
            Span span = circuit.chip().span();
            Symbol chip = Symbol.declared(
                    new Name("chip", span), Kind.VALUE, span.text(), "The chip that this circuit is on.");
            return List.of(chip.withMembers(List.of(), members));
        }
        return List.of();
    }

    private Symbol value(Name name, Statement statement) {
        return Symbol.declared(name, Kind.VALUE, firstLine(statement), tree.commentAbove(statement));
    }

    private Symbol callable(Name name, String keyword, List<Statement.Formal> formals, Statement statement) {
        Map<String, Symbol> options = new LinkedHashMap<>();
        if (keyword.equals("chip")) {
            Symbol.of(ChipOptions.PARAMETERS).forEach(option -> options.put(option.name(), option));
        }
        List<Symbol> parameters = new ArrayList<>();
        StringJoiner detail = new StringJoiner(", ", keyword + " " + name.text() + "(", ")");
        for (Statement.Formal formal : formals) {
            Expression fallback = formal.fallback();
            String text = formal.name().text()
                    + (fallback == null ? "" : " = " + fallback.span().text());
            parameters.add(Symbol.declared(formal.name(), Kind.PARAMETER, text, ""));
            options.remove(formal.name().text());
            detail.add(text);
        }
        parameters.addAll(options.values());
        List<Symbol> ports = by(statement.body())
                .filter(symbol -> symbol.kind() == Kind.PORT)
                .toList();
        return Symbol.declared(name, Kind.CALLABLE, detail.toString(), tree.commentAbove(statement))
                .withMembers(parameters, ports);
    }

    Stream<Symbol> by(List<Statement> block) {
        return block.stream().flatMap(statement -> by(statement).stream());
    }

    private static String firstLine(Statement statement) {
        Span span = statement.span();
        int end = Math.min(span.end(), span.source().line(span.line()).end());
        return span.source().slice(span.start(), Math.min(end, span.start() + 120));
    }
}
