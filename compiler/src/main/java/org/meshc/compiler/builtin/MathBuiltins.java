package org.meshc.compiler.builtin;

import java.util.List;
import java.util.Locale;
import java.util.function.DoubleUnaryOperator;
import org.meshc.compiler.value.Arguments;
import org.meshc.compiler.value.Arithmetic;
import org.meshc.compiler.value.Builtin;
import org.meshc.compiler.value.CompileError;
import org.meshc.compiler.value.Complex;
import org.meshc.compiler.value.LanguageCode;
import org.meshc.compiler.value.Parameter;
import org.meshc.compiler.value.Quantity;
import org.meshc.compiler.value.Symbolic;
import org.meshc.compiler.value.Truth;
import org.meshc.compiler.value.Type;
import org.meshc.compiler.value.Types;
import org.meshc.compiler.value.Unit;
import org.meshc.compiler.value.Value;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.math.Decibels;
import org.meshc.runtime.math.Formula;
import org.meshc.runtime.math.Operation;

/** Constants, and functions of numbers. */
public final class MathBuiltins {
    private static final Parameter<Double> NUMBER = Parameter.required("x", Types.NUMBER, "a number");
    private static final Parameter<Double> ANGLE =
            Parameter.required("angle", Types.ANGLE, "radians, unless it has a unit");
    private static final Parameter<Value> ANY =
            Parameter.required("x", Types.ANY.describedAs("a number or a quantity"), "");
    private static final Parameter<Quantity> FIRST = Parameter.required("a", Types.QUANTITY, "");
    private static final Parameter<Quantity> SECOND = Parameter.required("b", Types.QUANTITY, "");
    private static final Parameter<Double> POWER = Parameter.required("power", Types.POWER, "in dBm or in watts");
    private static final Parameter<Complex> COMPLEX = Parameter.required("z", Types.COMPLEX, "");

    public static final List<Builtin> ALL = List.of(
            Builtin.constant("pi", "3.14159…", Quantity.of(Math.PI)),
            Builtin.constant("true", "Boolean true.", Truth.TRUE),
            Builtin.constant("false", "Boolean false.", Truth.FALSE),
            smooth("The sine.", ANGLE, Operation.SIN),
            smooth("The cosine.", ANGLE, Operation.COS),
            smooth("The tangent.", ANGLE, Operation.TAN),
            smooth("The inverse sine, in radians.", NUMBER, Operation.ASIN),
            smooth("The inverse cosine, in radians.", NUMBER, Operation.ACOS),
            smooth("The inverse tangent, in radians.", NUMBER, Operation.ATAN),
            Builtin.declare("atan2", "The angle of the point (b, a), in radians.")
                    .as(
                            List.of(FIRST, SECOND),
                            call -> Quantity.of(Math.atan2(call.get(FIRST).value(), alike(call)))),
            Builtin.declare("exp", "The exponential of a real or complex number.")
                    .as(List.of(ANY), MathBuiltins::exp),
            smooth("The natural logarithm.", NUMBER, Operation.LOG),
            smooth("The logarithm to base 2.", NUMBER, Operation.LOG2),
            smooth("The logarithm to base 10.", NUMBER, Operation.LOG10),
            Builtin.declare("sqrt", "The square root.")
                    .as(List.of(ANY), call -> Arithmetic.root(call.get(ANY), call.spanOf(ANY))),
            Builtin.declare("abs", "The magnitude.").as(List.of(ANY), MathBuiltins::abs),
            real("floor", "Rounds down.", NUMBER, Math::floor),
            real("ceil", "Rounds up.", NUMBER, Math::ceil),
            real(
                    "round",
                    "Rounds to the nearest integer; halves round up.",
                    NUMBER,
                    number -> Math.floor(number + 0.5)),
            Builtin.declare("mod", "The remainder of a / b, with the sign of b.")
                    .as(List.of(FIRST, SECOND), MathBuiltins::mod),
            Builtin.declare("arg", "The angle of a complex number, in radians.")
                    .as(List.of(COMPLEX), call -> Quantity.of(call.get(COMPLEX).angle())),
            Builtin.declare("watts", "Converts a power to watts.")
                    .as(List.of(POWER), call -> Unit.MILLIWATT.times(Unit.MILLIWATT.count(call.get(POWER)))),
            Builtin.declare("dbm", "Converts a power to dBm.")
                    .as(List.of(POWER), call -> Unit.DBM.times(Decibels.dbm(call.get(POWER)))));

    private MathBuiltins() {}

    private static Builtin real(String name, String help, Parameter<Double> parameter, DoubleUnaryOperator function) {
        return Builtin.declare(name, help)
                .as(List.of(parameter), call -> Quantity.of(function.applyAsDouble(call.get(parameter)) + 0.0));
    }

    /** A function that also takes free values and figures. It is named after its operation. */
    private static Builtin smooth(String help, Parameter<Double> plain, Operation operation) {
        Type<Value> type = new Type<>(plain.type().description(), (value, span) -> {
            plain.type().convert(Symbolic.kindOf(value), span);
            return value;
        });
        Parameter<Value> parameter = Parameter.required(plain.name(), type, plain.help());
        return Builtin.declare(operation.name().toLowerCase(Locale.ROOT), help)
                .as(List.of(parameter), call -> apply(operation, call.get(parameter), call.span()));
    }

    private static Value apply(Operation operation, Value value, Span span) {
        return value instanceof Symbolic symbolic
                ? symbolic.apply(operation, Quantity.of(1))
                : Quantity.of(Formula.of(Types.QUANTITY.convert(value, span).value())
                                .apply(operation)
                                .value(none -> 0)
                        + 0.0);
    }

    private static Value exp(Arguments call) {
        if (call.get(ANY) instanceof Complex exponent) {
            return Complex.polar(Math.exp(exponent.real()), exponent.imaginary());
        }
        Types.NUMBER.convert(Symbolic.kindOf(call.get(ANY)), call.spanOf(ANY));
        return apply(Operation.EXP, call.get(ANY), call.span());
    }

    private static Value abs(Arguments call) {
        if (call.get(ANY) instanceof Complex complex) {
            return Quantity.of(complex.magnitude());
        }
        if (call.get(ANY) instanceof Symbolic symbolic) {
            return symbolic.apply(Operation.ABS, symbolic.kind());
        }
        Quantity quantity = Types.QUANTITY.convert(call.get(ANY), call.spanOf(ANY));
        return quantity.with(Math.abs(quantity.value()));
    }

    private static Value mod(Arguments call) {
        Quantity dividend = call.get(FIRST);
        double divisor = alike(call);
        if (divisor == 0) {
            throw new CompileError(LanguageCode.BAD_ARITHMETIC, call.spanOf(SECOND), "division by zero", "this is 0");
        }
        return dividend.with(dividend.value() - divisor * Math.floor(dividend.value() / divisor));
    }

    /** The second argument's value, once it is known to be of the first one's kind. */
    private static double alike(Arguments call) {
        Arithmetic.difference(call, FIRST, SECOND);
        return call.get(SECOND).value();
    }
}
