package org.meshc.compiler.symbol;

import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.meshc.compiler.netlist.Instance;
import org.meshc.compiler.value.Builtin;
import org.meshc.compiler.value.Parameter;
import org.meshc.grammar.source.Span;
import org.meshc.grammar.syntax.Expression;

/**
 * Something with a name.
 *
 * @param detail its declaration in one line
 * @param declared its name in that declaration; null for a built-in
 * @param parameters what a call of it takes
 * @param ports what may follow a dot on an instance of it
 * @param maker for an instance, the name of the part or component that it is one of
 */
public record Symbol(
        String name,
        Kind kind,
        String detail,
        String help,
        @Nullable Span declared,
        List<Symbol> parameters,
        List<Symbol> ports,
        @Nullable String maker) {
    /** What an editor shows it as. */
    public enum Kind {
        VALUE,
        CALLABLE,
        PARAMETER,
        PORT,
        SETUP,
        UNIT,
        MODULE,
        KEYWORD
    }

    static Symbol plain(String name, Kind kind, String detail, String help) {
        return new Symbol(name, kind, detail, help, null, List.of(), List.of(), null);
    }

    static Symbol declared(Expression.Name name, Kind kind, String detail, String help) {
        return new Symbol(name.text(), kind, detail, help, name.span(), List.of(), List.of(), null);
    }

    static Symbol of(Builtin builtin) {
        Symbol in = plain(Instance.IN, Kind.PORT, Instance.IN, "The input bus.");
        Symbol out = plain(Instance.OUT, Kind.PORT, Instance.OUT, "The output bus.");
        Kind kind = builtin.constant() == null ? Kind.CALLABLE : Kind.VALUE;
        return plain(builtin.name(), kind, builtin.toString(), builtin.help())
                .withMembers(of(builtin.signature().parameters()), List.of(in, out));
    }

    static List<Symbol> of(List<Parameter<?>> parameters) {
        return parameters.stream().map(Symbol::of).toList();
    }

    private static Symbol of(Parameter<?> parameter) {
        String help = parameter.type().description() + (parameter.help().isEmpty() ? "" : ": " + parameter.help());
        return plain(parameter.name(), Kind.PARAMETER, parameter.toString(), help);
    }

    Symbol withMembers(List<Symbol> otherParameters, List<Symbol> otherPorts) {
        return new Symbol(name, kind, detail, help, declared, otherParameters, otherPorts, maker);
    }

    /** Its help and its parameters, as Markdown. */
    public String documentation() {
        String list = parameters.stream()
                .filter(parameter -> !parameter.help.isEmpty())
                .map(parameter -> "- `" + parameter.detail + "`: " + parameter.help)
                .collect(Collectors.joining("\n"));
        return (help + "\n\n" + list).strip();
    }
}
