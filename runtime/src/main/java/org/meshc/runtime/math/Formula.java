package org.meshc.runtime.math;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ObjDoubleConsumer;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An arithmetic expression of some variables, in postfix order, with its gradient by reverse-mode differentiation.
 * Operations on constants are done at once.
 */
public record Formula<V>(List<Term<V>> terms) {
    /** A constant, a variable, or an operation on the values before it. */
    public record Term<V>(
            Operation operation, double constant, @Nullable V variable) {}

    public static <V> Formula<V> of(double constant) {
        return new Formula<>(List.of(new Term<>(Operation.CONSTANT, constant, null)));
    }

    public static <V> Formula<V> variable(V variable) {
        return new Formula<>(List.of(new Term<>(Operation.VARIABLE, 0, variable)));
    }

    private Term<V> last() {
        return terms.get(terms.size() - 1);
    }

    public boolean isConstant() {
        return last().operation == Operation.CONSTANT;
    }

    /** The variable, if the formula is nothing else. */
    public Optional<V> asVariable() {
        return Optional.ofNullable(last().variable);
    }

    /** Each once, in the order of the text. */
    public List<V> variables() {
        return terms.stream()
                .flatMap(term -> Stream.ofNullable(term.variable))
                .distinct()
                .toList();
    }

    /** Whether it has no operation but these. */
    public boolean usesOnly(Operation... operations) {
        return terms.stream()
                .allMatch(term ->
                        term.operation.operands == 0 || List.of(operations).contains(term.operation));
    }

    public Formula<V> apply(Operation operation) {
        // Cancelling these two keeps the derivative finite at a coupling of 0 or 1.
        if (operation == Operation.COUPLING_ANGLE && last().operation == Operation.COUPLING) {
            return new Formula<>(List.copyOf(terms.subList(0, terms.size() - 1)));
        }
        return isConstant() ? of(operation.apply(last().constant, 0, 0)) : followedBy(List.of(), operation);
    }

    public Formula<V> apply(Operation operation, Formula<V> second) {
        return isConstant() && second.isConstant()
                ? of(operation.apply(last().constant, second.last().constant, 0))
                : followedBy(second.terms, operation);
    }

    private Formula<V> followedBy(List<Term<V>> operand, Operation operation) {
        List<Term<V>> all = new ArrayList<>(terms);
        all.addAll(operand);
        all.add(new Term<>(operation, 0, null));
        return new Formula<>(List.copyOf(all));
    }

    public Formula<V> plus(Formula<V> other) {
        return apply(Operation.PLUS, other);
    }

    public Formula<V> minus(Formula<V> other) {
        return apply(Operation.MINUS, other);
    }

    public Formula<V> times(Formula<V> other) {
        return apply(Operation.TIMES, other);
    }

    public Formula<V> times(double factor) {
        return factor == 1 ? this : times(of(factor));
    }

    public Formula<V> over(Formula<V> other) {
        return apply(Operation.DIVIDE, other);
    }

    /** With a formula in place of each variable. */
    public <W> Formula<W> substitute(Function<V, Formula<W>> replacement) {
        Deque<Formula<W>> stack = new ArrayDeque<>();
        for (Term<V> term : terms) {
            if (term.operation.operands == 0) {
                stack.push(term.variable == null ? of(term.constant) : replacement.apply(term.variable));
            } else {
                Formula<W> top = stack.pop();
                stack.push(
                        term.operation.operands == 1
                                ? top.apply(term.operation)
                                : stack.pop().apply(term.operation, top));
            }
        }
        return stack.pop();
    }

    public <W> Formula<W> map(Function<V, W> replacement) {
        return substitute(variable -> variable(replacement.apply(variable)));
    }

    public double value(ToDoubleFunction<V> values) {
        return isConstant() ? last().constant : trace(values).value();
    }

    public Trace<V> trace(ToDoubleFunction<V> values) {
        return trace(values, variable -> 0);
    }

    /** Rounds off each corner over the width that follows from those of the variables. */
    public Trace<V> trace(ToDoubleFunction<V> values, ToDoubleFunction<V> widths) {
        return new Trace<>(terms, values, widths);
    }

    /** One evaluation, with the value of every term. */
    public static final class Trace<V> {
        private final List<Term<V>> terms;
        private final double[] values;
        private final double[] widths;

        /** For each term, the index at which the text of its value begins. */
        private final int[] starts;

        private Trace(List<Term<V>> terms, ToDoubleFunction<V> variables, ToDoubleFunction<V> variableWidths) {
            this.terms = terms;
            values = new double[terms.size()];
            widths = new double[values.length];
            starts = new int[values.length];
            for (int at = 0; at < values.length; at++) {
                Term<V> term = terms.get(at);
                starts[at] = term.operation.operands == 0 ? at : starts[first(at)];
                if (term.operation.operands == 0) {
                    values[at] = term.variable == null ? term.constant : variables.applyAsDouble(term.variable);
                    widths[at] = term.variable == null ? 0 : variableWidths.applyAsDouble(term.variable);
                } else {
                    values[at] = term.operation.apply(values[first(at)], values[at - 1], corner(at));
                    boolean isCorner = term.operation == Operation.MAX
                            || term.operation == Operation.MIN
                            || term.operation == Operation.ABS;
                    widths[at] = isCorner || corner(at) == 0
                            ? corner(at)
                            : Math.abs(byFirst(at)) * widths[first(at)] + Math.abs(bySecond(at)) * widths[at - 1];
                }
            }
        }

        /** The index of an operation's first operand. Its last is the term before it. */
        private int first(int at) {
            return terms.get(at).operation.operands == 1 ? at - 1 : starts[at - 1] - 1;
        }

        private double corner(int at) {
            return Math.max(widths[first(at)], widths[at - 1]);
        }

        private double byFirst(int at) {
            return finite(terms.get(at).operation.byFirst(values[first(at)], values[at - 1], corner(at), values[at]));
        }

        private double bySecond(int at) {
            return finite(terms.get(at).operation.bySecond(values[first(at)], values[at - 1], corner(at), values[at]));
        }

        /** A derivative that is infinite at the end of its domain is left out. */
        private static double finite(double derivative) {
            return Double.isFinite(derivative) ? derivative : 0;
        }

        public double value() {
            return values[values.length - 1];
        }

        /** How far the result moves when the variables move by their widths. */
        public double width() {
            return widths[widths.length - 1];
        }

        /** Hands over this multiple of the derivative by each occurrence of a variable. */
        public void pullBack(double factor, ObjDoubleConsumer<V> sink) {
            double[] adjoints = new double[values.length];
            adjoints[values.length - 1] = factor;
            for (int at = values.length - 1; at >= 0; at--) {
                Term<V> term = terms.get(at);
                if (term.variable != null) {
                    sink.accept(term.variable, adjoints[at]);
                } else if (term.operation.operands > 0) {
                    adjoints[first(at)] += adjoints[at] * byFirst(at);
                    adjoints[at - 1] += adjoints[at] * bySecond(at);
                }
            }
        }

        public double derivative(V by) {
            double[] sum = {0};
            pullBack(1, (variable, share) -> sum[0] += variable.equals(by) ? share : 0);
            return sum[0];
        }
    }
}
