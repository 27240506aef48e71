package org.meshc.compiler.value;

import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A typed object that one built-in makes and another takes, and that a program can only pass along.
 *
 * @param kind what it is, with its article: "a cell state"
 * @param text how to show it: {@code bar}, {@code ridge(…)}
 */
public record Opaque(String kind, String text, Object content) implements Value {
    /** One of the words of a {@link Types#choice}. */
    public static Opaque word(Enum<?> constant) {
        return new Opaque("a modulator's setting", constant.name().toLowerCase(Locale.ROOT), constant);
    }

    /** What a value holds, if it is opaque and that is of this type. */
    public static <T> Optional<T> content(@Nullable Value value, Class<T> type) {
        return value instanceof Opaque opaque && type.isInstance(opaque.content)
                ? Optional.of(type.cast(opaque.content))
                : Optional.empty();
    }

    @Override
    public String describe() {
        return kind;
    }

    @Override
    public String toString() {
        return text;
    }
}
