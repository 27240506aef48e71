package org.meshc.runtime.freespace.element;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.meshc.runtime.freespace.bench.Element;

/**
 * A kind of element, declared once. The language's built-in, its help and the saved model's entries follow from it.
 *
 * @param noun how messages name such an element
 * @param factory takes a value for each argument
 */
public record ElementKind(
        String name, String noun, String help, List<Length> arguments, Function<double[], Element> factory) {

    /**
     * An argument, in metres.
     *
     * @param rule the range in words
     */
    public record Length(String name, double min, double max, String rule, String help) {
        public boolean allows(double metres) {
            return metres >= min && metres <= max;
        }
    }

    /** Those that a program may write. */
    public static List<ElementKind> all() {
        return List.of(Lens.KIND, FreeSpace.KIND);
    }

    /** The kind that a saved model names. */
    public static Optional<ElementKind> named(String name) {
        return Stream.concat(all().stream(), Stream.of(FreeSpace.PERIODIC))
                .filter(kind -> kind.name.equals(name))
                .findFirst();
    }
}
