package org.meshc.compiler.design;

import java.util.Optional;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.circuit.analysis.Requirement;

/**
 * A requirement, and where the program states it.
 *
 * @param turn which time it was stated, such as {@code k = 2}; empty outside loops and components
 */
public record StatedRequirement(Requirement value, Span span, String turn) {
    public String text() {
        return span.text() + (turn.isEmpty() ? "" : " (" + turn + ")");
    }

    /** A message about it, which says which turn it is about. */
    public String about(String message) {
        return turn.isEmpty() ? message : "with " + turn + ", " + message;
    }

    public Optional<Requirement.Bound> bound() {
        return value instanceof Requirement.Bound bound ? Optional.of(bound) : Optional.empty();
    }
}
