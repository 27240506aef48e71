package org.meshc.compiler.elaborate;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.meshc.compiler.builtin.ListBuiltins;
import org.meshc.compiler.builtin.MultiportBuiltins;
import org.meshc.compiler.design.ChipOptions;
import org.meshc.compiler.netlist.Assembly;
import org.meshc.compiler.netlist.Blueprint;
import org.meshc.compiler.netlist.Instance;
import org.meshc.compiler.netlist.Netlist;
import org.meshc.compiler.value.Arguments;
import org.meshc.compiler.value.Arithmetic;
import org.meshc.compiler.value.Builtin;
import org.meshc.compiler.value.CompileError;
import org.meshc.compiler.value.Dimension;
import org.meshc.compiler.value.LanguageCode;
import org.meshc.compiler.value.Opaque;
import org.meshc.compiler.value.Parameter;
import org.meshc.compiler.value.Quantity;
import org.meshc.compiler.value.Signature;
import org.meshc.compiler.value.Symbolic;
import org.meshc.compiler.value.Types;
import org.meshc.compiler.value.Unit;
import org.meshc.compiler.value.Value;
import org.meshc.grammar.source.Located;
import org.meshc.grammar.source.Span;
import org.meshc.grammar.syntax.Expression;
import org.meshc.grammar.syntax.Expression.Name;
import org.meshc.grammar.syntax.Statement;

/** Calls built-ins, formulas, components and chips. */
final class Calls {

    private final ElaborationState run;
    private final Evaluator evaluator;

    /** Whether a bench is being elaborated, in which a component is a chain of elements. */
    boolean inBench;

    Calls(ElaborationState run, Evaluator evaluator) {
        this.run = run;
        this.evaluator = evaluator;
    }

    /** Takes the name that the program gives to what the call makes, if it gives one. */
    Value call(Expression.Call call, Scope scope, @Nullable String name) {
        // In `text(text)`, the first word means the function even though a value has its name.
        Value callee = call.callee() instanceof Name word
                ? evaluator.lookUp(word, scope, value -> value instanceof Closure || value instanceof Builtin)
                : evaluator.evaluate(call.callee(), scope);
        if (callee instanceof Closure closure) {
            return invoke(closure, bind(closure.signature(), call.arguments(), call.span(), scope), scope, name);
        }
        if (!(callee instanceof Builtin builtin)) {
            String message = callee.describe() + " cannot be called";
            throw new CompileError(LanguageCode.WRONG_TYPE, call.callee().span(), message, "remove the parentheses");
        }
        Arguments arguments = bind(builtin.signature(), call.arguments(), call.span(), scope);
        if (!builtin.name().equals(ListBuiltins.LEN.name())) {
            arguments
                    .given()
                    .values()
                    .forEach(argument -> run.spend(argument.value().weight(), call.span()));
            run.noteStrings(arguments.given().values());
        }
        Value given = builtin.equals(MultiportBuiltins.SPARAMS)
                ? run.once(builtin, arguments)
                : builtin.body().apply(arguments);
        Value result = evaluator.made(Arithmetic.finite(given, call.span()), call.span());
        return instantiate(result, scope, name != null ? name : builtin.name(), call.span());
    }

    Arguments bind(Signature signature, List<Expression.Argument> arguments, Span span, Scope scope) {
        List<Signature.Argument> evaluated = new ArrayList<>(arguments.size());
        List<Located<Value>> values = evaluator.each(arguments, Expression.Argument::value, scope);
        for (int index = 0; index < values.size(); index++) {
            Name name = arguments.get(index).name();
            evaluated.add(new Signature.Argument(
                    name == null ? null : new Located<>(name.text(), name.span()), values.get(index)));
        }
        return signature.bind(evaluated, span, run::report);
    }

    /** Within a netlist, makes an instance of a blueprint. Any other value stays as it is. */
    Value instantiate(Value value, Scope scope, String name, Span span) {
        Scope.Site site = scope.site();
        if (site == null || !(value instanceof Blueprint blueprint)) {
            return value;
        }
        Span place = site.netlist().isOnChip() ? run.inTheUsersText(span) : span;
        return site.netlist().add(blueprint, run.uniqueName(site.prefix() + name), place);
    }

