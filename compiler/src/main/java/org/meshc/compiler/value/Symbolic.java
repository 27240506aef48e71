package org.meshc.compiler.value;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.RandomAccess;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.circuit.analysis.FigureOfMerit;
import org.meshc.runtime.math.Formula;
import org.meshc.runtime.math.Operation;
import org.meshc.runtime.math.Seed;

/**
 * A quantity that is known only once the circuit is fitted and solved: a formula of {@link Unknown}s and figures.
 *
 * @param kind a quantity of its dimension and unit, with the value 1
 */
public record Symbolic(Formula<Object> formula, Quantity kind, String text) implements Value {
    /** A range is taken from all corners of up to so many unknowns, and from some points within. */
    private static final int MAX_CORNER_UNKNOWNS = 8;

    private static final int INNER_POINTS = 32;

    public Symbolic {
        kind = kind.with(1);
    }

    public static Symbolic of(Unknown unknown) {
        String bounds = unknown.isBare() ? "" : "(" + unknown.low() + ", " + unknown.high() + ")";
        return new Symbolic(Formula.variable(unknown), unknown.high(), "free" + bounds);
    }

    public static Symbolic of(FigureOfMerit figure, String text) {
        Quantity kind =
                Unit.of(figure.unit().symbol()).map(unit -> unit.times(1)).orElse(Quantity.of(1));
        return new Symbolic(Formula.variable(figure), kind, text);
    }

    /** Of a quantity or a symbolic one. */
    static Formula<Object> formula(Value value, Span span) {
        return value instanceof Symbolic symbolic
                ? symbolic.formula
                : Formula.of(Types.QUANTITY.convert(value, span).value());
    }

    /** The kind of a symbolic value, on which its units can be checked. Any other value stays as it is. */
    public static Value kindOf(Value value) {
        return value instanceof Symbolic symbolic ? symbolic.kind : value;
    }

    /** Whether a value is the word {@code free}, under any name. */
    public static boolean isBareFree(Value value) {
        return value instanceof Symbolic symbolic
                && symbolic.asUnknown().filter(Unknown::isBare).isPresent();
    }

    public Optional<Unknown> asUnknown() {
        return formula.asVariable().filter(Unknown.class::isInstance).map(Unknown.class::cast);
    }

    /** Gives this name to an unknown that has none, and to those in a list with their indices after it. */
    public static Value named(Value value, String name, Predicate<Unknown> among) {
        if (value instanceof Symbolic symbolic) {
            return symbolic.asUnknown()
                    .filter(among)
                    .<Value>map(unknown -> of(unknown.named(name)))
                    .orElse(value);
        }
        // A computed list holds no unknowns, and may be long.
        if (value instanceof ListValue list
                && list.elements() instanceof RandomAccess
                && list.holds(Symbolic.class::isInstance)) {
            return ListValue.of(IntStream.range(0, list.size())
                    .mapToObj(at -> named(list.elements().get(at), name + "[" + at + "]", among))
                    .toList());
        }
        return value;
    }

    public boolean hasFigures() {
        return !formula.variables().stream().allMatch(Unknown.class::isInstance);
    }

    /** Its values at the corners of its unknowns' ranges and at some points between. It must have no figures. */
    static DoubleStream range(Formula<Unknown> formula) {
        List<Object> unknowns =
                formula.variables().stream().map(Unknown::identity).distinct().toList();
        int corners = 1 << Math.min(MAX_CORNER_UNKNOWNS, unknowns.size());
        Seed seed = new Seed(0);
        return IntStream.range(0, corners + (formula.asVariable().isPresent() ? 0 : INNER_POINTS))
                .mapToDouble(point -> formula.value(unknown -> {
                    int index = unknowns.indexOf(unknown.identity());
                    return unknown.at(
                            point < corners
                                    ? point >> index % MAX_CORNER_UNKNOWNS & 1
                                    : seed.split(point).uniform(index));
                }));
    }

    /** It must have no figures. */
    public Formula<Unknown> ofUnknowns() {
        return formula.map(Unknown.class::cast);
    }

    /** A function of it, whose result is of this kind. */
    public Symbolic apply(Operation operation, Quantity resultKind) {
        return new Symbolic(
                formula.apply(operation), resultKind, operation.name().toLowerCase(Locale.ROOT) + "(" + text + ")");
    }

    @Override
    public String describe() {
        return hasFigures() ? "a figure" : "a free value";
    }

    @Override
    public long weight() {
        return formula.terms().size();
    }

    @Override
    public String toString() {
        return text;
    }
}
