package org.meshc.report.page;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.meshc.report.chart.Artwork;
import org.meshc.report.chart.Chart;
import org.meshc.report.text.TextTable;
import org.meshc.runtime.text.Wording;

/** One thing on the page. All its strings are plain text, except a figure's SVG. */
sealed interface PageBlock {
    /** Whether the page leaves it out, as it does a table with no rows. */
    default boolean isEmpty() {
        return this instanceof Folded folded
                ? folded.table.isEmpty()
                : this instanceof Table table
                        ? table.text.rows().isEmpty()
                        : this instanceof Choice choice && choice.figures.isEmpty();
    }
    /**
     * A picture that is also saved as a file.
     *
     * @param name of its file, without the ending
     * @param caption how to read it
     */
    record Figure(String name, String title, String caption, Artwork art) implements PageBlock {
        static Figure of(String name, String title, Chart chart, String caption) {
            return new Figure(name, title, caption, chart.draw(title));
        }

        /** The name of the figure with this index among several of its kind. */
        static String nth(String name, int index) {
            return index == 0 ? name : name + "-" + (index + 1);
        }
    }

    /**
     * A table, of which the page shows a bounded part.
     *
     * @param source where all its rows are found
     * @param marked the index of a row that stands out, or −1
     */
    record Table(TextTable text, String source, int marked) implements PageBlock {
        static Table of(TextTable text, String source) {
            return new Table(text, source, -1);
        }
    }

    /** Figures of which the reader sees one at a time, by their names in a menu with this label. */
    record Choice(String label, Map<String, Figure> figures) implements PageBlock {}

    /** A table that the reader unfolds. */
    record Folded(String title, Table table) implements PageBlock {}

    /** A few figures in large type, by their names. */
    record Headlines(Map<String, String> figures) implements PageBlock {}

    record Note(String text) implements PageBlock {
        /** From a line that the terminal shows. */
        static Note sentence(String line) {
            return new Note(Numbers.typeset(Wording.capitalised(line.strip())) + ".");
        }

        /** One note of all such lines, if there are any. */
        static List<PageBlock> paragraph(List<String> lines) {
            return lines.isEmpty()
                    ? List.of()
                    : List.of(new Note(
                            lines.stream().map(line -> sentence(line).text()).collect(Collectors.joining(" "))));
        }
    }

    /** Lines that keep their spacing. */
    record Listing(String text) implements PageBlock {}
}
