package org.meshc.compiler.bench;

import java.util.Optional;
import org.meshc.compiler.value.Arguments;
import org.meshc.compiler.value.Value;
import org.meshc.grammar.source.Located;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.freespace.element.Element;

/** A call of one of the bench's built-ins. It keeps its arguments, so that a check can point at the one to change. */
record BenchCall(String builtin, String describe, Arguments arguments, Optional<Element> element) implements Value {
    static final String CAMERAS = "cameras";
    static final String PLANE = "plane";

    /** The place of the argument with this name, or else of the call. */
    static Span spanOf(Arguments call, String argument) {
        Located<Value> given = call.given().get(argument);
        return given != null ? given.span() : call.span();
    }

    @Override
    public String toString() {
        return builtin + "(…)";
    }
}
