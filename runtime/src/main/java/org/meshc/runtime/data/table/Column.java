package org.meshc.runtime.data.table;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.meshc.runtime.data.Labels;
import org.meshc.runtime.data.Spellings;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.text.Wording;

/** One column of a table, read as text, numbers or categories. Safe to use from any thread. */
public final class Column {
    private static final int LONGEST_QUOTE = 40;
    private static final int ROWS_JUDGED = 2000;

    /** The squares of larger numbers overflow in a fit. */
    private static final double LARGEST = 1e150;

    private final Table table;
    private final int index;
    private final String name;
    private final String heading;
    private final String key;
    private @Nullable Boolean numeric;
    private double @Nullable [] numbers;
    private @Nullable Spellings spellings;
    private @Nullable Labels categories;
    private @Nullable Set<Character> provenMarks;

    /** @param headings its cells in the header and in any rows of units */
    Column(Table table, int index, List<String> headings) {
        this.table = table;
        this.index = index;
        this.name = headings.isEmpty() ? "" : headings.get(0);
        this.heading = String.join(" ", headings);
        this.key = Table.key(name);
    }

    /** The position in the table, counted from 0. */
    public int index() {
        return index;
    }

    /** The name in the header, or an empty string. */
    public String name() {
        return name;
    }

    /** The name, followed by the units below it. */
    public String heading() {
        return heading;
    }

    String key() {
        return key;
    }

    /** What messages call it: its name, or else its position in words that leave no doubt where counting starts. */
    public String title() {
        if (!name.isEmpty()) {
            return name;
        }
        int position = index + 1;
        int last = position / 10 % 10 == 1 ? 0 : position % 10;
        return position + (last == 1 ? "st" : last == 2 ? "nd" : last == 3 ? "rd" : "th") + " column";
    }

    /** The title within a sentence. */
    public String mention() {
        return name.isEmpty() ? "the " + title() : "column `" + name + "`";
    }

    public int rows() {
        return table.rows();
    }

    public String text(int row) {
        return table.cell(row, index);
    }

    /** Whether no row has a value. */
    public boolean isEmpty() {
        for (int row = 0; row < rows(); row++) {
            if (!Numerals.isMissingNumber(text(row))) {
                return false;
            }
        }
        return true;
    }

    /** Whether it has neither name nor values, as when a separator ends each row. */
    boolean isPadding() {
        return name.isEmpty() && isEmpty();
    }

    /** Whether most values are numbers. Any others are then mistakes, which {@link #numbers} reports. */
    public synchronized boolean isNumeric() {
        if (numeric == null) {
            numeric = holdsMostly(Numerals::looksNumeric);
        }
        return numeric;
    }

    /** Whether at least half of the cells that are not missing pass a test, as judged on a sample. */
    boolean holdsMostly(Predicate<String> test) {
        int balance = 0;
        int stride = Math.max(1, rows() / ROWS_JUDGED);
        for (int row = 0; row < rows(); row += balance == 0 ? 1 : stride) {
            String cell = text(row);
            if (!Numerals.isMissingNumber(cell)) {
                balance += test.test(cell) ? 1 : -1;
            }
        }
        return balance >= 0;
    }

    /** Each row's number, with NaN where it is missing. The array is shared: do not change it. */
    public synchronized double[] numbers() {
        if (numbers == null) {
            double[] parsed = new double[rows()];
            for (int row = 0; row < parsed.length; row++) {
                parsed[row] = number(row);
            }
            numbers = parsed;
        }
        return numbers;
    }

    /** One row's number, or NaN if it is missing. Anything else is a fault at that cell. */
    public double number(int row) {
        String cell = text(row);
        char likely = cell.lastIndexOf(',') > cell.lastIndexOf('.') ? ',' : '.';
        double value = Numerals.parse(cell, Numerals.isAmbiguous(cell) ? markFor(row, cell) : likely);
        if (Double.isNaN(value)) {
            value = Numerals.parse(cell, likely == '.' ? ',' : '.');
        }
        if (Double.isInfinite(value) || (Double.isNaN(value) && !Numerals.isMissingNumber(cell))) {
            throw fault(
                    row,
                    quote(row) + " in " + mention() + " is not a finite number; correct it, or write NA if it is"
                            + (row == 0 && !table.hasHeader() ? " missing, or say `header = true`" : " missing"));
        }
        if (Math.abs(value) > LARGEST) {
            throw fault(
                    row,
                    quote(row) + " in " + mention() + " is above 1e150; write NA if it stands for a missing value");
        }
        return value;
    }

    /** A power reading: as {@link #number}, but {@code -inf} is a level below the meter's floor. */
    public double reading(int row) {
        return Numerals.isMinusInfinity(text(row)) ? Double.NEGATIVE_INFINITY : number(row);
    }

    /** Whether it holds numbers that only rise or only fall. */
    boolean isMonotonic() {
        double[] values = IntStream.range(0, isNumeric() ? rows() : 0)
                .filter(row -> Numerals.looksNumeric(text(row)))
                .mapToDouble(this::number)
                .toArray();
        return values.length > 0
                && (IntStream.range(1, values.length).allMatch(row -> values[row] > values[row - 1])
                        || IntStream.range(1, values.length).allMatch(row -> values[row] < values[row - 1]));
    }

