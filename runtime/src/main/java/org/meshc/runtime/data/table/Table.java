package org.meshc.runtime.data.table;

import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.text.Wording;

/** The data of a sheet as rows of one width, with the columns' names where it has a header. */
public final class Table {

    /**
     * What the user has said about a file, where it cannot speak for itself.
     *
     * @param rows how many data rows to read at most
     * @param decimalMark what {@code 1,234} and {@code 1.234} mean, where no other cell tells
     * @param sheet which of a workbook's sheets holds the table
     * @param exactNames whether spellings such as {@code Aa} and {@code aa} name different things
     */
    public record Options(
            int rows,
            Optional<Boolean> header,
            Optional<Character> decimalMark,
            Optional<String> sheet,
            Optional<Boolean> exactNames) {
        public static final Options DEFAULT = firstRows(Integer.MAX_VALUE);
        public static final Options HEADED =
                new Options(Integer.MAX_VALUE, Optional.of(true), Optional.empty(), Optional.empty(), Optional.empty());

        public static Options firstRows(int rows) {
            return new Options(rows, Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty());
        }
    }

    /** Stands in {@link #sheetRows} for a row whose cells are all empty. */
    private static final int EMPTY_ROW = -1;

    private static final Pattern NOT_IN_KEY = Pattern.compile("[^\\p{L}\\p{Nd}]");

    private final Sheet sheet;
    private final Options options;
    private final TableRegion region;
    private final int[] sheetRows;
    private final List<String> notes;
    private final List<Column> columns;

    private Table(Sheet sheet, Options options, TableRegion region, int[] sheetRows, List<String> notes) {
        this.sheet = sheet;
        this.options = options;
        this.region = region;
        this.sheetRows = sheetRows;
        this.notes = List.copyOf(notes);
        List<List<String>> headings = region.headings();
        columns = IntStream.range(0, region.width())
                .mapToObj(index -> new Column(
                        this,
                        index,
                        headings.stream()
                                .map(row -> index < row.size() ? row.get(index) : "")
                                .toList()))
                .toList();
    }

    public static Table read(Path file) {
        return read(file, Options.DEFAULT);
    }

    public static Table read(Path file, Options options) {
        return of(Sheet.read(file, options), options, options.header(), List.of());
    }

    private static Table of(Sheet sheet, Options options, Optional<Boolean> headed, List<String> earlierNotes) {
        if (sheet.rows() == 0) {
            throw Sheet.fault(sheet.file(), "this file is empty");
        }
        TableRegion region = new TableRegion(sheet, headed);
        List<String> notes = new ArrayList<>(earlierNotes);
        int[] rows = region.dataRows(options.rows(), notes);
        if (rows.length == 0) {
            throw Sheet.fault(sheet.file(), "this table has no data rows");
        }
        List<String> names = region.headings().stream().findFirst().orElse(List.of());
        if (headed.isEmpty()
                && 2 * names.stream().filter(Numerals::looksNumeric).count() > names.size()) {
            notes.add("took the numbers on line " + sheet.line(region.header()) + " as the columns' names");
        }
        return new Table(sheet, options, region, rows, notes);
    }

    /** The table whose columns are these rows and the header, each named by its first cell. */
    public Table transposed() {
        int[] rows = IntStream.concat(IntStream.of(region.header()).filter(row -> row >= 0), IntStream.of(sheetRows))
                .toArray();
        return of(sheet.transposed(rows, columns.size()), options, Optional.of(true), notes);
    }

    /** These rows in this order, with more notes. */
    Table select(int[] rows, List<String> more) {
        int[] chosen = IntStream.of(rows)
                .map(row -> row < 0 ? EMPTY_ROW : sheetRows[row])
                .toArray();
        return new Table(
                sheet,
                options,
                region,
                chosen,
                Stream.concat(notes.stream(), more.stream()).toList());
    }

    /** With the empty rows between the data put back, apart from those that follow every row of a double-spaced file. */
    Table withEmptyRows() {
        int[] empty = IntStream.range(1, rows())
                .map(row -> sheet.emptyRowsBetween(sheetRows[row - 1], sheetRows[row]))
                .toArray();
        int spacing = IntStream.of(empty).min().orElse(0);
        IntStream.Builder rows = IntStream.builder().add(0);
        for (int row = 1; row < rows(); row++) {
            IntStream.range(0, empty[row - 1] / (spacing + 1)).forEach(missing -> rows.add(EMPTY_ROW));
            rows.add(row);
        }
        return select(rows.build().toArray(), List.of());
    }

    public Path file() {
        return sheet.file();
    }

    public int rows() {
        return sheetRows.length;
    }

    public boolean hasHeader() {
        return region.header() != TableRegion.NO_HEADER;
    }

    public List<Column> columns() {
        return columns;
    }

    /** The columns that hold numbers. */
    public List<Column> numericColumns() {
        return columns.stream()
                .filter(column -> column.isNumeric() && !column.isEmpty())
                .toList();
    }

    /** This table's column in the place of one from another selection of the same rows. */
    Column same(Column other) {
        return columns.get(other.index());
    }

    /** The lines that were left out, as phrases for the user. */
    public List<String> notes() {
        return notes;
    }

    /** The column with this name. Failing an exact match, case, spaces and punctuation do not count. */
    public Optional<Column> find(String name) {
        List<Column> found =
                columns.stream().filter(column -> column.name().equals(name)).toList();
        if (found.isEmpty() && !key(name).isEmpty()) {
            String key = key(name);
            found = columns.stream().filter(column -> column.key().equals(key)).toList();
        }
        if (found.size() > 1) {
            throw sheet.fault(
                    region.header(), found.get(1).index(), "two columns are called `" + name + "`; rename one of them");
        }
        return found.stream().findFirst();
    }

    /** The column with this name, which must exist. */
    public Column column(String name) {
        return find(name)
                .orElseThrow(() -> fault("there is no column `" + name + "`"
                        + (hasHeader()
                                ? "; the columns are " + titles(columns)
                                : ", as this table has no header; give a column's index, counted from 0")));
    }

    /** The form in which names are compared: {@code Sepal.Length} is {@code sepal length}. */
    static String key(String name) {
        return NOT_IN_KEY
                .matcher(Normalizer.normalize(name, Normalizer.Form.NFC).toLowerCase(Locale.ROOT))
                .replaceAll("");
    }

    public static String titles(List<Column> columns) {
        return Wording.listed(columns.stream().map(Column::title).toList());
    }

    String cell(int row, int column) {
        return sheetRows[row] == EMPTY_ROW ? "" : sheet.cell(sheetRows[row], column);
    }

    boolean storesNumbers() {
        return sheet.separator() == null;
    }

    Options options() {
        return options;
    }

    /** The line on which a data row starts, counted from 1. */
    public int line(int row) {
        return sheet.line(sheetRows[row]);
    }

    /** A fault in one cell of a data row. */
    InputException fault(int row, int column, String message) {
        return sheet.fault(sheetRows[row], column, message);
    }

    /** A fault in the table as a whole. */
    public InputException fault(String message) {
        return Sheet.fault(file(), message);
    }
}
