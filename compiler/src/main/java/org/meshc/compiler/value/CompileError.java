package org.meshc.compiler.value;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.meshc.grammar.source.Code;
import org.meshc.grammar.source.Diagnostic;
import org.meshc.grammar.source.Span;

/** Abandons the statement being elaborated. Whoever catches it reports its diagnostic, if it has one. */
public final class CompileError extends RuntimeException {
    private final transient @Nullable Diagnostic diagnostic;

    public CompileError(@Nullable Diagnostic diagnostic) {
        super(diagnostic == null ? null : diagnostic.message(), null, false, false);
        this.diagnostic = diagnostic;
    }

    public CompileError(Code code, Span span, String message) {
        this(code.at(span, message));
    }

    public CompileError(Code code, Span span, String message, String help) {
        this(code.at(span, message, help));
    }

    /** For something done twice, with a note at the first time unless a loop has done both in one place. */
    public static CompileError repeated(Diagnostic twice, Span first, String note) {
        return new CompileError(first.equals(twice.location().span()) ? twice : twice.withNote(first, note));
    }

    /** The consequence of a mistake that has been reported, and needs no message of its own. */
    public static CompileError reported() {
        return new CompileError(null);
    }

    public static void throwIfPresent(Optional<Diagnostic> fault) {
        if (fault.isPresent()) {
            throw new CompileError(fault.get());
        }
    }

    public Optional<Diagnostic> diagnostic() {
        return Optional.ofNullable(diagnostic);
    }
}