    /** One row's real and imaginary parts, from a cell such as {@code 0.5} or {@code 1-2j}. It must not be missing. */
    public double[] complex(int row) {
        double[] parts = Numerals.complex(text(row)).orElseGet(() ->
                new double[] {Numerals.looksNumeric(text(row)) ? number(row) : Double.NaN, 0});
        if (!Double.isFinite(parts[0]) || !Double.isFinite(parts[1])) {
            throw fault(
                    row,
                    Numerals.isMissingNumber(text(row))
                            ? "a number is missing in " + mention()
                            : quote(row) + " in " + mention() + " is not a finite number");
        }
        return parts;
    }

    /** Settles a cell such as {@code 1,234} by the user's word, or the rest of its column, or the rest of the table. */
    private char markFor(int row, String cell) {
        Set<Character> marks = table.options().decimalMark().map(Set::of).orElseGet(this::provenMarks);
        if (marks.isEmpty()) {
            marks = new HashSet<>();
            for (Column other : table.columns()) {
                marks.addAll(other.provenMarks());
            }
        }
        boolean point = cell.contains(".");
        // A workbook's own numbers have a point, but a column with decimal commas was typed as text.
        boolean stored = table.storesNumbers() && !provenMarks().contains(',');
        if (point && (marks.contains('.') || marks.isEmpty() || stored)) {
            return '.';
        }
        if (marks.size() == 1 && (!point || table.options().decimalMark().isPresent())) {
            return marks.iterator().next();
        }
        throw fault(
                row,
                quote(row) + " in " + mention() + " could be " + cell.replace(',', '.') + " or "
                        + cell.replace(",", "").replace(".", "")
                        + "; say `decimal = \",\"` or `decimal = \".\"`, or write the numbers without grouping");
    }

    /** The decimal marks that this column's first numbers use beyond doubt. Threads may race to the same answer. */
    private Set<Character> provenMarks() {
        Set<Character> marks = provenMarks;
        if (marks == null) {
            marks = new HashSet<>();
            for (int row = 0; row < Math.min(rows(), ROWS_JUDGED); row++) {
                marks.add(Numerals.provenMark(text(row)));
            }
            marks.remove(Numerals.UNKNOWN_MARK);
            if (table.storesNumbers()) {
                marks.remove('.');
            }
            marks = Set.copyOf(marks);
            provenMarks = marks;
        }
        return marks;
    }

    /** The distinct values as they are spelled, and which one each row holds. */
    public Labels written() {
        return spellings().written();
    }

    /** The distinct values, each in its commonest spelling. {@link #checkSpellings} says whether that is safe. */
    public synchronized Labels categories() {
        if (categories == null) {
            categories = hasExactNames() ? written() : spellings().merged();
        }
        return categories;
    }

    /** The values of new rows, in the spellings that training knew. */
    Labels categoriesLike(List<String> known) {
        return hasExactNames() ? written() : written().spelledLike(known);
    }

    /** Notes the stray spellings, and stops at two that are both common, unless the user has said what they mean. */
    void checkSpellings(List<String> notes) {
        if (hasExactNames()) {
            return;
        }
        List<String> names = written().classes();
        List<String> read = new ArrayList<>();
        for (Spellings.Pair pair : spellings().variants()) {
            if (table.options().exactNames().isEmpty() && !spellings().isStray(pair)) {
                int row = firstRowOf(pair.other());
                int[] counts = written().counts();
                throw fault(
                        row,
                        mention() + " has " + quote(firstRowOf(pair.usual())) + " in "
                                + Wording.count(counts[pair.usual()], "row") + " and " + quote(row) + " in "
                                + counts[pair.other()]
                                + "; say `exact_names = true` if they differ, or `exact_names = false` if they are the same");
            }
            read.add(quoted(names.get(pair.other())) + " as " + quoted(names.get(pair.usual())));
        }
        if (!read.isEmpty()) {
            notes.add("in " + mention() + ", read " + Wording.listed(read));
        }
    }

    private int firstRowOf(int spelling) {
        double[] values = written().values();
        return IntStream.range(0, rows())
                .filter(row -> values[row] == spelling)
                .findFirst()
                .orElseThrow();
    }

    private boolean hasExactNames() {
        return table.options().exactNames().orElse(false);
    }

    private synchronized Spellings spellings() {
        if (spellings == null) {
            spellings = new Spellings(
                    Labels.ofNames(rows(), row -> Numerals.isMissing(text(row)) ? "" : category(text(row))));
        }
        return spellings;
    }

    /** NumPy writes class 1 as 1.000000000000000000e+00, and a German spreadsheet as 1,0. */
    private static String category(String cell) {
        if (cell.indexOf('.') >= 0 || cell.indexOf(',') >= 0) {
            double value = Numerals.parse(cell.replace(',', '.'), '.');
            if (Double.isFinite(value) && !Numerals.isAmbiguous(cell.replace('.', '_'))) {
                return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
            }
        }
        return cell;
    }

    /** A cell as messages quote it. */
    public String quote(int row) {
        return quoted(text(row));
    }

    private static String quoted(String text) {
        String cell = text.replaceAll("\\p{Cntrl}", " ");
        return "`" + (cell.length() > LONGEST_QUOTE ? cell.substring(0, LONGEST_QUOTE) + "…" : cell) + "`";
    }

    int line(int row) {
        return table.line(row);
    }

    public InputException fault(int row, String message) {
        return table.fault(row, index, message);
    }
}
