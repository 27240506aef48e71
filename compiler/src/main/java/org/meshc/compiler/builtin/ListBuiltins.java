package org.meshc.compiler.builtin;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.meshc.compiler.value.Arguments;
import org.meshc.compiler.value.Arithmetic;
import org.meshc.compiler.value.Builtin;
import org.meshc.compiler.value.CompileError;
import org.meshc.compiler.value.Complex;
import org.meshc.compiler.value.Dimension;
import org.meshc.compiler.value.LanguageCode;
import org.meshc.compiler.value.Limits;
import org.meshc.compiler.value.ListValue;
import org.meshc.compiler.value.Parameter;
import org.meshc.compiler.value.Quantity;
import org.meshc.compiler.value.Symbolic;
import org.meshc.compiler.value.Type;
import org.meshc.compiler.value.Types;
import org.meshc.compiler.value.Value;
import org.meshc.grammar.source.Located;
import org.meshc.grammar.source.Span;
import org.meshc.grammar.syntax.Operator;

/** Functions that make or take lists. */
public final class ListBuiltins {
    private static final Parameter<ListValue> LIST = Parameter.required("list", Types.LIST, "");
    private static final Parameter<Value> FIRST =
            Parameter.required("a", Types.ANY.describedAs("a quantity or a list"), "");
    private static final Parameter<Value> SECOND =
            Parameter.optional("b", Types.ANY.describedAs("a quantity or a list"), "");
    private static final Parameter<Quantity> START = Parameter.required("start", Types.QUANTITY, "the first value");
    private static final Parameter<Quantity> STOP = Parameter.required("stop", Types.QUANTITY, "the last value");
    private static final Parameter<Integer> COUNT =
            Parameter.required("count", Types.between(1, Limits.LIST), "number of values");

    /** The only built-in whose work does not grow with its argument. */
    public static final Builtin LEN = Builtin.declare("len", "The number of elements.")
            .as(List.of(LIST), call -> Quantity.of(call.get(LIST).size()));

    public static final List<Builtin> ALL = List.of(
            Builtin.declare("linspace", "Evenly spaced values, with both ends included.")
                    .as(List.of(START, STOP, COUNT), ListBuiltins::linspace),
            LEN,
            Builtin.declare("reverse", "The list in reverse order.").as(List.of(LIST), ListBuiltins::reverse),
            Builtin.declare("flatten", "Nested lists as one flat list.")
                    .as(
                            List.of(LIST),
                            call -> ListValue.of(Types.ANY.oneOrMany().convert(call.get(LIST), call.span()))),
            Builtin.declare("sum", "The sum of a list.").as(List.of(LIST), ListBuiltins::sum),
            Builtin.declare("min", "The smaller of two values, or the smallest of a list.")
                    .as(List.of(FIRST, SECOND), call -> extreme(call, false)),
            Builtin.declare("max", "The larger of two values, or the largest of a list.")
                    .as(List.of(FIRST, SECOND), call -> extreme(call, true)));

    private ListBuiltins() {}

    private static Value linspace(Arguments call) {
        Quantity start = call.get(START);
        Quantity stop = call.get(STOP);
        Quantity width = Arithmetic.difference(call, STOP, START);
        if (start.is(Dimension.DECIBEL) != stop.is(Dimension.DECIBEL)) {
            String message = "one end is in dB and the other in dBm";
            throw new CompileError(LanguageCode.WRONG_UNIT, call.span(), message, "give both the same unit");
        }
        int count = call.get(COUNT);
        double step = width.value() / Math.max(1, count - 1);
        Quantity kind = start.is(Dimension.NUMBER) ? stop : start;
        return ListValue.computed(
                count,
                index -> kind.with(index > 0 && index == count - 1 ? stop.value() : start.value() + index * step));
    }

    private static Value reverse(Arguments call) {
        List<Value> elements = new ArrayList<>(call.get(LIST).elements());
        Collections.reverse(elements);
        return ListValue.of(elements);
    }

    private static Value sum(Arguments call) {
        Span span = call.spanOf(LIST);
        return call.get(LIST).elements().stream()
                .<Value>map(element -> element instanceof Complex ? element : number(element, span))
                .reduce((total, next) ->
                        Arithmetic.apply(Operator.PLUS, new Located<>(total, span), new Located<>(next, span)))
                .orElse(Quantity.of(0));
    }

    private static Value extreme(Arguments call, boolean isMax) {
        Span span = call.span();
        ListValue all = ListValue.of(List.of(call.get(FIRST), call.find(SECOND).orElse(ListValue.EMPTY)));
        String empty = "an empty list has no smallest or largest value";
        return new Type<>("", ListBuiltins::number)
                .oneOrMany().convert(all, span).stream()
                        .reduce((best, next) -> Arithmetic.extreme(isMax, best, next, span))
                        .orElseThrow(() -> new CompileError(LanguageCode.BAD_ARITHMETIC, span, empty));
    }

    private static Value number(Value value, Span span) {
        return value instanceof Symbolic ? value : Types.QUANTITY.convert(value, span);
    }
}
