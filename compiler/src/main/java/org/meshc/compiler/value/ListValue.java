package org.meshc.compiler.value;

import java.util.AbstractList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** A list. A range is one too. */
public record ListValue(List<? extends Value> elements, long weight) implements Value {
    public static final ListValue EMPTY = of(List.of());

    public static ListValue of(List<? extends Value> elements) {
        long weight = 1;
        for (Value element : elements) {
            weight += element.weight();
        }
        return new ListValue(elements, weight);
    }

    /** A list whose elements, none of them lists, are made when they are asked for. */
    public static ListValue computed(int size, IntFunction<Value> element) {
        List<Value> elements = new AbstractList<>() {
            @Override
            public Value get(int index) {
                return element.apply(Objects.checkIndex(index, size));
            }

            @Override
            public int size() {
                return size;
            }
        };
        return new ListValue(elements, 1L + size);
    }

    public int size() {
        return elements.size();
    }

    /** Whether a value within any depth of lists passes a test. */
    boolean holds(Predicate<Value> test) {
        return elements.stream()
                .anyMatch(element -> element instanceof ListValue list ? list.holds(test) : test.test(element));
    }

    /** Hands over each value within any depth of lists, in order. */
    public static void flatten(Value value, Consumer<Value> leaves) {
        if (value instanceof ListValue list) {
            list.elements.forEach(element -> flatten(element, leaves));
        } else {
            leaves.accept(value);
        }
    }

    @Override
    public String describe() {
        return "a list";
    }

    @Override
    public String toString() {
        return elements.stream().map(Value::toString).collect(Collectors.joining(", ", "[", "]"));
    }
}
