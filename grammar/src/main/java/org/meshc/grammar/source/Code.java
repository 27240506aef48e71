package org.meshc.grammar.source;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** A kind of diagnostic. Its id is stable, and {@code meshc explain} prints its explanation. Enums implement this. */
public interface Code {
    /** Whether the program can still be compiled. */
    enum Severity {
        ERROR,
        WARNING;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    String name();

    /** What the mistake is, why it matters and how to fix it. */
    String explanation();

    default Severity severity() {
        return Severity.ERROR;
    }

    default String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** A diagnostic of this kind. */
    default Diagnostic at(Span span, String message) {
        return at(span, message, "");
    }

    /** The same, with the fix. */
    default Diagnostic at(Span span, String message, String help) {
        return new Diagnostic(this, message, Location.of(span), help, List.of());
    }

    /** A diagnostic of this kind about a whole file. */
    default Diagnostic at(Path file, String message) {
        return new Diagnostic(this, message, Location.of(file), "", List.of());
    }
}