    Value invoke(Closure closure, Arguments arguments, Scope caller, @Nullable String name) {
        String callee = closure.signature().name();
        if (closure.declaration instanceof Statement.Formula formula) {
            Supplier<Value> result =
                    () -> evaluator.evaluate(formula.result(), enter(closure, arguments, caller.site()));
            return run.within(arguments.span(), callee, result);
        }
        if (closure.isChip()) {
            return run.within(arguments.span(), callee, () -> chip(closure, arguments));
        }
        Scope.Site outer = caller.site();
        if (outer == null && inBench) {
            return run.within(
                    arguments.span(),
                    callee,
                    () -> BenchBody.component(closure, evaluator, enter(closure, arguments, null), arguments.span()));
        }
        if (outer == null) {
            String message =
                    "a component can only be instantiated inside a circuit, a chip, a bench or another component";
            throw new CompileError(LanguageCode.MISPLACED, arguments.span(), message);
        }
        return run.within(arguments.span(), callee, () -> {
            Map<String, Value> ports = new HashMap<>();
            String prefix = run.uniqueName(outer.prefix() + (name != null ? name : callee)) + ".";
            Scope scope = enter(closure, arguments, new Scope.Site(outer.netlist(), prefix, ports));
            new NetlistBody(evaluator).execute(closure.declaration.body(), scope);
            return new Instance("`" + callee + "`", ports);
        });
    }

    /** A chip's options are names in its body. It changes the default of one by declaring it as a parameter. */
    private Value chip(Closure closure, Arguments arguments) {
        Scope parameters = enter(closure, arguments, null);
        Map<String, Located<Value>> given = new HashMap<>(arguments.given());
        Scope standard = parameters.nested(Scope.Kind.BODY);
        for (Parameter<?> option : ChipOptions.PARAMETERS) {
            Value declared = parameters.own(option.name());
            if (declared != null) {
                given.putIfAbsent(option.name(), new Located<>(declared, arguments.span()));
            }
            Located<Value> argument = given.get(option.name());
            Value value = argument != null ? argument.value() : option.fallback();
            if (value != null) {
                standard.define(new Name(option.name(), arguments.span()), value);
            }
        }
        run.noteStrings(given.values());
        ChipOptions options = ChipOptions.of(new Arguments(given, arguments.span()));
        Netlist netlist = new Netlist(Netlist.Purpose.CHIP, options);
        Scope scope = new Scope(standard, Scope.Kind.BODY, new Scope.Site(netlist, "", null));
        new NetlistBody(evaluator).executeOrFail(closure.declaration.body(), scope);
        Netlist.BuiltChip built = Assembly.chip(closure.signature().name(), netlist);
        run.spend(built.chip().wiring().parts().size(), arguments.span());
        return new Opaque("a chip", closure.signature().name(), built);
    }

    /** A default may use the parameters before it. */
    private Scope enter(Closure closure, Arguments arguments, Scope.@Nullable Site site) {
        Scope scope = new Scope(closure.scope, Scope.Kind.BODY, site);
        for (Statement.Formal formal : closure.formals) {
            Located<Value> given = arguments.given().get(formal.name().text());
            Value value = given != null
                    ? given.value()
                    : evaluator.evaluate(Objects.requireNonNull(formal.fallback()), scope);
            // A bare number where the default has a unit is best reported at the call.
            boolean bare = value instanceof Quantity quantity && quantity.is(Dimension.NUMBER);
            if (given != null
                    && bare
                    && formal.fallback() instanceof Expression.Numeral usual
                    && usual.unit() != null) {
                Unit.of(usual.unit().text())
                        .ifPresent(unit -> Types.quantity(unit).convert(value, given.span()));
            }
            // A bare `free` is named after its part instead.
            boolean isComponent = site != null && closure.declaration instanceof Statement.Definition;
            String name = site == null ? "" : site.prefix() + formal.name().text();
            scope.define(
                    formal.name(), isComponent ? Symbolic.named(value, name, unknown -> !unknown.isBare()) : value);
        }
        return scope;
    }
}
