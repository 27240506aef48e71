package org.meshc.compiler.value;

import java.util.DoubleSummaryStatistics;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.grammar.source.Located;
import org.meshc.grammar.source.Span;
import org.meshc.grammar.syntax.Operator;
import org.meshc.runtime.math.Operation;

/** The operators on values, with their rules for units. */
public final class Arithmetic {
    private final Located<Value> left;
    private final Located<Value> right;
    private final Span span;

    private Arithmetic(Located<Value> left, Located<Value> right) {
        this.left = left;
        this.right = right;
        this.span = left.span().through(right.span());
    }

    /** Applies any binary operator but {@code and} and {@code or}. */
    public static Value apply(Operator operator, Located<Value> left, Located<Value> right) {
        Arithmetic operands = new Arithmetic(left, right);
        if (kindOf(left).value() instanceof Quantity
                && (left.value() instanceof Symbolic || right.value() instanceof Symbolic)) {
            return operands.symbolic(operator);
        }
        Value result = switch (operator) {
            case PLUS -> operands.plus();
            case MINUS -> operands.sum(-1);
            case TIMES -> operands.product(1);
            case DIVIDE -> operands.product(-1);
            case POWER -> operands.power();
            case RANGE -> operands.range();
            case EQUAL -> Truth.of(operands.equal());
            case UNEQUAL -> Truth.of(!operands.equal());
            case BELOW, AT_MOST, ABOVE, AT_LEAST -> Truth.of(compare(operator, operands.difference()));
            case NOT, AND, OR -> throw new IllegalArgumentException(operator + " is the evaluator's");
        };
        return finite(result, operands.span);
    }

    private static Located<Value> kindOf(Located<Value> operand) {
        return new Located<>(Symbolic.kindOf(operand.value()), operand.span());
    }

    /** The units follow the rules of plain quantities. */
    private Value symbolic(Operator operator) {
        Operation operation = switch (operator) {
            case PLUS -> Operation.PLUS;
            case TIMES -> Operation.TIMES;
            case DIVIDE -> Operation.DIVIDE;
            case POWER -> Operation.POWER;
            default -> Operation.MINUS;
        };
        boolean compares = operation == Operation.MINUS && operator != Operator.MINUS;
        if (operator == Operator.RANGE || isComplex()) {
            Located<Value> symbolic = left.value() instanceof Symbolic ? left : right;
            throw Types.mismatch("a plain number", symbolic.value(), symbolic.span());
        }
        if (operator == Operator.POWER && right.value() instanceof Symbolic) {
            Types.NUMBER.convert(Symbolic.kindOf(left.value()), left.span());
        }
        Value kind = apply(compares ? Operator.MINUS : operator, kindOf(left), kindOf(right));
        String sign = compares ? "-" : operator.symbol();
        Symbolic result = combined(
                operation,
                Types.QUANTITY.convert(kind, span),
                "(" + left.value() + " " + sign + " " + right.value() + ")");
        return compares ? decided(operator, result) : result;
    }

    private Symbolic combined(Operation operation, Quantity kind, String text) {
        Limits.check(
                (double) left.value().weight() + right.value().weight(), Limits.FORMULA, "terms in a formula", span);
        return new Symbolic(
                Symbolic.formula(left.value(), left.span())
                        .apply(operation, Symbolic.formula(right.value(), right.span())),
                kind,
                text);
    }

    private Value decided(Operator comparison, Symbolic difference) {
        return holds(comparison, difference)
                .map(Truth::of)
                .orElseThrow(() -> new CompileError(
                        LanguageCode.WRONG_TYPE,
                        span,
                        "the result depends on " + difference.describe() + ", which is not known yet",
                        "compare it in a `require` of the circuit, with <= or >="));
    }

    /** How a difference compares with zero, if the answer is the same for all values of its unknowns. */
    public static Optional<Boolean> holds(Operator comparison, Symbolic difference) {
        if (difference.hasFigures()
                || difference.ofUnknowns().variables().stream().anyMatch(Unknown::isBare)) {
            return Optional.empty();
        }
        DoubleSummaryStatistics range = Symbolic.range(difference.ofUnknowns()).summaryStatistics();
        boolean first = compare(comparison, range.getMin());
        boolean crosses = range.getMin() < 0 && range.getMax() > 0;
        return crosses || first != compare(comparison, range.getMax()) ? Optional.empty() : Optional.of(first);
    }

    private static boolean compare(Operator comparison, double difference) {
        return switch (comparison) {
            case BELOW -> difference < 0;
            case AT_MOST -> difference <= 0;
            case ABOVE -> difference > 0;
            case AT_LEAST -> difference >= 0;
            default -> (difference == 0) == (comparison == Operator.EQUAL);
        };
    }

