package org.meshc.compiler.value;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.circuit.fit.FreeValue;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.math.Decibels;
import org.meshc.runtime.math.Formula;

/** The basic types. Quantities convert to SI units. */
public final class Types {
    private static final int SHOWN_LENGTH = 60;

    /** An upper bound of this or more only guards against mistakes, so descriptions leave it out. */
    private static final int MIN_GUARD = 10_000;

    public static final Type<Value> ANY = new Type<>("any value", (value, span) -> value);
    public static final Type<Quantity> QUANTITY = instance(Quantity.class, "a number");
    public static final Type<ListValue> LIST = instance(ListValue.class, "a list");
    public static final Type<String> STRING = instance(Text.class, "a string").map(Text::value);
    public static final Type<Boolean> BOOLEAN =
            instance(Truth.class, "true or false").map(truth -> truth == Truth.TRUE);
    public static final Type<Double> NUMBER = quantity(Unit.PERCENT);
    public static final Type<Double> SHARE = NUMBER.where(share -> share >= 0 && share <= 1, "from 0 to 1");
    public static final Type<Double> ANGLE = quantity(Unit.DEGREE);
    public static final Type<Formula<Unknown>> COUPLING = varying(SHARE, FreeValue.Kind.COUPLING);
    public static final Type<Formula<Unknown>> PHASE = varying(ANGLE, FreeValue.Kind.PHASE);
    public static final Type<Double> LENGTH =
            notNegative(quantity(Unit.MICROMETRE)).limited(metres -> metres <= 1e9, "at most 1e9 m");
    public static final Type<Double> FREQUENCY = positive(quantity(Unit.GIGAHERTZ));

    /** Metres, from a wavelength or a frequency. */
    public static final Type<Double> WAVELENGTH = new Type<>("a wavelength or frequency", Types::wavelength)
            .limited(metres -> metres >= 1e-12 && metres <= 1e4, "from 1e-12 m to 1e4 m");

    public static final Type<Double> DURATION =
            notNegative(quantity(Unit.PICOSECOND)).limited(seconds -> seconds <= 1e3, "at most 1000 s");
    public static final Type<Double> DECIBELS =
            quantity(Unit.DB).limited(level -> Math.abs(level) <= 1e9, "at most 1e9 dB in magnitude");
    public static final Type<Double> LOSS = notNegative(DECIBELS);
    public static final Type<Double> REFRACTIVE_INDEX =
            positive(NUMBER).limited(index -> index >= 1e-6 && index <= 1e6, "from 1e-6 to 1e6");

    /** Watts, from a linear power or a level. */
    public static final Type<Double> POWER = new Type<>("a power", Types::watts)
            .where(watts -> watts > 0 && watts < 1e12, "above zero and below 1e12 W", "> 0");

    public static final Type<Integer> INTEGER = NUMBER.where(Types::isWhole, "an integer")
            .where(number -> Math.abs(number) <= Integer.MAX_VALUE, "below 2^31")
            .map(number -> (int) Math.rint(number))
            .describedAs("an integer");

    /** Long enough for a time in microseconds, which people use as a seed. */
    public static final Type<Long> LONG = NUMBER.where(Types::isWhole, "an integer")
            .where(number -> Math.abs(number) <= Limits.WHOLE, "below 2^53")
            .map(Math::round)
            .describedAs("an integer");

    public static final Type<Complex> COMPLEX = new Type<Complex>(
                    "a real or complex number",
                    (value, span) ->
                            value instanceof Complex complex ? complex : new Complex(NUMBER.convert(value, span), 0))
            .limited(number -> number.magnitude() <= 1e50, "at most 1e50 in magnitude");

    /** A file, relative to the program that names it, or to the working directory if the command line does. */
    public static final Type<Path> PATH = new Type<>("a path", Types::path);

    private Types() {}

    /** A whole number, this or larger. */
    public static Type<Integer> atLeast(int min) {
        return INTEGER.where(number -> number >= min, "at least " + min, "≥ " + min);
    }

    public static Type<Integer> between(int min, int max) {
        Type<Integer> type = INTEGER.where(number -> number >= min && number <= max, "from " + min + " to " + max);
        return max < MIN_GUARD ? type : type.describedAs(atLeast(min).description());
    }

    public static Type<Double> positive(Type<Double> type) {
        return type.where(value -> value > 0, "above zero", "> 0");
    }

    public static Type<Double> notNegative(Type<Double> type) {
        return type.where(value -> value >= 0, "zero or more", "≥ 0");
    }

    /** A number that may be free, between bounds that the program gives. The type must convert to the plain SI value. */
    public static Type<Formula<Unknown>> varying(Type<Double> type) {
        return varying(type, FreeValue.Kind.BOUNDED);
    }

    /** The same, where a bare {@code free} is of this kind. */
    public static Type<Formula<Unknown>> varying(Type<Double> type, FreeValue.Kind natural) {
        return new Type<>(
                type.description() + ", or free" + (natural == FreeValue.Kind.BOUNDED ? "(low, high)" : ""),
                (value, span) -> {
                    if (!(value instanceof Symbolic symbolic) || symbolic.hasFigures()) {
                        return Formula.of(type.convert(value, span));
                    }
                    if (natural == FreeValue.Kind.BOUNDED
                            && symbolic.ofUnknowns().variables().stream().anyMatch(Unknown::isBare)) {
                        String help =
                                "only a coupling or a phase has bounds of its own; write free(low, high), with their unit";
                        throw new CompileError(FitCode.BAD_FIT, span, "`free` needs bounds here", help);
                    }
                    Formula<Unknown> formula = symbolic.ofUnknowns().map(unknown -> unknown.as(natural));
                    Symbolic.range(formula)
                            .forEach(each -> type.convert(
                                    Arithmetic.finite(symbolic.kind().with(each), span), span));
                    return formula;
                });
    }

