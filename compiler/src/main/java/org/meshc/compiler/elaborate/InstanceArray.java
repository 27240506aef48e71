package org.meshc.compiler.elaborate;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.meshc.compiler.value.CompileError;
import org.meshc.compiler.value.LanguageCode;
import org.meshc.compiler.value.ListValue;
import org.meshc.compiler.value.Value;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.text.Wording;

/** What {@code name[i] = …} builds, in any order. It can be indexed at any time, and read whole once it has no gap. */
final class InstanceArray implements Value {
    private final Map<Integer, Value> elements = new HashMap<>();

    /** Stores a value under a path of indices, one for each pair of brackets. */
    void put(List<Integer> path, Value value, Span span) {
        Value existing = elements.putIfAbsent(path.get(0), path.size() == 1 ? value : new InstanceArray());
        if (existing != null && (path.size() == 1 || !(existing instanceof InstanceArray))) {
            String message = "element " + path.get(0) + " is defined twice";
            throw new CompileError(LanguageCode.DUPLICATE_NAME, span, message, "give each element its own index");
        }
        if (path.size() > 1 && elements.get(path.get(0)) instanceof InstanceArray inner) {
            inner.put(path.subList(1, path.size()), value, span);
        }
    }

    Value get(int index, Span span) {
        Value element = elements.get(index);
        if (element == null) {
            String help = "so far there are "
                    + Wording.runs(elements.keySet().stream().sorted().toList());
            throw new CompileError(LanguageCode.BAD_INDEX, span, "element " + index + " has not been defined", help);
        }
        return element;
    }

    /** The value, with any array as a list. */
    static Value settle(Value value, Span span) {
        return value instanceof InstanceArray array
                ? ListValue.of(IntStream.range(0, array.elements.size())
                        .mapToObj(index -> settle(array.get(index, span), span))
                        .toList())
                : value;
    }

    @Override
    public String describe() {
        return "a list";
    }
}
