package org.meshc.grammar.source;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The text of one file. Offsets count code points, and lines and columns count from 1. */
public final class Source {
    private final String name;
    private final @Nullable Path folder;
    private final UnaryOperator<Path> locator;
    private final String text;
    private final int[] codePoints;
    private final int[] lineStarts;

    /** Takes the name that messages show, and the folder that paths in the text start from; none for a library. */
    public Source(String name, @Nullable Path folder, String text) {
        this(name, folder, UnaryOperator.identity(), text);
    }

    /** The locator says where each path's file is, on a machine that has only a copy. It leaves its own results as they are. */
    public Source(String name, @Nullable Path folder, UnaryOperator<Path> locator, String text) {
        this.locator = locator;
        this.name = name;
        this.folder = folder;
        this.text = text;
        this.codePoints = this.text.codePoints().toArray();
        this.lineStarts = IntStream.rangeClosed(0, codePoints.length)
                .filter(this::startsLine)
                .toArray();
    }

    /** A file of the user's. */
    public static Source of(Path file, String text) {
        return new Source(file.toString(), file.resolveSibling(""), text);
    }

    /** Another source, which finds its files where this one does. */
    public Source beside(String otherName, Path otherFolder, String otherText) {
        return new Source(otherName, otherFolder, locator, otherText);
    }

    private boolean startsLine(int offset) {
        if (offset == 0 || codePoints[offset - 1] == '\n') {
            return true;
        }
        return codePoints[offset - 1] == '\r' && (offset == codePoints.length || codePoints[offset] != '\n');
    }

    public String name() {
        return name;
    }

    public String text() {
        return text;
    }

    public int length() {
        return codePoints.length;
    }

    /** Whether this is part of the standard library, which users cannot change. */
    public boolean isLibrary() {
        return folder == null;
    }

    /** What a path written in this source refers to. */
    public Path resolve(String path) {
        return locator.apply(folder == null ? Path.of(path) : folder.resolve(path));
    }

    public String slice(int start, int end) {
        return new String(codePoints, start, end - start);
    }

    public int lines() {
        return lineStarts.length;
    }

    public int lineOf(int offset) {
        int found = Arrays.binarySearch(lineStarts, offset);
        return found >= 0 ? found + 1 : -found - 1;
    }

    public int columnOf(int offset) {
        return offset - lineStarts[lineOf(offset) - 1] + 1;
    }

    /** A line without its line break. */
    public Span line(int line) {
        int start = lineStarts[line - 1];
        int end = line < lineStarts.length ? lineStarts[line] : codePoints.length;
        while (end > start && (codePoints[end - 1] == '\n' || codePoints[end - 1] == '\r')) {
            end--;
        }
        return new Span(this, start, end);
    }
}
