package org.meshc.compiler.value;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A name that every program has. This one declaration feeds the checker, the editor and the reference page.
 *
 * @param constant the value of a name that is not called, such as {@code pi}; null for a function
 */
public record Builtin(
        Signature signature, String help, @Nullable Value constant, Function<Arguments, Value> body)
        implements Invocable {

    /** The name and help of a function, which still needs its parameters and its body. */
    public record Declaration(String name, String help) {
        public Builtin as(List<Parameter<?>> parameters, Function<Arguments, Value> body) {
            return new Builtin(new Signature(name, parameters), help, null, body);
        }
    }

    public static Declaration declare(String name, String help) {
        return new Declaration(name, help);
    }

    public static Builtin constant(String name, String help, Value value) {
        return new Builtin(new Signature(name, List.of()), help, value, arguments -> value);
    }

    /** One of the words of a {@link Types#choice}. */
    public static Builtin word(String help, Enum<?> constant) {
        return constant(Opaque.word(constant).text(), help, Opaque.word(constant));
    }

    public String name() {
        return signature.name();
    }

    @Override
    public String describe() {
        return "the built-in `" + name() + "`";
    }

    /** As the reference shows it. */
    @Override
    public String toString() {
        return constant != null ? name() : signature.toString();
    }
}
