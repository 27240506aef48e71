package org.meshc.compiler.value;

import java.util.Map;
import java.util.Optional;
import org.meshc.grammar.source.Located;
import org.meshc.grammar.source.Span;

/**
 * The checked arguments of one call.
 *
 * @param span the whole call
 */
public record Arguments(Map<String, Located<Value>> given, Span span) {
    /** The argument, or else the default. For a parameter that may have neither, use {@link #find}. */
    public <T> T get(Parameter<T> parameter) {
        return find(parameter).orElseThrow();
    }

    public <T> Optional<T> find(Parameter<T> parameter) {
        Located<Value> argument = given.get(parameter.name());
        Value value = argument != null ? argument.value() : parameter.fallback();
        return value == null ? Optional.empty() : Optional.of(parameter.type().convert(value, spanOf(parameter)));
    }

    /** The same, with its {@linkplain #spanOf place}. */
    public <T> Optional<Located<T>> located(Parameter<T> parameter) {
        return find(parameter).map(value -> new Located<>(value, spanOf(parameter)));
    }

    /** Whether the call itself gave this argument. */
    public boolean has(Parameter<?> parameter) {
        return given.containsKey(parameter.name());
    }

    /** The argument's place, or the call's if it was left out. */
    public Span spanOf(Parameter<?> parameter) {
        Located<Value> argument = given.get(parameter.name());
        return argument != null ? argument.span() : span;
    }
}
