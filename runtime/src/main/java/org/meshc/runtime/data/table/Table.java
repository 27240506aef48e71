package org.meshc.runtime.data.table;

import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.text.Wording;

/** The data of a sheet as rows of one width, with the columns' names where it has a header. */
public final class Table {
    /**
     * What the user has said about a file, where its content leaves doubt.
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
        public static final Options DEFAULT =
                new Options(Integer.MAX_VALUE, Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty());
        public static final Options HEADED =
                new Options(DEFAULT.rows, Optional.of(true), DEFAULT.decimalMark, DEFAULT.sheet, DEFAULT.exactNames);

        public Options withExactNames(Optional<Boolean> exact) {
            return new Options(rows, header, decimalMark, sheet, exact);
        }
    }

    /** Stands in {@link #sheetRows} for a row whose cells are all empty. */
    private static final int EMPTY_ROW = -1;

    private static final Pattern NOT_IN_KEY = Pattern.compile("[^\\p{L}\\p{Nd}]");

    final Options options;

    private final Sheet sheet;
    private final TableRegion region;
    private final int[] sheetRows;
    private final List<String> notes;
    private final List<Column> columns = new ArrayList<>();

    private Table(Sheet sheet, Options options, TableRegion region, int[] sheetRows, List<String> notes) {
        this.sheet = sheet;
        this.options = options;
        this.region = region;
        this.sheetRows = sheetRows;
        this.notes = List.copyOf(notes);
        region.headings().forEach(headings -> columns.add(new Column(this, columns.size(), headings)));
    }

    public static Table read(Path file) {
        return read(file, Options.DEFAULT);
    }

    public static Table read(Path file, Options options) {
        return of(Sheet.read(file, options), options, options.header(), new ArrayList<>());
    }

    private static Table of(Sheet sheet, Options options, Optional<Boolean> headed, List<String> notes) {
        TableRegion region = new TableRegion(sheet, headed);
        return new Table(sheet, options, region, region.dataRows(options.rows(), notes), notes);
    }

    /** The table whose columns are these rows and the header, each named by its first cell. */
    public Table transposed() {
        IntStream header = hasHeader() ? IntStream.of(region.header()) : IntStream.empty();
        int[] rows = IntStream.concat(header, IntStream.of(sheetRows)).toArray();
        return of(sheet.transposed(rows, columns.size()), options, Optional.of(true), new ArrayList<>(notes));
    }

    /** These rows in this order, with other notes. */
    Table select(int[] rows, List<String> newNotes) {
        int[] chosen = IntStream.of(rows).map(row -> sheetRows[row]).toArray();
        return new Table(sheet, options, region, chosen, newNotes);
    }

    /** With the empty rows between the data put back, apart from those that follow every row of a double-spaced file. */
    Table withEmptyRows() {
        IntUnaryOperator emptyAbove = row -> sheet.emptyRowsBetween(sheetRows[row - 1], sheetRows[row]);
        int spacing = IntStream.range(1, rows()).map(emptyAbove).min().orElse(0);
        IntStream.Builder rows = IntStream.builder().add(sheetRows[0]);
        for (int row = 1; row < rows(); row++) {
            IntStream.range(0, emptyAbove.applyAsInt(row) / (spacing + 1)).forEach(missing -> rows.add(EMPTY_ROW));
            rows.add(sheetRows[row]);
        }
        return new Table(sheet, options, region, rows.build().toArray(), notes);
    }

    public Path file() {
        return sheet.file;
    }

    public int rows() {
        return sheetRows.length;
    }

    public boolean hasHeader() {
        return region.header() >= 0;
    }

    public List<Column> columns() {
        return Collections.unmodifiableList(columns);
    }

    public List<Column> columns(Predicate<Column> test) {
        return columns.stream().filter(test).toList();
    }

    /** The columns that hold numbers. */
    public List<Column> numericColumns() {
        return columns(column -> column.isNumeric() && !column.isEmpty());
    }

    /** The lines that were left out, as phrases for the user. */
    public List<String> notes() {
        return notes;
    }

    /** The column with this name. Failing an exact match, case, spaces and punctuation do not count. */
    public Optional<Column> find(String name) {
        String key = key(name);
        List<Column> exact = columns(column -> column.name().equals(name));
        List<Column> found = exact.isEmpty() && !key.isEmpty() ? columns(column -> column.key.equals(key)) : exact;
        if (found.size() > 1) {
            String message = "two columns are called `" + name + "`; rename one of them";
            throw sheet.fault(region.header(), found.get(1).index(), message);
        }
        return found.stream().findFirst();
    }

    /** The column with this name, which must exist. */
    public Column column(String name) {
        String noHeader = ", as this table has no header; give a column's index, counted from 0";
        Supplier<String> help = () -> hasHeader() ? "; the columns are " + titles(columns) : noHeader;
        return find(name).orElseThrow(() -> fault("there is no column `" + name + "`" + help.get()));
    }

    /** The columns at these positions. */
    List<Column> columns(int[] positions) {
        return Arrays.stream(positions).mapToObj(columns::get).toList();
    }

    /** The form in which names are compared: {@code Sepal.Length} is {@code sepal length}. */
    static String key(String name) {
        String lower = Normalizer.normalize(name, Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
        return NOT_IN_KEY.matcher(lower).replaceAll("");
    }

    public static String titles(List<Column> columns) {
        return Wording.listed(columns.stream().map(Column::title).toList());
    }

    String cell(int row, int column) {
        return sheetRows[row] == EMPTY_ROW ? "" : sheet.cell(sheetRows[row], column);
    }

    /** Whether the file stores numbers as such, so that their points say nothing about cells that were typed as text. */
    boolean isBinary() {
        return sheet.separator == null;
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
        return InputException.badData(sheet.file, message);
    }
}
