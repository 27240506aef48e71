package org.meshc.report.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Rows of text under a header, which the terminal and the page each lay out. */
public record TextTable(List<String> header, List<List<String>> rows) {
    /** A row for each item. */
    public static <T> TextTable of(List<String> header, Collection<T> items, Function<T, List<String>> row) {
        return new TextTable(header, items.stream().map(row).toList());
    }

    /** A row for each number below the count. */
    public static TextTable of(List<String> header, int count, IntFunction<List<String>> row) {
        return new TextTable(header, IntStream.range(0, count).mapToObj(row).toList());
    }

    /** A row or a header, from its first cell and the others. */
    public static List<String> row(String first, Stream<String> others) {
        return Stream.concat(Stream.of(first), others).toList();
    }

    /** The same with the header on two lines, so that its columns are narrower. */
    public TextTable withTallHeader() {
        List<String> upper = new ArrayList<>();
        List<String> lower = new ArrayList<>();
        for (String name : header) {
            int space = name.lastIndexOf(' ', name.length() * 2 / 3);
            upper.add(name.substring(0, Math.max(0, space)));
            lower.add(name.substring(space + 1));
        }
        return new TextTable(
                upper, Stream.concat(Stream.of(lower), rows.stream()).toList());
    }

    /** Indented columns that are aligned to the right, with no line break after the last row. */
    @Override
    public String toString() {
        List<List<String>> all = Stream.concat(Stream.of(header), rows.stream()).toList();
        int[] widths = new int[header.size()];
        all.forEach(row -> Arrays.setAll(
                widths, column -> Math.max(widths[column], row.get(column).length())));
        String format =
                Arrays.stream(widths).mapToObj(width -> "%" + (width + 2) + "s").collect(Collectors.joining());
        return all.stream()
                .map(row -> format.formatted(row.toArray()).stripTrailing())
                .collect(Collectors.joining("\n"));
    }
}
