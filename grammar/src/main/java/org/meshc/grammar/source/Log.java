package org.meshc.grammar.source;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Collects diagnostics. A mistake that is met again, as in a loop, is kept once. Not for several threads at once. */
public final class Log {
    /** Further diagnostics are counted as errors or not, but not kept. */
    public static final int LIMIT = 100;

    private record Mistake(Code code, Location location) {}

    private final Map<Mistake, Diagnostic> diagnostics = new LinkedHashMap<>();
    private int errors;

    public void report(Diagnostic diagnostic) {
        if (diagnostics.size() < LIMIT || (diagnostic.isError() && errors == 0)) {
            diagnostics.putIfAbsent(new Mistake(diagnostic.code(), diagnostic.location()), diagnostic);
        }
        errors += diagnostic.isError() ? 1 : 0;
    }

    public boolean hasErrors() {
        return errors > 0;
    }

    public boolean isFull() {
        return diagnostics.size() >= LIMIT;
    }

    /** File by file, in the order of the text. */
    public List<Diagnostic> diagnostics() {
        Comparator<Location> byPlace = Comparator.comparing(Location::file)
                .thenComparingInt(Location::line)
                .thenComparingInt(Location::column);
        return diagnostics.values().stream()
                .sorted(Comparator.comparing(Diagnostic::location, byPlace))
                .toList();
    }
}
