package org.meshc.runtime.data.text;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.meshc.runtime.data.ClassFolders;
import org.meshc.runtime.data.table.Column;
import org.meshc.runtime.data.table.Sheet;
import org.meshc.runtime.data.table.Table;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.io.InputFile;

/**
 * What the file of training looked like, from which the texts in a new file are found.
 *
 * @param column the name of the texts' column, or an empty string
 * @param classes the labels, by which a column of them is told from the end of a sentence
 */
public record TextLayout(String column, List<String> classes) {
    private static final Set<String> USUAL_NAMES =
            Set.of("text", "texts", "review", "reviews", "sentence", "sentences", "message", "messages");
    private static final List<String> TABLE_ENDINGS = List.of(".csv", ".csv.gz", ".tsv", ".tsv.gz");
    private static final int SAMPLE_ROWS = 200;
    private static final int HEADER_ROWS = 10;

    public TextLayout {
        classes = List.copyOf(classes);
    }

    /** The column with the most text in its first rows. */
    static Optional<Column> longest(List<Column> columns) {
        return columns.stream()
                .max(Comparator.comparingInt(column ->
                        sample(column).map(row -> column.text(row).length()).sum()));
    }

    /** Reads texts to predict: a folder of files, a table, or one text on each line. */
    Texts read(Path file) {
        if (Files.isDirectory(file)) {
            return Texts.ofFiles(ClassFolders.unlabelled(file, TextFiles.ENDINGS), this);
        }
        if (Sheet.isWorkbook(file)) {
            return inWorkbook(file);
        }
        List<String> lines = TextFiles.lines(file);
        Optional<Column> texts = columnIn(file, lines.get(0));
        if (texts.isPresent()) {
            return Texts.of(texts.get().rows(), texts.get()::text, this);
        }
        boolean table = InputFile.hasEnding(file, TABLE_ENDINGS);
        return belowHeader(file, table ? TextFiles.cells(lines) : lines, table);
    }

    private Texts inWorkbook(Path file) {
        Sheet sheet = Sheet.read(file, Table.Options.DEFAULT);
        if (sheet.rows() == 0 || sheet.width(0) == 1) {
            return belowHeader(
                    file, sheet.column(IntStream.range(0, sheet.rows()).toArray(), 0), true);
        }
        Column texts = textsOf(table(file, sheet.cells(0).stream().anyMatch(this::isName)));
        return Texts.of(texts.rows(), texts::text, this);
    }

    private static Table table(Path file, boolean headed) {
        return Table.read(file, headed ? Table.Options.HEADED : Table.Options.DEFAULT);
    }

    private Column textsOf(Table table) {
        Optional<Column> byName = column.isEmpty() || !table.hasHeader() ? Optional.empty() : table.find(column);
        return byName.or(() -> longest(table.columns())).orElseThrow();
    }

    private Texts belowHeader(Path file, List<String> rows, boolean table) {
        int first = firstText(file, rows, table);
        if (first == rows.size()) {
            throw InputException.badData(file, "this file has a header, but no texts");
        }
        return Texts.of(rows.size() - first, row -> rows.get(first + row), this);
    }

    /** The texts, if the file has other columns too. Commas alone prove nothing, since sentences have them. */
    private Optional<Column> columnIn(Path file, String firstLine) {
        List<String> cells = List.of(firstLine.split("[,;|\t]", -1));
        boolean named =
                cells.size() > 1 && cells.stream().anyMatch(this::isName) && InputFile.hasEnding(file, TABLE_ENDINGS);
        boolean certain = named || firstLine.strip().contains("\t");
        Table table;
        try {
            table = table(file, named);
        } catch (InputException uneven) {
            if (certain) {
                throw uneven;
            }
            return Optional.empty();
        }
        if (table.columns().size() < 2) {
            return Optional.empty();
        }
        Column texts = textsOf(table);
        boolean sentences = sample(texts).anyMatch(row -> texts.text(row).contains(" "));
        boolean labelled = table.columns().stream()
                .anyMatch(other -> !other.equals(texts) && (isName(other.name()) || holdsLabels(other)));
        return certain || (sentences && (labelled || isName(texts.name()))) ? Optional.of(texts) : Optional.empty();
    }

    private boolean holdsLabels(Column other) {
        return !other.isEmpty()
                && (other.isNumeric() || sample(other).allMatch(row -> classes.contains(other.text(row))));
    }

    /** The row after the header, if there is one. A table may have titles above it. */
    private int firstText(Path file, List<String> rows, boolean table) {
        for (int row = 0; row < Math.min(rows.size(), table ? HEADER_ROWS : 1); row++) {
            if (isName(rows.get(row))) {
                return row + 1;
            }
        }
        boolean oneWord = table && rows.size() > 1 && rows.get(0).matches("[\\w.]*\\w");
        if (oneWord && rows.get(1).contains(" ")) {
            String fix = "start the file with the header `text`";
            throw InputException.badData(file, 1, 0, "`" + rows.get(0) + "` could be a header or a text; " + fix);
        }
        return 0;
    }

    private boolean isName(String cell) {
        String name = cell.replace('"', ' ').strip();
        return !name.isEmpty()
                && (name.equalsIgnoreCase(column) || USUAL_NAMES.contains(name.toLowerCase(Locale.ROOT)));
    }

    private static IntStream sample(Column column) {
        return IntStream.range(0, Math.min(column.rows(), SAMPLE_ROWS));
    }
}
