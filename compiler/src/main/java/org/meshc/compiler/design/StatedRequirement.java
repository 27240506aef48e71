package org.meshc.compiler.design;

import java.util.Optional;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.circuit.analysis.Requirement;

/**
 * A requirement, and where the program states it.
 *
 * @param context the instance and the loop iterations that stated it, such as {@code k = 2}; empty outside loops and components
 */
public record StatedRequirement(Requirement value, Span span, String context) {
    public String text() {
        return span.text() + (context.isEmpty() ? "" : " (" + context + ")");
    }

    /** A message about it, which starts with its context. */
    public String about(String message) {
        return context.isEmpty() ? message : "with " + context + ", " + message;
    }

    public Optional<Requirement.Bound> bound() {
        return value instanceof Requirement.Bound bound ? Optional.of(bound) : Optional.empty();
    }
}
