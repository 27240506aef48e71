package org.meshc.compiler.netlist;

import java.util.Map;
import java.util.TreeSet;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.meshc.compiler.value.CompileError;
import org.meshc.compiler.value.LanguageCode;
import org.meshc.compiler.value.ListValue;
import org.meshc.compiler.value.Value;
import org.meshc.grammar.source.Span;
import org.meshc.grammar.source.Spelling;

/** A part, stage or component that stands in a circuit, with its named buses. */
public final class Instance implements Value {
    public static final String IN = "in";
    public static final String OUT = "out";
    static final int NO_PART = -1;

    private final String kind;
    private final Map<String, Value> members;

    /** Its index among the netlist's parts, if it is one. */
    final int part;

    /** Makes the input bus of a stage that takes any width, once that is known. */
    @Nullable
    IntFunction<ListValue> widen;

    /** Takes what it is, with its article, and its buses in the order to list them. */
    public Instance(String kind, Map<String, Value> members) {
        this(kind, members, NO_PART);
    }

    Instance(String kind, Map<String, Value> members, int part) {
        this.kind = kind;
        this.members = members;
        this.part = part;
    }

    public Value member(String name, Span span) {
        Value member = members.get(name);
        if (member != null) {
            return member;
        }
        if (widen != null && name.equals(IN)) {
            String message = kind + " takes its width from the bus that feeds it";
            String help = "connect the whole bus at once: [a, b] -> name";
            throw new CompileError(LanguageCode.UNKNOWN_MEMBER, span, message, help);
        }
        String names = String.join(", ", new TreeSet<>(members.keySet()));
        String help = Spelling.hint(
                name, members.keySet(), members.isEmpty() ? "it has no ports to connect" : "it has " + names);
        throw new CompileError(LanguageCode.UNKNOWN_MEMBER, span, kind + " has no `" + name + "`", help);
    }

    /** Tells it the width of the bus that is about to feed it. */
    void offer(int width) {
        if (widen != null) {
            members.put(IN, widen.apply(width));
            widen = null;
        }
    }

    @Override
    public String describe() {
        return kind;
    }

    @Override
    public String toString() {
        return kind;
    }
}
