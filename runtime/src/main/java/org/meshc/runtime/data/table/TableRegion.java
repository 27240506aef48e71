package org.meshc.runtime.data.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.meshc.runtime.text.Wording;

/**
 * Finds a table's header and data rows in a sheet. A <em>value</em> is a number or a time, and a value column is one
 * that mostly holds them. The header has words in the value columns, and stands above the first full row of values.
 */
final class TableRegion {
    static final int NO_HEADER = -1;

    /** More odd rows than this at the end of a table are data that were written another way. */
    static final int MAX_FOOTERS = 20;

    private static final String SUMMARY =
            "(grand)?totals?|sum|mean|average|avg|median|(min|max)(imum)?|count|st(d|d?dev)";

    /** Text has another width than the table, or is half empty. Other rows are data with gaps or faults. */
    private enum Kind {
        TEXT,
        WORDS,
        VALUES,
        OTHER
    }

    private final Sheet sheet;
    private final int width;
    private final int sampled;
    private final boolean[] holdsValues;
    private int header = NO_HEADER;
    private int start;

    /** @param headed whether there is a header, where the user has said so */
    TableRegion(Sheet sheet, Optional<Boolean> headed) {
        this.sheet = sheet;
        width = sheet.usualWidth();
        sampled = Math.min(sheet.rows(), Sheet.SAMPLE_ROWS);
        holdsValues = new boolean[width];
        int[] typical = Arrays.stream(sheet.typicalRows())
                .filter(row -> sheet.width(row) == width)
                .toArray();
        for (int column = 0; column < width; column++) {
            int at = column;
            List<String> cells =
                    Arrays.stream(typical).mapToObj(row -> sheet.cell(row, at)).toList();
            holdsValues[at] = count(cells, TableRegion::isValue) >= Math.max(1, count(cells, TableRegion::isWord));
        }
        start = IntStream.range(0, sampled)
                .filter(row -> kind(row) != Kind.TEXT)
                .findFirst()
                .orElse(0);
        if (headed.orElse(true)) {
            findHeader(headed.isPresent());
        }
    }

    /** Of several rows of words, the first with the most different cells. An empty line above a row starts afresh. */
    private void findHeader(boolean certain) {
        for (int row = start; row < sampled && kind(row) != Kind.VALUES; row++) {
            boolean afresh = row == start || sheet.line(row) > sheet.line(row - 1) + 1 || kind(row - 1) != Kind.WORDS;
            if (kind(row) == Kind.WORDS && (header < 0 || variety(row) + (afresh ? 1 : 0) > variety(header))) {
                header = row;
            }
        }
        List<String> above = header < 0 && start > 0 && !isComment(start - 1) ? sheet.cells(start - 1) : List.of();
        if (count(above, TableRegion::isWord) > 2
                && above.size() != width
                && count(above, TableRegion::isValue) == 0
                && sheet.separator() != Separator.SPACES) {
            throw sheet.fault(
                    start - 1,
                    -1,
                    "this looks like a header of " + above.size() + " names, but the rows have " + width
                            + " cells; put quotes around cells that hold the separator, or say `header = false` if it is a title");
        }
        header = header < 0 && (certain || namesColumns(start)) ? start : header;
        start = Math.max(start, header + 1);
        while (header >= 0 && start < sampled - 1 && isUnits(start)) {
            start++;
        }
    }

    private Kind kind(int row) {
        List<String> cells = aligned(row);
        if (cells.size() != width) {
            return 2 * count(cells, Numerals::looksNumeric) > cells.size() ? Kind.OTHER : Kind.TEXT;
        }
        long values = inValueColumns(row, TableRegion::isValue);
        long words = inValueColumns(row, TableRegion::isWord);
        // The first column may have no name.
        boolean halfEmpty =
                count(cells.subList(1, width), String::isEmpty) > 0 && 2 * count(cells, String::isEmpty) >= width;
        if (values > 0 && words == 0) {
            return halfEmpty ? Kind.OTHER : Kind.VALUES;
        }
        return halfEmpty ? Kind.TEXT : words > values ? Kind.WORDS : Kind.OTHER;
    }

    /** A row's cells, moved above their columns if it holds names: NumPy puts # before them, and R leaves out the first. */
    private List<String> aligned(int row) {
        List<String> cells = new ArrayList<>(sheet.cells(row));
        if (cells.size() > width && cells.get(0).equals("#")) {
            cells.remove(0);
        }
        cells.set(0, cells.get(0).replaceFirst("^# ", ""));
        int last = sampled - 1;
        if (cells.size() == width - 1
                && width > 2
                && count(cells, TableRegion::isValue) == 0
                && !Times.isTime(sheet.cell(last, 0))) {
            cells.add(sheet.cell(last, width - 1).isEmpty() ? width - 1 : 0, "");
        }
        return cells.stream().skip(width).allMatch(String::isEmpty)
                ? cells.stream().limit(width).toList()
                : cells;
    }

    private long variety(int row) {
        return 2 * aligned(row).stream().distinct().count() + (sheet.width(row) == width ? 1 : 0);
    }

