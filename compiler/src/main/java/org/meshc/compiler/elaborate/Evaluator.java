package org.meshc.compiler.elaborate;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.meshc.compiler.builtin.FreeBuiltin;
import org.meshc.compiler.netlist.Instance;
import org.meshc.compiler.value.Arithmetic;
import org.meshc.compiler.value.Builtin;
import org.meshc.compiler.value.CompileError;
import org.meshc.compiler.value.Complex;
import org.meshc.compiler.value.LanguageCode;
import org.meshc.compiler.value.Limits;
import org.meshc.compiler.value.ListValue;
import org.meshc.compiler.value.Quantity;
import org.meshc.compiler.value.Symbolic;
import org.meshc.compiler.value.Text;
import org.meshc.compiler.value.Truth;
import org.meshc.compiler.value.Type;
import org.meshc.compiler.value.Types;
import org.meshc.compiler.value.Unit;
import org.meshc.compiler.value.Unknown;
import org.meshc.compiler.value.Value;
import org.meshc.grammar.source.Located;
import org.meshc.grammar.source.Span;
import org.meshc.grammar.source.Spelling;
import org.meshc.grammar.syntax.Expression;
import org.meshc.grammar.syntax.Expression.Name;
import org.meshc.grammar.syntax.Operator;

/** Gives expressions their values. */
final class Evaluator {
    private static final Type<Instance> INSTANCE =
            Types.instance(Instance.class, "an instance of a part or a component");

    final ElaborationState run;
    final Calls calls;

    Evaluator(ElaborationState run) {
        this.run = run;
        this.calls = new Calls(run, this);
    }

    Value evaluate(Expression expression, Scope scope) {
        Value raw = raw(expression, scope);
        Span span = expression.span();
        return raw instanceof InstanceArray ? made(InstanceArray.settle(raw, span), span) : raw;
    }

    Located<Value> located(Expression expression, Scope scope) {
        return new Located<>(evaluate(expression, scope), expression.span());
    }

    <T> T evaluate(Expression expression, Type<T> type, Scope scope) {
        return type.convert(evaluate(expression, scope), expression.span());
    }

    /** Evaluates each expression even if another fails, so that one run reports them all. */
    List<Located<Value>> each(List<Expression> expressions, Scope scope) {
        return each(expressions, expression -> expression, scope);
    }

    /** The same for the expression of each item. */
    <T> List<Located<Value>> each(List<T> items, Function<T, Expression> expression, Scope scope) {
        List<Located<Value>> values = new ArrayList<>(items.size());
        for (T item : items) {
            run.attempt(() -> values.add(located(expression.apply(item), scope)));
        }
        if (values.size() < items.size()) {
            throw CompileError.reported();
        }
        return values;
    }

    /** Leaves an array of instances as it is, so that indexing one costs nothing. */
    private Value raw(Expression expression, Scope scope) {
        run.spend(1, expression.span());
        if (expression instanceof Name name) {
            Value found = lookUp(name, scope, value -> true);
            return found instanceof Builtin && found.equals(FreeBuiltin.FREE)
                    ? Symbolic.of(Unknown.bare(name.span()))
                    : found;
        } else if (expression instanceof Expression.Numeral numeral) {
            return Arithmetic.finite(numeral(numeral), numeral.span());
        } else if (expression instanceof Expression.Binary binary) {
            return binary(binary, scope);
        } else if (expression instanceof Expression.Index index) {
            return select(index, scope);
        } else if (expression instanceof Expression.Member member) {
            Instance instance = evaluate(member.target(), INSTANCE, scope);
            return instance.member(member.name().text(), member.name().span());
        } else if (expression instanceof Expression.Call call) {
            return calls.call(call, scope, null);
        } else if (expression instanceof Expression.ListOf list) {
            List<Located<Value>> elements = each(list.children(), scope);
            return bounded(ListValue.of(elements.stream().map(Located::value).toList()), list.span());
        } else if (expression instanceof Expression.Comprehension comprehension) {
            return comprehension(comprehension, scope);
        } else if (expression instanceof Expression.Unary unary) {
            return unary(unary, scope);
        } else if (expression instanceof Expression.Choice choice) {
            return raw(evaluate(choice.condition(), Types.BOOLEAN, scope) ? choice.then() : choice.otherwise(), scope);
        }
        return new Text(
                ((Expression.Quoted) expression).value(), expression.span().source());
    }

