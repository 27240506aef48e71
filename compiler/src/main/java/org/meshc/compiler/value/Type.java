package org.meshc.compiler.value;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import org.meshc.grammar.source.Span;

/**
 * Checks a value and gives it a Java type. {@link Types} has the basic ones; the methods here derive others.
 *
 * @param description what it takes, with its article, for the editor and the reference
 */
public record Type<T>(String description, BiFunction<Value, Span, T> converter) {
    /** Throws a {@link CompileError} at the span if the value does not fit. */
    public T convert(Value value, Span span) {
        return converter.apply(value, span);
    }

    /** Narrows this type. The rule completes "it must be …", as in "from 0 to 1". */
    public Type<T> where(Predicate<T> test, String rule) {
        String range = rule.startsWith("from ") ? rule.substring("from ".length()) : rule;
        return new Type<>(description + ", " + range, (value, span) -> {
            T converted = convert(value, span);
            if (!test.test(converted)) {
                throw new CompileError(
                        LanguageCode.OUT_OF_RANGE, span, Types.show(value) + " is out of range", "it must be " + rule);
            }
            return converted;
        });
    }

    /** The same, where the description ends in a notation for the rule, such as "≥ 1". */
    public Type<T> where(Predicate<T> test, String rule, String notation) {
        return where(test, rule).describedAs(description + " " + notation);
    }

    /** The same, for a limit so far from real use that only its message states it. */
    public Type<T> limited(Predicate<T> test, String rule) {
        return where(test, rule).describedAs(description);
    }

    public <R> Type<R> map(Function<T, R> change) {
        return new Type<>(description, (value, span) -> change.apply(convert(value, span)));
    }

    public Type<T> describedAs(String other) {
        return new Type<>(other, converter);
    }

    public Type<List<T>> list() {
        return new Type<>("a list, each " + description, (value, span) -> {
            List<? extends Value> elements = Types.LIST.convert(value, span).elements();
            return elements.stream().map(element -> convert(element, span)).toList();
        });
    }

    /** This type, or a word that gives an empty result. */
    public Type<Optional<T>> orWord(String word, Predicate<Value> isWord) {
        return new Type<>(
                description + ", or " + word,
                (value, span) -> isWord.test(value) ? Optional.empty() : Optional.of(convert(value, span)));
    }

    /** As {@link #oneOrMany}, with at least one and at most so many. */
    public Type<List<T>> upTo(int max) {
        String rule = String.format(Locale.ROOT, "1 to %,d of them", max);
        String notation = String.format(Locale.ROOT, "of up to %,d", max);
        return oneOrMany().where(values -> !values.isEmpty() && values.size() <= max, rule, notation);
    }

    /** One value, or any depth of lists of them, flattened. */
    public Type<List<T>> oneOrMany() {
        return new Type<>(description + ", or a list", (value, span) -> {
            List<T> converted = new ArrayList<>();
            ListValue.flatten(value, leaf -> converted.add(convert(leaf, span)));
            return List.copyOf(converted);
        });
    }
}
