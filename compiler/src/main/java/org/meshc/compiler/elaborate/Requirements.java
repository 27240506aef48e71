package org.meshc.compiler.elaborate;

import java.util.Map;
import java.util.Optional;
import org.meshc.compiler.design.CircuitCode;
import org.meshc.compiler.figure.FigureBuiltins;
import org.meshc.compiler.value.CompileError;
import org.meshc.compiler.value.LanguageCode;
import org.meshc.compiler.value.Opaque;
import org.meshc.compiler.value.Type;
import org.meshc.compiler.value.Types;
import org.meshc.compiler.value.Unit;
import org.meshc.grammar.source.Diagnostic;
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
    static Optional<Requirement> read(Expression condition, Evaluator evaluator, Scope scope) {
        if (condition instanceof Name name && name.text().equals(FEEDFORWARD)) {
            return Optional.of(new Requirement.Feedforward());
        }
        rejectMisspelling(condition instanceof Expression.Binary comparison ? comparison.left() : condition, scope);
        if (!(condition instanceof Expression.Binary comparison)) {
            if (figure(condition, evaluator, scope).isPresent()) {
                throw notABound(condition.span());
            }
            return Optional.empty();
        }
        if (comparison.operator() == Operator.AND || comparison.operator() == Operator.OR) {
            return Optional.empty();
        }
        Optional<FigureOfMerit> left = figure(comparison.left(), evaluator, scope);
        Optional<FigureOfMerit> found = left.or(() -> figure(comparison.right(), evaluator, scope));
        if (found.isEmpty()) {
            return Optional.empty();
        }
        Operator operator = comparison.operator();
        boolean rising = operator == Operator.BELOW || operator == Operator.AT_MOST;
        if (!rising && operator != Operator.ABOVE && operator != Operator.AT_LEAST) {
            throw notABound(comparison.span());
        }
        FigureOfMerit figure = found.get();
        boolean upper = rising == left.isPresent();
        double limit =
                evaluator.evaluate(left.isPresent() ? comparison.right() : comparison.left(), limit(figure), scope);
        CompileError.throwIfPresent(
                FigureBuiltins.vacuous(figure, !upper, CircuitCode.VACUOUS_BOUND, comparison.span()));
        boolean strict = operator == Operator.BELOW || operator == Operator.ABOVE;
        return Optional.of(new Requirement.Bound(figure, upper, strict, limit));
    }

    /** The names of the budget's figures mean those figures, even where the program has a value of that name. */
    private static Optional<FigureOfMerit> figure(Expression side, Evaluator evaluator, Scope scope) {
        return FigureOfMerit.standard().stream()
                .filter(figure -> figure.isInBudget()
                        && side instanceof Name name
                        && name.text().equals(figure.label()))
                .findFirst()
                .or(() -> Opaque.content(evaluator.evaluate(side, scope), FigureOfMerit.class));
    }

    private static Type<Double> limit(FigureOfMerit figure) {
        Unit unit = Unit.of(figure.unit().symbol()).orElse(Unit.PERCENT);
        return switch (unit) {
            case DB -> Types.DECIBELS;
            case PICOSECOND -> Types.DURATION;
            case PERCENT -> Types.SHARE;
            default -> Types.quantity(unit);
        };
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
