package org.meshc.compiler.elaborate;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.meshc.compiler.design.CircuitCode;
import org.meshc.compiler.design.Directions;
import org.meshc.compiler.value.CompileError;
import org.meshc.compiler.value.LanguageCode;
import org.meshc.compiler.value.Opaque;
import org.meshc.compiler.value.Type;
import org.meshc.compiler.value.Types;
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

    /** These mean the figure in a {@code require}, even where the program has a value of that name. */
    private static final List<Requirement.Figure> RESERVED =
            List.of(Requirement.Figure.DYNAMIC_RANGE, Requirement.Figure.LOSS);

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
        return left.or(() -> figure(comparison.right(), evaluator, scope)).map(figure -> {
            Requirement.Bound bound = new Requirement.Bound(
                    figure,
                    relation(comparison, left.isPresent()),
                    evaluator.evaluate(
                            left.isPresent() ? comparison.right() : comparison.left(), limit(figure), scope));
            Directions.check(figure, !bound.isUpper(), CircuitCode.VACUOUS_BOUND, comparison.span())
                    .ifPresent(vacuous -> {
                        throw new CompileError(vacuous);
                    });
            return bound;
        });
    }

    private static Optional<FigureOfMerit> figure(Expression side, Evaluator evaluator, Scope scope) {
        return RESERVED.stream()
                .<FigureOfMerit>map(figure -> figure)
                .filter(figure -> side instanceof Name name && name.text().equals(figure.label()))
                .findFirst()
                .or(() -> evaluator.evaluate(side, scope) instanceof Opaque opaque
                                && opaque.content() instanceof FigureOfMerit figure
                        ? Optional.of(figure)
                        : Optional.empty());
    }

    private static Type<Double> limit(FigureOfMerit figure) {
        return switch (figure.measure()) {
            case DECIBELS -> Types.DECIBELS;
            case SECONDS -> Types.DURATION;
            case SHARE -> Types.SHARE;
        };
    }

    private static Requirement.Relation relation(Expression.Binary comparison, boolean figureFirst) {
        return switch (comparison.operator()) {
            case BELOW -> figureFirst ? Requirement.Relation.BELOW : Requirement.Relation.ABOVE;
            case AT_MOST -> figureFirst ? Requirement.Relation.AT_MOST : Requirement.Relation.AT_LEAST;
            case AT_LEAST -> figureFirst ? Requirement.Relation.AT_LEAST : Requirement.Relation.AT_MOST;
            case ABOVE -> figureFirst ? Requirement.Relation.ABOVE : Requirement.Relation.BELOW;
            default -> throw notABound(comparison.span());
        };
    }

    private static void rejectMisspelling(Expression subject, Scope scope) {
        if (subject instanceof Name name
                && scope.find(name.text(), any -> true) == null
                && Builtins.find(name.text()).isEmpty()) {
            if (WORDS.containsKey(name.text())) {
                throw notABound(name.span());
            }
            Spelling.nearest(name.text(), WORDS.keySet()).ifPresent(meant -> {
                throw new CompileError(
                        LanguageCode.UNKNOWN_NAME,
                        name.span(),
                        "`" + name.text() + "` is not defined",
                        "did you mean `" + meant + "`?");
            });
        }
    }

    private static CompileError notABound(Span span) {
        return new CompileError(
                LanguageCode.WRONG_TYPE,
                span,
                "this is not a requirement",
                "write feedforward, or a bound such as dynamic_range >= 10 dB or loss < 20 dB");
    }
}
