package org.meshc.runtime.data.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.text.Wording;

/**
 * Finds a table's header and data rows in a sheet. A <em>value</em> is a number or a time, and a value column is one
 * that mostly holds them. The header has words in the value columns, and stands above the first full row of values.
 */
final class TableRegion {
    /** More odd rows than this at the end of a table are data that were written another way. */
    static final int MAX_FOOTERS = 20;

    private static final String SUMMARY =
            "(grand)?totals?|sum|mean|average|avg|median|(min|max)(imum)?|count|st(d|d?dev)";

    private static final Predicate<String> NUMBER = Numerals::looksNumeric;
    private static final Predicate<String> VALUE = NUMBER.or(TimeParser::isTime);
    private static final Predicate<String> WORD = Predicate.not(VALUE.or(Numerals::isMissingNumber));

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
    private final BitSet valueColumns = new BitSet();
    private final boolean guessed;
    private int header = -1;
    private int start;

    /** @param headed whether there is a header, where the user has said so */
    TableRegion(Sheet sheet, Optional<Boolean> headed) {
        if (sheet.rows() == 0) {
            throw InputException.badData(sheet.file, "this file is empty");
        }
        this.sheet = sheet;
        width = sheet.usualWidth();
        sampled = Math.min(sheet.rows(), Sheet.SAMPLE_ROWS);
        guessed = headed.isEmpty();
        int[] typical =
                sheet.typicalRows().filter(row -> sheet.width(row) == width).toArray();
        for (int column = 0; column < width; column++) {
            List<String> cells = sheet.column(typical, column);
            valueColumns.set(column, count(cells, VALUE) >= Math.max(1, count(cells, WORD)));
        }
        IntStream tabular = IntStream.range(0, sampled).filter(row -> kind(row) != Kind.TEXT);
        start = tabular.findFirst().orElse(0);
        if (headed.orElse(true)) {
            findHeader();
        }
    }

    /** Of several rows of words, takes the first with the most different cells. An empty line above a row starts afresh. */
    private void findHeader() {
        for (int row = start; row < sampled && kind(row) != Kind.VALUES; row++) {
            boolean afresh = row == start || sheet.line(row) > sheet.line(row - 1) + 1 || kind(row - 1) != Kind.WORDS;
            if (kind(row) == Kind.WORDS && (header < 0 || variety(row) + (afresh ? 1 : 0) > variety(header))) {
                header = row;
            }
        }
        List<String> above = header < 0 && start > 0 && !isComment(start - 1) ? sheet.cells(start - 1) : List.of();
        boolean names = count(above, WORD) > 2 && count(above, VALUE) == 0;
        if (names && above.size() != width && sheet.separator != Separator.SPACES) {
            String message = "this looks like a header of " + above.size() + " names, but the rows have " + width
                    + " cells; put quotes around cells that hold the separator, or set `header = false` if it is a title";
            throw sheet.fault(start - 1, -1, message);
        }
        header = header < 0 && (!guessed || namesColumns(start)) ? start : header;
        start = Math.max(start, header + 1);
        while (header >= 0 && start < sampled - 1 && isUnits(start)) {
            start++;
        }
    }

    private Kind kind(int row) {
        List<String> cells = aligned(row);
        if (cells.size() != width) {
            return isMostlyNumbers(cells) ? Kind.OTHER : Kind.TEXT;
        }
        long values = inValueColumns(row, VALUE);
        long words = inValueColumns(row, WORD);
        // The first column may have no name.
        boolean halfEmpty = cells.lastIndexOf("") > 0 && 2 * count(cells, String::isEmpty) >= width;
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
        boolean oneShort = cells.size() == width - 1 && width > 2;
        if (oneShort && count(cells, VALUE) == 0 && !TimeParser.isTime(sheet.cell(sampled - 1, 0))) {
            cells.add(sheet.cell(sampled - 1, width - 1).isEmpty() ? width - 1 : 0, "");
        }
        boolean padded = cells.size() > width && cells.stream().skip(width).allMatch(String::isEmpty);
        return padded ? cells.subList(0, width) : cells;
    }

    private long variety(int row) {
        return 2L * Set.copyOf(aligned(row)).size() + (sheet.width(row) == width ? 1 : 0);
    }

