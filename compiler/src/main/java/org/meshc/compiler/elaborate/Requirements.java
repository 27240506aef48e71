package org.meshc.compiler.elaborate;

import java.util.Map;
import java.util.Optional;
import org.meshc.compiler.design.CircuitCode;
import org.meshc.compiler.figure.FigureBuiltins;
import org.meshc.compiler.netlist.UnknownTable;
import org.meshc.compiler.value.Arithmetic;
import org.meshc.compiler.value.CompileError;
import org.meshc.compiler.value.Dimension;
import org.meshc.compiler.value.LanguageCode;
import org.meshc.compiler.value.Quantity;
import org.meshc.compiler.value.Symbolic;
import org.meshc.compiler.value.Type;
import org.meshc.compiler.value.Types;
import org.meshc.compiler.value.Value;
import org.meshc.grammar.source.Diagnostic;
import org.meshc.grammar.source.Located;
import org.meshc.grammar.source.Span;
import org.meshc.grammar.source.Spelling;
import org.meshc.grammar.syntax.Expression;
import org.meshc.grammar.syntax.Expression.Name;
import org.meshc.grammar.syntax.Operator;
import org.meshc.runtime.circuit.analysis.FigureOfMerit;
import org.meshc.runtime.circuit.analysis.Requirement;

/** Recognises the conditions of {@code require} that only the solved circuit can answer. */
public final class Requirements {
    private static final String FEEDFORWARD = "feedforward";

    /** The words that mean something after {@code require} alone, with their help. */
    public static final Map<String, String> WORDS = Map.of(FEEDFORWARD, "Light enters no loop.");

    private Requirements() {}

    /** Empty for a condition on plain values. */
    static Optional<Requirement> read(Expression condition, Evaluator evaluator, Scope scope, UnknownTable unknowns) {
        if (condition instanceof Name name && name.text().equals(FEEDFORWARD)) {
            return Optional.of(new Requirement.Feedforward());
        }
        rejectMisspelling(condition instanceof Expression.Binary comparison ? comparison.left() : condition, scope);
        if (!(condition instanceof Expression.Binary comparison)) {
            if (side(condition, evaluator, scope).value() instanceof Symbolic) {
                throw notABound(condition.span());
            }
            return Optional.empty();
        }
        if (comparison.operator() == Operator.AND || comparison.operator() == Operator.OR) {
            return Optional.empty();
        }
        Located<Value> left = side(comparison.left(), evaluator, scope);
        Located<Value> right = side(comparison.right(), evaluator, scope);
        if (!(left.value() instanceof Symbolic || right.value() instanceof Symbolic)) {
            return Optional.empty();
        }
        Operator operator = comparison.operator();
        boolean rising = operator == Operator.BELOW || operator == Operator.AT_MOST;
        if (!rising && operator != Operator.ABOVE && operator != Operator.AT_LEAST) {
            throw notABound(comparison.span());
        }
        if (left.value() instanceof Symbolic && right.value() instanceof Symbolic) {
            Symbolic difference = (Symbolic) Arithmetic.apply(Operator.MINUS, left, right);
            String text = left.span().text() + " - " + right.span().text();
            FigureOfMerit figure = unknowns.figure(difference, text, comparison.span());
            return Optional.of(new Requirement.Bound(figure, rising, isStrict(operator), 0));
        }
        return bound(comparison, left, right, rising, unknowns);
    }

    /** Empty for a condition on free values that their own bounds decide. */
    private static Optional<Requirement> bound(
            Expression.Binary comparison,
            Located<Value> left,
            Located<Value> right,
            boolean rising,
            UnknownTable unknowns) {
        boolean onTheLeft = left.value() instanceof Symbolic;
        Located<Value> subject = onTheLeft ? left : right;
        Located<Value> other = onTheLeft ? right : left;
        Symbolic symbolic = (Symbolic) subject.value();
        if (!symbolic.hasFigures()
                && Arithmetic.holds(comparison.operator(), (Symbolic) Arithmetic.apply(Operator.MINUS, left, right))
                        .isPresent()) {
            return Optional.empty();
        }
        double limit = limit(symbolic, other);
        FigureOfMerit figure = unknowns.figure(symbolic, subject.span());
        boolean upper = rising == onTheLeft;
        CompileError.throwIfPresent(
                FigureBuiltins.vacuous(figure, !upper, CircuitCode.VACUOUS_BOUND, comparison.span()));
        return Optional.of(new Requirement.Bound(figure, upper, isStrict(comparison.operator()), limit));
    }

    private static boolean isStrict(Operator comparison) {
        return comparison == Operator.BELOW || comparison == Operator.ABOVE;
    }

    /** The names of the budget's figures mean those figures, even where the program has a value of that name. */
    private static Located<Value> side(Expression side, Evaluator evaluator, Scope scope) {
        return FigureOfMerit.standard().stream()
                .filter(figure -> figure.isInBudget()
                        && side instanceof Name name
                        && name.text().equals(figure.label()))
                .findFirst()
                .map(figure -> new Located<Value>(Symbolic.of(figure, figure.label()), side.span()))
                .orElseGet(() -> evaluator.located(side, scope));
    }

    private static double limit(Symbolic subject, Located<Value> limit) {
        Quantity kind = subject.kind();
        boolean isPlainFigure =
                subject.hasFigures() && subject.formula().asVariable().isPresent();
        Type<Double> type = kind.is(Dimension.POWER)
                ? Types.POWER
                : kind.is(Dimension.DECIBEL)
                        ? Types.DECIBELS
                        : kind.is(Dimension.NUMBER) && isPlainFigure
                                ? Types.SHARE
                                : kind.is(Dimension.TIME) && isPlainFigure
                                        ? Types.DURATION
                                        : kind.shownUnit()
                                                .map(Types::quantity)
                                                .orElse(Types.QUANTITY.map(Quantity::value));
        double value = type.convert(limit.value(), limit.span());
        Arithmetic.apply(Operator.BELOW, new Located<>(kind, limit.span()), limit);
        return value;
    }

    private static void rejectMisspelling(Expression subject, Scope scope) {
        if (subject instanceof Name name
                && scope.find(name.text(), any -> true) == null
                && !Builtins.BY_NAME.containsKey(name.text())) {
            if (WORDS.containsKey(name.text())) {
                throw notABound(name.span());
            }
            Diagnostic unknown = LanguageCode.UNKNOWN_NAME.at(name.span(), "`" + name.text() + "` is not defined");
            Optional<String> meant = Spelling.nearest(name.text(), WORDS.keySet());
            CompileError.throwIfPresent(meant.map(word -> unknown.withHelp("did you mean `" + word + "`?")));
        }
    }

    private static CompileError notABound(Span span) {
        String help = "write feedforward, or a bound such as dynamic_range >= 10 dB or loss < 20 dB";
        return new CompileError(LanguageCode.WRONG_TYPE, span, "this is not a requirement", help);
    }
}