    /** The nearest value of this name that passes the test, or else the built-in. */
    Value lookUp(Name name, Scope scope, Predicate<Value> wanted) {
        Value value = scope.find(name.text(), wanted);
        if (value == null) {
            Builtin builtin = Builtins.BY_NAME.get(name.text());
            // `square(…)` is the library's chip, and not the shape of a mode.
            if (builtin != null
                    && builtin.constant() != null
                    && !wanted.test(builtin.constant())
                    && StandardLibrary.moduleOf(name.text()).isPresent()) {
                builtin = null;
            }
            value = builtin != null
                    ? Objects.requireNonNullElse(builtin.constant(), builtin)
                    : scope.find(name.text(), any -> true);
        }
        if (value == null) {
            Set<String> known = new HashSet<>(scope.visible().keySet());
            known.addAll(Builtins.BY_NAME.keySet());
            throw Undefined.in(run.program, name, known);
        }
        if (value.equals(Scope.FAILED)) {
            throw CompileError.reported();
        }
        return value;
    }

    private static Value numeral(Expression.Numeral numeral) {
        Name word = numeral.unit();
        if (word == null) {
            return Quantity.of(numeral.value());
        }
        if (word.text().equals("i") || word.text().equals("j")) {
            return new Complex(0, numeral.value());
        }
        return Unit.of(word.text()).orElseThrow(() -> unknownUnit(word)).times(numeral.value());
    }

    private static CompileError unknownUnit(Name word) {
        String multiply = "to multiply, write * " + word.text();
        String help = switch (word.text()) {
            case "pi" -> multiply;
            case "micron", "microns" -> "write um";
            case "degree", "degrees" -> "write deg";

            default ->
                Spelling.hint(word.text(), Unit.symbols(), "`meshc explain unknown-unit` lists the units; " + multiply);
        };
        return new CompileError(LanguageCode.UNKNOWN_UNIT, word.span(), "`" + word.text() + "` is not a unit", help);
    }

    private Value unary(Expression.Unary unary, Scope scope) {
        if (unary.operator() == Operator.NOT) {
            return Truth.of(!evaluate(unary.operand(), Types.BOOLEAN, scope));
        }
        Value negated = Arithmetic.negate(
                evaluate(unary.operand(), scope), unary.operand().span());
        return unary.operator() == Operator.MINUS ? negated : Arithmetic.negate(negated, unary.span());
    }

    private Value binary(Expression.Binary binary, Scope scope) {
        Operator operator = binary.operator();
        if (operator == Operator.AND || operator == Operator.OR) {
            boolean left = evaluate(binary.left(), Types.BOOLEAN, scope);
            return Truth.of(left == (operator == Operator.OR) ? left : evaluate(binary.right(), Types.BOOLEAN, scope));
        }
        Located<Value> left = located(binary.left(), scope);
        Located<Value> right = located(binary.right(), scope);
        run.spend(left.value().weight() + right.value().weight() - 2, binary.span());
        return bounded(Arithmetic.apply(operator, left, right), binary.span());
    }

    private Value comprehension(Expression.Comprehension comprehension, Scope scope) {
        List<Value> elements = new ArrayList<>();
        Expression.Binding binding = comprehension.binding();
        for (Value each : evaluate(binding.values(), Types.LIST, scope).elements()) {
            elements.add(evaluate(comprehension.element(), scope.iteration(binding.name(), each)));
        }
        return bounded(ListValue.of(elements), comprehension.span());
    }

    /** One number picks an element; anything else picks a list of them, in order. */
    private Value select(Expression.Index selection, Scope scope) {
        Value target = raw(selection.target(), scope);
        List<Value> picked = new ArrayList<>();
        for (Expression index : selection.indices()) {
            Value which = evaluate(index, scope);
            if (selection.indices().size() == 1 && !(which instanceof ListValue)) {
                return element(target, selection.target().span(), which, index.span());
            }
            run.spend(which.weight(), index.span());
            ListValue.flatten(
                    which,
                    one -> picked.add(InstanceArray.settle(
                            element(target, selection.target().span(), one, index.span()), index.span())));
        }
        return bounded(ListValue.of(picked), selection.span());
    }

    private static Value element(Value target, Span targetSpan, Value which, Span span) {
        int index = Types.INTEGER.convert(which, span);
        if (target instanceof InstanceArray array) {
            return array.get(index, span);
        }
        ListValue list = Types.LIST.convert(target, targetSpan);
        if (index < 0 || index >= list.size()) {
            String help = list.size() == 0 ? "it is empty" : "its indices are 0 to " + (list.size() - 1);
            throw new CompileError(
                    LanguageCode.BAD_INDEX, span, "`" + targetSpan.text() + "` has no element " + index, help);
        }
        return list.elements().get(index);
    }

    /** Counts the work of making a value, and refuses one that is too large. */
    Value made(Value value, Span span) {
        run.spend(value.weight(), span);
        return bounded(value, span);
    }

    private static Value bounded(Value value, Span span) {
        Limits.check(value.weight() - 1.0, Limits.LIST, "values in a list", span);
        return value;
    }
}