    /** The greater or the lesser of two quantities, either of which may be symbolic. */
    public static Value extreme(boolean isMax, Value one, Value other, Span span) {
        Arithmetic operands = new Arithmetic(new Located<>(one, span), new Located<>(other, span));
        if (!(one instanceof Symbolic || other instanceof Symbolic)) {
            double lead = operands.difference();
            return (isMax ? lead < 0 : lead > 0) ? other : one;
        }
        new Arithmetic(kindOf(operands.left), kindOf(operands.right)).requireAlike("compare");
        String text = (isMax ? "max(" : "min(") + one + ", " + other + ")";
        return operands.combined(isMax ? Operation.MAX : Operation.MIN, quantity(kindOf(operands.left)), text);
    }

    public static Value negate(Value value, Span span) {
        if (value instanceof Symbolic) {
            return apply(Operator.TIMES, new Located<>(Quantity.of(-1), span), new Located<>(value, span));
        }
        if (value instanceof Complex complex) {
            return new Complex(-complex.real(), -complex.imaginary());
        }
        Quantity quantity = Types.QUANTITY.convert(value, span);
        return quantity.with(0 - quantity.value());
    }

    /** One argument less another, which checks that they are of one kind. */
    public static Quantity difference(Arguments call, Parameter<Quantity> left, Parameter<Quantity> right) {
        Located<Value> first = new Located<>(call.get(left), call.spanOf(left));
        Value difference = apply(Operator.MINUS, first, new Located<>(call.get(right), call.spanOf(right)));
        return Types.QUANTITY.convert(difference, call.span());
    }

    public static Value root(Value value, Span span) {
        if (value instanceof Symbolic symbolic) {
            return symbolic.apply(Operation.SQRT, Types.QUANTITY.convert(root(symbolic.kind(), span), span));
        }
        Quantity quantity = Types.QUANTITY.convert(value, span);
        String message = quantity.describe() + " has no square root";
        Dimension half =
                quantity.dimension().root().orElseThrow(() -> new CompileError(LanguageCode.WRONG_UNIT, span, message));
        return new Quantity(Math.sqrt(quantity.value()), half, null);
    }

    /** Refuses infinities and NaN, so that no later stage meets one. */
    public static Value finite(Value value, Span span) {
        double size = value instanceof Quantity quantity
                ? quantity.value()
                : value instanceof Complex complex ? complex.magnitude() : 0;
        if (!Double.isFinite(size)) {
            String message =
                    Double.isNaN(size) ? "this has no real value" : "this is infinite, or too large for a number";
            throw new CompileError(LanguageCode.BAD_ARITHMETIC, span, message);
        }
        return value;
    }

    private Value plus() {
        if (left.value() instanceof Text text) {
            return new Text(text.value() + Types.STRING.convert(right.value(), right.span()), text.origin());
        }
        if (left.value() instanceof ListValue list) {
            ListValue more = Types.LIST.convert(right.value(), right.span());
            return ListValue.of(Stream.<Value>concat(list.elements().stream(), more.elements().stream())
                    .toList());
        }
        return sum(1);
    }

    private Value sum(int sign) {
        if (isComplex()) {
            return complex(left).plus(sign, complex(right));
        }
        Quantity first = quantity(left);
        Quantity second = quantity(right);
        double value = first.value() + sign * second.value();
        boolean firstLevel = first.is(Dimension.LEVEL);
        boolean secondLevel = second.is(Dimension.LEVEL);
        if (firstLevel && secondLevel) {
            if (sign > 0) {
                String help = "add a gain in dB, or add watts(a) + watts(b)";
                throw new CompileError(LanguageCode.WRONG_UNIT, span, "two powers in dBm cannot be added", help);
            }
            return Unit.DB.times(value);
        }
        if ((firstLevel && second.is(Dimension.DECIBEL)) || (secondLevel && sign > 0 && first.is(Dimension.DECIBEL))) {
            return Unit.DBM.times(value);
        }
        requireAlike(sign > 0 ? "add" : "subtract");
        return (first.is(Dimension.NUMBER) && second.is(Dimension.ANGLE) ? second : first).with(value);
    }

    private Value product(int exponent) {
        if (exponent < 0
                && (isComplex() ? complex(right).magnitude() : quantity(right).value()) == 0) {
            throw new CompileError(LanguageCode.BAD_ARITHMETIC, right.span(), "division by zero", "this is 0");
        }
        if (isComplex()) {
            Complex factor = complex(right);
            return complex(left).times(exponent > 0 ? factor : Complex.polar(1 / factor.magnitude(), -factor.angle()));
        }
        Quantity first = linear(left);
        Quantity second = linear(right);
        Dimension dimension = first.dimension().times(second.dimension(), exponent);
        Unit unit = first.is(dimension) ? first.unit() : second.is(dimension) ? second.unit() : null;
        double value = exponent > 0 ? first.value() * second.value() : first.value() / second.value();
        return new Quantity(value, dimension, dimension.equals(Dimension.NUMBER) ? null : unit);
    }

