package org.meshc.compiler.value;

import java.util.Map;
import java.util.Optional;
import org.meshc.grammar.source.Located;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.math.Formula;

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

    /** An argument that may be free. An unknown with no name takes that of the parameter. */
    public Optional<Formula<Unknown>> varying(Parameter<Formula<Unknown>> parameter) {
        return find(parameter).map(formula -> formula.map(unknown -> unknown.named("." + parameter.name())));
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
