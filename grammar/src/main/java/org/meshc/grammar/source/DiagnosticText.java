package org.meshc.grammar.source;

import java.util.regex.Pattern;

/** Lays out a diagnostic for a terminal: the place, the cause, the line with its carets, and the fix. */
public final class DiagnosticText {
    private static final int WINDOW = 120;
    private static final int LEAD = 60;
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}&&[^\n]]");
    private static final String RED = "\u001b[1;31m";
    private static final String YELLOW = "\u001b[1;33m";
    private static final String BLUE = "\u001b[1;34m";
    private static final String PLAIN = "\u001b[0m";

    private final boolean coloured;
    private final StringBuilder text = new StringBuilder();

    private DiagnosticText(boolean coloured) {
        this.coloured = coloured;
    }

    /** Whole lines, each with its line break. */
    public static String of(Diagnostic diagnostic, boolean coloured) {
        DiagnosticText layout = new DiagnosticText(coloured);
        String title =
                diagnostic.code().severity().label() + "[" + diagnostic.code().id() + "]";
        String colour = diagnostic.isError() ? RED : YELLOW;
        layout.entry(diagnostic.location(), title, diagnostic.message(), diagnostic.help(), colour);
        diagnostic.notes().forEach(note -> layout.entry(Location.of(note.span()), "note", note.value(), "", BLUE));
        return layout.text.toString();
    }

    private void entry(Location location, String title, String message, String help, String colour) {
        text.append(printable(location + ": ") + paint(title, colour) + printable(": " + message) + "\n");
        Span span = location.span();
        if (span != null && span.source().length() > 0) {
            excerpt(span, help, colour);
        } else if (!help.isEmpty()) {
            text.append("  help: ").append(printable(help)).append('\n');
        }
    }

    private void excerpt(Span span, String help, String colour) {
        Span line = span.source().line(span.line());
        int at = Math.min(span.start(), line.end());
        int start = line.end() - line.start() <= WINDOW ? line.start() : Math.max(line.start(), at - LEAD);
        int end = Math.min(line.end(), start + WINDOW);
        String before = start > line.start() ? "…" : "";
        String number = " " + span.line();
        text.append(number).append(" | ").append(before);
        text.append(printable(span.source().slice(start, end))).append(end < line.end() ? "…\n" : "\n");
        text.append(" ".repeat(number.length())).append(" | ").append(" ".repeat(before.length() + at - start));
        String carets = "^".repeat(Math.max(1, Math.min(span.end(), end) - at));
        text.append(paint(help.isEmpty() ? carets : carets + " " + printable(help), colour))
                .append('\n');
    }

    /** Tabs would misplace the carets, and other control characters would drive the terminal. */
    private static String printable(String words) {
        return UNPRINTABLE.matcher(words).replaceAll(" ");
    }

    private String paint(String words, String colour) {
        return coloured ? colour + words + PLAIN : words;
    }
}