    private Value power() {
        if (left.value() instanceof Complex base) {
            double exponent = Types.NUMBER.convert(right.value(), right.span());
            return Complex.polar(Math.pow(base.magnitude(), exponent), base.angle() * exponent);
        }
        Quantity base = linear(left);
        if (base.dimension().isPlain()) {
            return Quantity.of(Math.pow(base.value(), Types.NUMBER.convert(right.value(), right.span())));
        }
        int exponent = Types.between(-9, 9).convert(right.value(), right.span());
        return new Quantity(Math.pow(base.value(), exponent), Dimension.NUMBER.times(base.dimension(), exponent), null);
    }

    private Value range() {
        int start = Types.INTEGER.convert(left.value(), left.span());
        double size = Math.max(0, (double) Types.INTEGER.convert(right.value(), right.span()) - start);
        Limits.check(size, Limits.LIST, "values in a list", span);
        return ListValue.computed((int) size, index -> Quantity.of(start + index));
    }

    private boolean equal() {
        if (left.value() instanceof Text text) {
            return text.value().equals(Types.STRING.convert(right.value(), right.span()));
        }
        if (left.value() instanceof ListValue list) {
            ListValue other = Types.LIST.convert(right.value(), right.span());
            IntFunction<Arithmetic> pair = at -> new Arithmetic(
                    new Located<>(list.elements().get(at), left.span()),
                    new Located<>(other.elements().get(at), right.span()));
            return list.size() == other.size()
                    && IntStream.range(0, list.size()).mapToObj(pair).allMatch(Arithmetic::equal);
        }
        if (isComplex()) {
            return complex(left).plus(-1, complex(right)).magnitude() == 0;
        }
        if (left.value() instanceof Quantity) {
            return difference() == 0;
        }
        if (!left.value().describe().equals(right.value().describe())) {
            throw Types.mismatch(left.value().describe(), right.value(), right.span());
        }
        return left.value().equals(right.value());
    }

    /** Zero where the two differ by rounding alone, so that 1.55 um equals 1550 nm. */
    private double difference() {
        boolean powers = Stream.of(left, right)
                .allMatch(each -> quantity(each).dimension().isPower());
        if (!powers) {
            requireAlike("compare");
        }
        double first = powers ? quantity(left).watts() : quantity(left).value();
        double second = powers ? quantity(right).watts() : quantity(right).value();
        return Math.abs(first - second) <= 4 * Math.ulp(first) ? 0 : first - second;
    }

    private void requireAlike(String verb) {
        Quantity first = quantity(left);
        Quantity second = quantity(right);
        if (first.dimension().equals(second.dimension())
                || (first.dimension().isPlain() && second.dimension().isPlain())) {
            return;
        }
        if (second.is(Dimension.NUMBER) && first.shownUnit().isPresent()) {
            Unit unit = first.shownUnit().get();
            throw Types.missingUnit(second, unit == Unit.DBM && !verb.equals("compare") ? Unit.DB : unit, right.span());
        }
        if (first.is(Dimension.NUMBER) && second.shownUnit().isPresent()) {
            throw Types.missingUnit(first, second.shownUnit().get(), left.span());
        }
        boolean powers = first.dimension().isPower() || second.dimension().isPower();
        String message = "cannot " + verb + " " + first.describe() + " and " + second.describe();
        String help = powers
                ? "dbm(power) and watts(level) convert between the two ways to give a power"
                : "give both the same kind of unit";
        throw new CompileError(LanguageCode.WRONG_UNIT, span, message, help);
    }

    private boolean isComplex() {
        return left.value() instanceof Complex || right.value() instanceof Complex;
    }

    private static Complex complex(Located<Value> operand) {
        return operand.value() instanceof Quantity angle && angle.dimension().isPlain()
                ? new Complex(angle.value(), 0)
                : Types.COMPLEX.convert(operand.value(), operand.span());
    }

    private static Quantity quantity(Located<Value> operand) {
        return Types.QUANTITY.convert(operand.value(), operand.span());
    }

    private static Quantity linear(Located<Value> operand) {
        Quantity quantity = quantity(operand);
        if (quantity.is(Dimension.LEVEL)) {
            String message = "a power in dBm is logarithmic, and cannot be scaled";
            String help = "add or subtract dB, or convert it with watts(…)";
            throw new CompileError(LanguageCode.WRONG_UNIT, operand.span(), message, help);
        }
        return quantity;
    }
}
