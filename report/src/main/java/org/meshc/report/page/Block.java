package org.meshc.report.page;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.meshc.report.chart.Artwork;
import org.meshc.report.chart.Chart;

/** One thing on the page. All its strings are plain text, except a figure's SVG. */
sealed interface Block {
    /**
     * A picture that is also saved as a file.
     *
     * @param name of its file, without the ending
     * @param caption how to read it
     */
    record Figure(String name, String title, String caption, Artwork art) implements Block {
        static Figure of(String name, String title, Chart chart, String caption) {
            return new Figure(name, title, caption, chart.draw(title));
        }

        /** The name of the figure with this index among several of its kind. */
        static String nth(String name, int index) {
            return index == 0 ? name : name + "-" + (index + 1);
        }
    }

    /**
     * Rows of text under a header.
     *
     * @param total how many rows there are, of which the first are given
     * @param rest where all of them are found
     * @param marked the index of a row that stands out, or −1
     */
    record Table(List<String> header, List<List<String>> rows, int total, String rest, int marked) implements Block {
        static final int MAX_ROWS = 1000;

        static <T> Table of(List<String> header, List<T> items, Function<T, List<String>> row, String rest) {
            return new Table(header, items.stream().limit(MAX_ROWS).map(row).toList(), items.size(), rest, -1);
        }

        /** A row or a header, from its first cell and the others. */
        static List<String> row(String first, Stream<String> others) {
            return Stream.concat(Stream.of(first), others).toList();
        }

        Table marking(int row) {
            return new Table(header, rows, total, rest, row);
        }
    }

    /** A table that the reader unfolds. */
    record Folded(String title, Table table) implements Block {}

    /** A few figures in large type, by their names. */
    record Headlines(Map<String, String> figures) implements Block {}

    record Note(String text) implements Block {
        /** From a line that the terminal shows. */
        static Note sentence(String line) {
            return new Note(Words.capitalised(line.strip()) + ".");
        }

        /** One note of all such lines, or none of none. */
        static List<Block> paragraph(List<String> lines) {
            return lines.isEmpty()
                    ? List.of()
                    : List.of(new Note(
                            lines.stream().map(line -> sentence(line).text()).collect(Collectors.joining(" "))));
        }
    }

    /** Lines that keep their spacing. */
    record Listing(String text) implements Block {}
}