    /** One of these words. A word counts by its name, since a library may define it too, as {@code std.chips} does {@code square}. */
    public static <E extends Enum<E>> Type<E> choice(E[] constants) {
        String words = Arrays.stream(constants)
                .map(constant -> Opaque.word(constant).text())
                .collect(Collectors.joining(" or "));
        return new Type<>(words, (value, span) -> {
            String given = value instanceof Opaque word
                    ? word.text()
                    : value instanceof Invocable named ? named.signature().name() : "";
            return Arrays.stream(constants)
                    .filter(constant -> Opaque.word(constant).text().equals(given))
                    .findFirst()
                    .orElseThrow(() -> mismatch(words, value, span));
        });
    }

    /** A value of this class, or the content of an {@link Opaque} that holds one. */
    public static <T> Type<T> instance(Class<T> kind, String description) {
        return new Type<>(description, (value, span) -> {
            Object content = value instanceof Opaque opaque && !kind.isInstance(value) ? opaque.content() : value;
            if (!kind.isInstance(content)) {
                throw mismatch(description, value, span);
            }
            return kind.cast(content);
        });
    }

    /** A quantity of either sign, of the kind of this unit, which is also the one that messages suggest. */
    public static Type<Double> quantity(Unit usual) {
        Dimension wanted = usual.dimension();
        return new Type<>(wanted.describe(), (value, span) -> {
            if (!(value instanceof Quantity quantity)) {
                throw mismatch(wanted.describe(), value, span);
            }
            boolean bare = quantity.is(Dimension.NUMBER);
            if (quantity.is(wanted) || (bare && wanted.isPlain())) {
                return quantity.value();
            }
            if (bare) {
                throw missingUnit(quantity, usual, span);
            }
            String message = "expected " + wanted.describe() + ", found " + quantity.describe();
            String help = wanted.equals(Dimension.NUMBER)
                    ? "leave out the unit"
                    : "give it in " + usual.symbol() + ", for example";
            throw new CompileError(LanguageCode.WRONG_UNIT, span, message, help);
        });
    }

    static CompileError missingUnit(Quantity bare, Unit usual, Span span) {
        boolean literal = span.text().matches("[-+]?[\\d.]+([eE][-+]?\\d+)?");
        String fix = literal ? "write " + span.text() : "its value is " + bare + ": write " + bare;
        String message = usual.dimension().describe().replace(" in dBm", "") + " needs a unit";
        String help = fix + " " + likelyUnit(bare.value(), usual).symbol() + ", for example";
        return new CompileError(LanguageCode.MISSING_UNIT, span, message, help);
    }

    /** What a bare number was probably meant in: 1.55e-6 is in metres, and a wavelength of 1.55 in micrometres. */
    private static Unit likelyUnit(double bare, Unit usual) {
        boolean tiny = bare > 0 && bare < 1e-3;
        return switch (usual) {
            case NANOMETRE -> tiny ? Unit.METRE : bare < 100 ? Unit.MICROMETRE : usual;
            case MICROMETRE -> tiny ? Unit.METRE : usual;
            case PICOSECOND -> tiny ? Unit.SECOND : usual;
            default -> usual;
        };
    }

    public static CompileError mismatch(String wanted, Value found, Span span) {
        String help = found instanceof Invocable invocable
                ? "to call it, write " + invocable.signature().name() + "(…)"
                : found instanceof Symbolic symbolic && !symbolic.hasFigures()
                        ? "only a part's length, loss, index, coupling or phase can be free"
                        : "";
        return new CompileError(
                LanguageCode.WRONG_TYPE, span, "expected " + wanted + ", found " + found.describe(), help);
    }

    /** A value for a message, cut short if it is long. */
    public static String show(Value value) {
        String text = value.weight() > SHOWN_LENGTH ? "this" : value.toString();
        return text.length() > SHOWN_LENGTH ? text.substring(0, SHOWN_LENGTH) + "…" : text;
    }

    /** Allows for the rounding in a count such as {@code 0.1 * 30}. */
    private static boolean isWhole(double number) {
        return Math.abs(number - Math.rint(number)) <= 1e-9;
    }

    private static double watts(Value value, Span span) {
        return value instanceof Quantity quantity && quantity.is(Dimension.POWER)
                ? quantity.value()
                : Decibels.watts(quantity(Unit.DBM).convert(value, span));
    }

    private static double wavelength(Value value, Span span) {
        return value instanceof Quantity quantity && quantity.is(Dimension.FREQUENCY)
                ? Guide.SPEED_OF_LIGHT / FREQUENCY.convert(value, span)
                : positive(quantity(Unit.NANOMETRE)).convert(value, span);
    }

    private static Path path(Value value, Span span) {
        Text text = instance(Text.class, "a path in quotes").convert(value, span);
        try {
            return text.origin().resolve(text.value());
        } catch (InvalidPathException failure) {
            throw new CompileError(
                    LanguageCode.OUT_OF_RANGE, span, "this is not a valid file name: " + failure.getReason());
        }
    }
}