    /** Names that number the columns, or that stand above categories and are none of them, beside rising numbers at most. */
    private boolean namesColumns(int row) {
        List<String> cells = sheet.cells(row);
        double[] numbers = cells.stream()
                .mapToDouble(cell -> Numerals.parse(cell.replace(',', '.'), '.'))
                .filter(number -> !Double.isNaN(number))
                .toArray();
        boolean rising =
                numbers.length > 2 && IntStream.range(1, numbers.length).allMatch(at -> numbers[at] > numbers[at - 1]);
        // In a few rows that were typed by hand, 1, 2, 3 is more likely data.
        boolean counting = rising
                && (numbers[0] == 0 || (numbers[0] == 1 && sampled > 20))
                && String.join(" ", cells).strip().matches("[\\d ]+")
                && numbers[numbers.length - 1] - numbers[0] == numbers.length - 1;
        boolean named = inValueColumns(row, TableRegion::isWord) > 0
                || anyTextColumn(row, column -> 2 * below(row, column).size() < sampled - row);
        return counting
                || (named
                        && !recurs(row)
                        && Set.copyOf(cells).size() == width
                        && (rising || inValueColumns(row, TableRegion::isValue) == 0));
    }

    private boolean isUnits(int row) {
        return inValueColumns(row, TableRegion::isValue) == 0
                && (inValueColumns(row, TableRegion::isWord) > 0
                        || (width > 1 && inValueColumns(row, cell -> cell.matches("[-–—]+")) > 0 && !recurs(row)));
    }

    /** Whether one of a row's texts stands again further down its column, as a category does. */
    private boolean recurs(int row) {
        return anyTextColumn(row, column -> below(row, column).contains(sheet.cell(row, column)));
    }

    /** A line of text with no value, or a row that starts with a word such as Total which is not one of the categories. */
    private boolean isFooter(int row) {
        List<String> cells = sheet.cells(row);
        String first =
                cells.stream().filter(cell -> !cell.isEmpty()).findFirst().orElseThrow();
        int column = cells.indexOf(first);
        return (kind(row) == Kind.TEXT
                        && count(cells, TableRegion::isValue) == 0
                        && (cells.size() != width || inValueColumns(row, TableRegion::isWord) > 0))
                || (Table.key(first).matches(SUMMARY)
                        && IntStream.range(start, row)
                                .noneMatch(other -> sheet.cell(other, column).equals(first)));
    }

    /** A spreadsheet's errors, such as #REF!, have no space. */
    private boolean isComment(int row) {
        return (sheet.width(row) != width || (width == 1 && sheet.cell(row, 0).contains(" ")))
                && sheet.startsLikeComment(row);
    }

    int width() {
        return width;
    }

    int header() {
        return header;
    }

    /** The names of the columns, and then each row of units. Without a header there is nothing. */
    List<List<String>> headings() {
        return IntStream.range(header < 0 ? start : header, start)
                .mapToObj(this::aligned)
                .toList();
    }

    /** The sheet's rows that hold data, up to this many. Notes the lines that are neither these nor the header. */
    int[] dataRows(int maxRows, List<String> notes) {
        int end = sheet.rows();
        while (end - 1 > Math.max(start, sheet.rows() - MAX_FOOTERS - 1) && isFooter(end - 1)) {
            end--;
        }
        int[] rows = new int[Math.min(sheet.rows(), maxRows)];
        int count = 0;
        List<String> skipped = new ArrayList<>();
        for (int row = 0; row < sheet.rows() && count < rows.length; row++) {
            int found = sheet.width(row);
            if (row < start || row >= end || isComment(row)) {
                if (row != header) {
                    skipped.add(String.valueOf(sheet.line(row)));
                }
            } else if (found == width || (found > width && aligned(row).size() == width)) {
                rows[count++] = row;
            } else {
                throw sheet.fault(
                        row,
                        Math.min(found, width),
                        "this row has " + Wording.count(found, "cell") + ", but the others have " + width
                                + (found < width
                                        ? "; write NA for a missing value, or remove the row"
                                        : "; put quotes around a cell that holds the separator"));
            }
        }
        if (!skipped.isEmpty()) {
            notes.add("left out " + Wording.plural(skipped.size(), "line") + " " + Wording.listed(skipped)
                    + ": neither header nor data");
        }
        return Arrays.copyOf(rows, count);
    }

    private boolean anyTextColumn(int row, IntPredicate test) {
        return IntStream.range(0, width)
                .filter(at -> !holdsValues[at] && !sheet.cell(row, at).isEmpty())
                .anyMatch(test);
    }

    private List<String> below(int row, int column) {
        return IntStream.range(row + 1, sampled)
                .mapToObj(other -> sheet.cell(other, column))
                .distinct()
                .toList();
    }

    private long inValueColumns(int row, Predicate<String> test) {
        List<String> cells = aligned(row);
        return IntStream.range(0, Math.min(width, cells.size()))
                .filter(at -> holdsValues[at] && test.test(cells.get(at)))
                .count();
    }

    private static long count(List<String> cells, Predicate<String> test) {
        return cells.stream().filter(test).count();
    }

    private static boolean isValue(String cell) {
        return Numerals.looksNumeric(cell) || Times.isTime(cell);
    }

    private static boolean isWord(String cell) {
        return !Numerals.isMissingNumber(cell) && !isValue(cell);
    }
}
