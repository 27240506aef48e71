package org.meshc.grammar.parse;

import java.util.function.Supplier;
import org.meshc.grammar.source.Diagnostic;
import org.meshc.grammar.source.Span;

/** Ends the parse of a file whose nesting would overflow the stack of every later pass. */
final class TooDeep extends RuntimeException {
    static final int MAX_OPERATIONS = 500;

    private final transient Diagnostic diagnostic;

    private TooDeep(Diagnostic diagnostic) {
        this.diagnostic = diagnostic;
    }

    static void check(int depth, int limit, String what, Supplier<Span> place) {
        if (depth > limit) {
            String message = what + " more than " + limit + " deep here";
            throw new TooDeep(SyntaxCode.TOO_DEEP.at(place.get(), message, "name the inner parts with `let`"));
        }
    }

    Diagnostic diagnostic() {
        return diagnostic;
    }
}
