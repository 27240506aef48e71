package org.meshc.compiler.design;

import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import org.meshc.compiler.value.Arguments;
import org.meshc.compiler.value.CompileError;
import org.meshc.compiler.value.FitCode;
import org.meshc.compiler.value.ListValue;
import org.meshc.compiler.value.Parameter;
import org.meshc.compiler.value.Quantity;
import org.meshc.compiler.value.Signature;
import org.meshc.compiler.value.Symbolic;
import org.meshc.compiler.value.Type;
import org.meshc.compiler.value.Types;
import org.meshc.compiler.value.Value;
import org.meshc.grammar.source.Located;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.circuit.analysis.FigureOfMerit;
import org.meshc.runtime.circuit.fit.FreeValue;
import org.meshc.runtime.circuit.fit.Specification;

/**
 * An elaborated {@code fit} block.
 *
 * @param span its name
 * @param result the free values of an earlier fit, which spare the search
 */
public record FitSettings(
        Span span,
        Optional<Located<Specification.Goal>> goal,
        Optional<Integer> starts,
        Optional<Located<List<Given>>> result) {
    /**
     * One value of a result.
     *
     * @param name empty if it goes by its position, and is then in the form of {@link FreeValue#value}
     */
    public record Given(String name, Quantity value) {}

    private static final Type<Symbolic> FIGURE =
            Types.instance(Symbolic.class, "a figure, such as insertion_loss(pass) or fidelity");

    private static final Parameter<Symbolic> MINIMIZE =
            Parameter.optional("minimize", FIGURE, "the figure to minimise, subject to the requirements");
    private static final Parameter<Symbolic> MAXIMIZE =
            Parameter.optional("maximize", FIGURE, "the figure to maximise, subject to the requirements");
    private static final Parameter<Integer> STARTS = Parameter.optional(
            "starts",
            Types.between(1, 4096),
            "number of starting points; by default from 8 for many free values to 64 for few, and 1 for a unitary");
    public static final Parameter<List<Given>> RESULT = Parameter.optional(
            "result",
            new Type<>("a name and its value, such as [\"radius\", 5 um], or a number", FitSettings::given).list(),
            "the free values that an earlier fit found, as saved in placement.mesh");

    public static final Signature SIGNATURE = new Signature("fit", List.of(MINIMIZE, MAXIMIZE, STARTS, RESULT));

    private static Given given(Value value, Span span) {
        if (value instanceof ListValue pair && pair.size() == 2) {
            return new Given(
                    Types.STRING.convert(pair.elements().get(0), span),
                    Types.QUANTITY.convert(pair.elements().get(1), span));
        }
        return new Given("", Quantity.of(Types.ANGLE.convert(value, span)));
    }

    /** Takes what turns a value of the program into a figure of this circuit. */
    public static FitSettings of(Arguments settings, BiFunction<Symbolic, Span, FigureOfMerit> figures) {
        if (settings.has(MINIMIZE) && settings.has(MAXIMIZE)) {
            String help = "turn one of the two into a `require`";
            throw new CompileError(FitCode.BAD_FIT, settings.spanOf(MAXIMIZE), "a fit can have only one goal", help);
        }
        boolean maximise = settings.has(MAXIMIZE);
        Optional<Located<Specification.Goal>> goal = settings.located(maximise ? MAXIMIZE : MINIMIZE)
                .map(figure -> new Located<>(
                        new Specification.Goal(figures.apply(figure.value(), figure.span()), maximise), figure.span()));
        return new FitSettings(settings.span(), goal, settings.find(STARTS), settings.located(RESULT));
    }

    /** See {@link FigureOfMerit#renumbered}. */
    FitSettings renumbered(IntUnaryOperator ports) {
        UnaryOperator<Specification.Goal> moved =
                given -> new Specification.Goal(given.figure().renumbered(ports), given.maximise());
        return new FitSettings(
                span, goal.map(given -> new Located<>(moved.apply(given.value()), given.span())), starts, result);
    }
}
