package org.meshc.compiler.value;

import java.util.Locale;
import org.meshc.grammar.source.Span;

/** How large a program may be. Each limit lies far above real use, and keeps a slip from taking the machine. */
public final class Limits {
    public static final int PARTS = 1_000_000;
    public static final int LIST = 2_000_000;
    public static final long STEPS = 50_000_000;
    public static final int RECURSION = 1_000;
    public static final int FORMULA = 4_000;
    public static final int STUDY_POINTS = 10_000;
    public static final int STATES = 1_024;
    public static final long SOURCE_BYTES = 64L << 20;

    /** Up to here, every whole number is exact. */
    public static final long WHOLE = (1L << 53) - 1;

    private Limits() {}

    /** Refuses an amount that is past its limit. {@code what} names what is counted, in the plural. */
    public static void check(double amount, long limit, String what, Span span) {
        if (amount > limit) {
            String message = String.format(Locale.ROOT, "this makes more than %,d %s", limit, what);
            throw new CompileError(LanguageCode.TOO_LARGE, span, message, "that is the limit");
        }
    }
}