    /** Names that number the columns, or that stand above categories and are none of them, beside rising numbers at most. */
    private boolean namesColumns(int row) {
        List<String> cells = sheet.cells(row);
        DoubleStream parsed = cells.stream().mapToDouble(cell -> Numerals.parse(cell.replace(',', '.'), '.'));
        double[] numbers = parsed.filter(number -> !Double.isNaN(number)).toArray();
        int last = numbers.length - 1;
        boolean rising = last > 1 && IntStream.range(0, last).allMatch(at -> numbers[at] < numbers[at + 1]);
        boolean counting = rising && numbers[last] - numbers[0] == last;
        // In a few rows that were typed by hand, 1, 2, 3 is more likely data.
        if (counting && String.join(" ", cells).matches("[\\d ]+") && numbers[0] <= (sampled > 20 ? 1 : 0)) {
            return true;
        }
        boolean categories = anyText(row, (text, below) -> 2 * below.size() < sampled - row);
        boolean named = (categories || inValueColumns(row, WORD) > 0) && !recurs(row);
        return named && Set.copyOf(cells).size() == width && (rising || inValueColumns(row, VALUE) == 0);
    }

    private boolean isUnits(int row) {
        boolean dashes = width > 1 && inValueColumns(row, cell -> cell.matches("[-–—]+")) > 0 && !recurs(row);
        return inValueColumns(row, VALUE) == 0 && (dashes || inValueColumns(row, WORD) > 0);
    }

    /** Whether one of a row's texts appears again further down its column, as a category does. */
    private boolean recurs(int row) {
        return anyText(row, (text, below) -> below.contains(text));
    }

    /** A line of text with no value, or a row that starts with a word such as Total which is not one of the categories. */
    private boolean isFooter(int row) {
        List<String> cells = sheet.cells(row);
        int first = sheet.indent(row);
        boolean text = kind(row) == Kind.TEXT && count(cells, VALUE) == 0;
        Stream<String> above = IntStream.range(start, row).mapToObj(other -> sheet.cell(other, first));
        return (text && (cells.size() != width || inValueColumns(row, WORD) > 0))
                || (Table.key(cells.get(first)).matches(SUMMARY) && above.noneMatch(cells.get(first)::equals));
    }

    /** A spreadsheet's errors, such as #REF!, have no space. */
    private boolean isComment(int row) {
        boolean sentence = width == 1 && sheet.cell(row, 0).contains(" ");
        return (sentence || sheet.width(row) != width) && sheet.startsLikeComment(row);
    }

    /** The sheet's row that names the columns, or −1. */
    int header() {
        return header;
    }

    /** For each column, its name and then its cell in each row of units. Without a header these lists are empty. */
    List<List<String>> headings() {
        List<List<String>> columns =
                Stream.<List<String>>generate(ArrayList::new).limit(width).toList();
        for (int row = header; header >= 0 && row < start; row++) {
            Iterator<String> cells = aligned(row).iterator();
            columns.forEach(column -> column.add(cells.hasNext() ? cells.next() : ""));
        }
        return columns;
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
            if (row >= start && row < end && !isComment(row)) {
                requireWidth(row);
                rows[count++] = row;
            } else if (row != header) {
                skipped.add(String.valueOf(sheet.line(row)));
            }
        }
        if (count == 0) {
            throw InputException.badData(sheet.file, "this table has no data rows");
        }
        if (!skipped.isEmpty()) {
            String lines = Wording.plural(skipped.size(), "line") + " " + Wording.listed(skipped);
            notes.add("left out " + lines + ": neither header nor data");
        }
        if (guessed && header >= 0 && isMostlyNumbers(aligned(header))) {
            notes.add("took the numbers on line " + sheet.line(header) + " as the columns' names");
        }
        return Arrays.copyOf(rows, count);
    }

    private void requireWidth(int row) {
        int found = sheet.width(row);
        if (found < width || (found > width && aligned(row).size() != width)) {
            String fix = found < width
                    ? "write NA for a missing value, or remove the row"
                    : "put quotes around a cell that holds the separator";
            String message = "this row has " + Wording.count(found, "cell") + ", but the others have " + width;
            throw sheet.fault(row, Math.min(found, width), message + "; " + fix);
        }
    }

    /** Tests each of a row's texts outside the value columns, with the distinct cells below it in the sample. */
    private boolean anyText(int row, BiPredicate<String, Set<String>> test) {
        int[] below = sheet.sample(other -> other > row);
        return IntStream.range(0, width)
                .filter(at -> !valueColumns.get(at) && !sheet.cell(row, at).isEmpty())
                .anyMatch(at -> test.test(sheet.cell(row, at), Set.copyOf(sheet.column(below, at))));
    }

    private long inValueColumns(int row, Predicate<String> test) {
        List<String> cells = aligned(row);
        return valueColumns.stream()
                .filter(at -> at < cells.size() && test.test(cells.get(at)))
                .count();
    }

    private static boolean isMostlyNumbers(List<String> cells) {
        return 2 * count(cells, NUMBER) > cells.size();
    }

    private static long count(List<String> cells, Predicate<String> test) {
        return cells.stream().filter(test).count();
    }
}
