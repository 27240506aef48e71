package org.meshc.runtime.data.table;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.io.InputFile;

/**
 * A file split into rows of cells, each row with its line number. Nothing is interpreted yet: rows may differ in width,
 * and titles and headers are rows like any other. Cells are trimmed, and blank rows are left out.
 */
public final class Sheet {
    /** The layout of a file is found from this many rows at its top. */
    static final int SAMPLE_ROWS = 400;

    private static final int MAX_CHARACTERS = 1_000_000_000;
    private static final int MAX_CELLS = 500_000_000;
    private static final int FIRST_CAPACITY = 256;

    final Path file;

    /** Null for a binary file, whose numbers are added with a decimal point. */
    final @Nullable Separator separator;

    private final BitSet linesOfEmptyCells = new BitSet();

    // One buffer for all the text takes a sixth of the memory that a string for each cell would.
    private final StringBuilder text = new StringBuilder();
    private int[] cellStarts = new int[FIRST_CAPACITY];
    private int[] firstCells = new int[FIRST_CAPACITY];
    private int[] lines = new int[FIRST_CAPACITY];
    private int rows;

    /** The file's line of each column, if this sheet is transposed. */
    private int @Nullable [] columnLines;

    Sheet(Path file, @Nullable Separator separator) {
        this.file = file;
        this.separator = separator;
    }

    public static boolean isWorkbook(Path file) {
        return InputFile.hasEnding(file, List.of(".xlsx", ".xlsm"));
    }

    /** Reads text, a workbook, or the arrays of NumPy or MATLAB. It stops a sample's length after the rows asked for. */
    public static Sheet read(Path file, Table.Options options) {
        int maxRows = (int) Math.min(Integer.MAX_VALUE, (long) options.rows() + SAMPLE_ROWS);
        if (InputFile.hasEnding(file, List.of(".xls", ".xlsb", ".ods", ".numbers"))) {
            throw InputException.badData(
                    file, "this kind of workbook is not supported; save it as .xlsx or CSV (UTF-8)");
        }
        if (options.sheet().isPresent() && !isWorkbook(file)) {
            throw InputException.badData(file, "only a workbook (.xlsx) has sheets; leave out `sheet =`");
        }
        try {
            if (InputFile.hasEnding(file, List.of(".npy", ".mat"))) {
                return ArraySheet.read(file, maxRows);
            }
            return isWorkbook(file)
                    ? Workbook.read(file, options.sheet(), maxRows)
                    : Separator.read(file, options, maxRows);
        } catch (IOException failure) {
            throw InputException.unreadable(file, failure);
        }
    }

    /** Appends a row, unless all its cells are empty. */
    void add(int line, List<String> cells) {
        int cell = firstCells[rows];
        if (text.length() > MAX_CHARACTERS || cell > MAX_CELLS) {
            throw InputException.badData(file, "this table is over 1 GB of text; use `rows =` to read the first rows");
        }
        if (cell + cells.size() >= cellStarts.length) {
            cellStarts = Arrays.copyOf(cellStarts, 2 * (cell + cells.size()));
        }
        if (rows + 1 == lines.length) {
            lines = Arrays.copyOf(lines, 2 * lines.length);
            firstCells = Arrays.copyOf(firstCells, lines.length);
        }
        int start = text.length();
        for (String content : cells) {
            // Spreadsheets pad with no-break spaces, and fixed-width exports with NULs.
            text.append(content.replace('\u00a0', ' ').trim());
            cellStarts[++cell] = text.length();
        }
        if (text.length() > start) {
            lines[rows] = line;
            firstCells[++rows] = cell;
        } else if (cells.size() > 1) {
            linesOfEmptyCells.set(line);
        }
    }

    /** The same rows, cut and padded to the columns in use. */
    Sheet rectangular() {
        int first = IntStream.range(0, rows).map(this::indent).min().orElse(0);
        int end = IntStream.range(0, rows).map(this::width).max().orElse(0);
        Sheet padded = new Sheet(file, separator);
        IntStream.range(0, rows).forEach(row -> padded.add(line(row), cells(row, first, end)));
        return padded;
    }

    /** How many empty cells a row starts with. */
    int indent(int row) {
        return (int) cells(row).stream().takeWhile(String::isEmpty).count();
    }

    /** A sheet whose columns are these rows. */
    Sheet transposed(int[] chosen, int width) {
        Sheet transposed = new Sheet(file, separator);
        transposed.columnLines = Arrays.stream(chosen).map(this::line).toArray();
        IntStream.range(0, width).forEach(column -> transposed.add(column + 1, column(chosen, column)));
        return transposed;
    }

    public int rows() {
        return rows;
    }

    public int width(int row) {
        return firstCells[row + 1] - firstCells[row];
    }

    /** The line on which a row starts, counted from 1. */
    int line(int row) {
        return lines[row];
    }

    /** How many rows of empty cells lie between two rows. In text, a blank line is such a row if the width is 1. */
    int emptyRowsBetween(int above, int below) {
        int left = Math.max(0, line(below) - line(above) - (below - above));
        boolean allCount = left == 0 || separator == null || width(below) == 1;
        return allCount ? left : linesOfEmptyCells.get(line(above), line(below)).cardinality();
    }

    /** A cell's text, which is empty past the end of its row. */
    public String cell(int row, int column) {
        int cell = firstCells[row] + column;
        return column < width(row) ? text.substring(cellStarts[cell], cellStarts[cell + 1]) : "";
    }

    public List<String> cells(int row) {
        return cells(row, 0, width(row));
    }

    private List<String> cells(int row, int from, int to) {
        return IntStream.range(from, to).mapToObj(at -> cell(row, at)).toList();
    }

    /** One cell from each of these rows. */
    public List<String> column(int[] chosen, int column) {
        return Arrays.stream(chosen).mapToObj(row -> cell(row, column)).toList();
    }

    boolean startsLikeComment(int row) {
        return cell(row, 0).startsWith("#") || cell(row, 0).startsWith("%");
    }

    /** Those of the rows at the top that pass a test. */
    int[] sample(IntPredicate test) {
        return IntStream.range(0, Math.min(rows, SAMPLE_ROWS)).filter(test).toArray();
    }

    /** The later half of the sample, less comments. These rows are data whatever stands above the table. */
    IntStream typicalRows() {
        int[] plain = sample(row -> !startsLikeComment(row));
        int[] all = plain.length > 1 ? plain : sample(row -> true);
        return Arrays.stream(all, all.length / 2, all.length);
    }

    /** The commonest width of the typical rows. Of two that are as common, the greater. */
    int usualWidth() {
        NavigableMap<Integer, Integer> counts = new TreeMap<>(Map.of(0, 0));
        typicalRows().forEach(row -> counts.merge(width(row), 1, Integer::sum));
        return Collections.max(counts.descendingMap().entrySet(), Map.Entry.comparingByValue())
                .getKey();
    }

    /** A fault in one cell, or with a column of −1 in a whole row. */
    InputException fault(int row, int column, String message) {
        return columnLines == null
                ? InputException.badData(file, line(row), column + 1, message)
                : InputException.badData(file, columnLines[Math.max(0, column)], line(row), message);
    }
}
