package org.meshc.runtime.data.table;

import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.runtime.cache.Lazy;
import org.meshc.runtime.data.Labels;
import org.meshc.runtime.data.Spellings;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.task.Parallel;
import org.meshc.runtime.text.Wording;

/** One column of a table, read as text, numbers or categories. Safe to use from any thread. */
public final class Column {

    private static final int SAMPLE_ROWS = 2000;
    private static final int ROWS_A_TASK = 1 << 14;

    /** The squares of larger numbers overflow in a fit. */
    private static final double MAX_MAGNITUDE = 1e150;

    final Table table;

    /** Its name in the form in which names are compared. */
    final String key;

    private final int index;
    private final List<String> headings;
    private final Lazy<Boolean> numeric = new Lazy<>(() -> holdsMostly(Numerals::looksNumeric));
    private final Lazy<double[]> numbers = new Lazy<>(this::parsed);
    private final Lazy<Labels> written = new Lazy<>(() -> Labels.ofNames(rows(), row -> category(text(row))));
    private final Lazy<Labels> merged = new Lazy<>(() -> new Spellings(written()).merged());

    /** The decimal marks that its first numbers use beyond doubt. */
    private final Lazy<String> marks = new Lazy<>(() -> (proves('.') ? "." : "") + (proves(',') ? "," : ""));

    /** @param headings its cells in the header and in any rows of units */
    Column(Table table, int index, List<String> headings) {
        this.table = table;
        this.index = index;
        this.headings = headings;
        key = Table.key(name());
    }

    /** The position in the table, counted from 0. */
    public int index() {
        return index;
    }

    /** The name in the header, or an empty string. */
    public String name() {
        return headings.isEmpty() ? "" : headings.get(0);
    }

    /** The name, followed by the units below it. */
    public String heading() {
        return String.join(" ", headings);
    }

    /** What messages call it: its name, or else an ordinal, which leaves no doubt where counting starts. */
    public String title() {
        int position = index + 1;
        int last = position / 10 % 10 == 1 ? 0 : position % 10;
        String ordinal = position + (last == 1 ? "st" : last == 2 ? "nd" : last == 3 ? "rd" : "th");
        return name().isEmpty() ? ordinal + " column" : name();
    }

    /** The title within a sentence. */
    public String mention() {
        return name().isEmpty() ? "the " + title() : "column `" + name() + "`";
    }

    public int rows() {
        return table.rows();
    }

    public String text(int row) {
        return table.cell(row, index);
    }

    Stream<String> texts() {
        return IntStream.range(0, rows()).mapToObj(this::text);
    }

    /** Whether no row has a value. */
    public boolean isEmpty() {
        return texts().allMatch(Numerals::isMissingNumber);
    }

    /** Whether it has neither name nor values, as when a separator ends each row. */
    boolean isPadding() {
        return name().isEmpty() && isEmpty();
    }

    /** Whether most values are numbers. Any others are then mistakes, which {@link #numbers} reports. */
    public boolean isNumeric() {
        return numeric.get();
    }

    /** Whether at least half of the cells that are not missing pass a test, as judged on a sample. */
    boolean holdsMostly(Predicate<String> test) {
        int balance = 0;
        for (int row = 0; row < rows(); row += balance == 0 ? 1 : Math.max(1, rows() / SAMPLE_ROWS)) {
            String cell = text(row);
            balance += Numerals.isMissingNumber(cell) ? 0 : test.test(cell) ? 1 : -1;
        }
        return balance >= 0;
    }

    /** Each row's number, with NaN where it is missing. The array is shared: do not change it. */
    public double[] numbers() {
        return numbers.get();
    }

    private double[] parsed() {
        double[] values = new double[rows()];
        Parallel.forEach((values.length + ROWS_A_TASK - 1) / ROWS_A_TASK, task -> {
            for (int row = task * ROWS_A_TASK; row < Math.min(values.length, (task + 1) * ROWS_A_TASK); row++) {
                values[row] = number(row);
            }
        });
        return values;
    }

    /** One row's number, or NaN if it is missing. Anything else is a fault at that cell. */
    public double number(int row) {
        String cell = text(row);
        char likely = cell.lastIndexOf(',') > cell.lastIndexOf('.') ? ',' : '.';
        double value = Numerals.parse(cell, Numerals.isAmbiguous(cell) ? markFor(row, cell) : likely);
        value = Double.isNaN(value) ? Numerals.parse(cell, likely == '.' ? ',' : '.') : value;
        if (Double.isInfinite(value) || (Double.isNaN(value) && !Numerals.isMissingNumber(cell))) {
            String header = row == 0 && !table.hasHeader() ? ", or set `header = true`" : "";
            throw badValue(row, "is not a finite number; correct it, or write NA if it is missing" + header);
        }
        if (Math.abs(value) > MAX_MAGNITUDE) {
            throw badValue(row, "is above 1e150; write NA if it stands for a missing value");
        }
        return value;
    }

    /** A power reading: as {@link #number}, but {@code -inf} is a level below the meter's floor. */
    public double reading(int row) {
        return Numerals.isMinusInfinity(text(row)) ? Double.NEGATIVE_INFINITY : number(row);
    }

    /** The same as {@link #number}, but NaN for any text. */
    double numberIfAny(int row) {
        return Numerals.looksNumeric(text(row)) ? number(row) : Double.NaN;
    }

    /** Whether it holds numbers that only rise or only fall. */
    boolean isMonotonic() {
        DoubleStream all = IntStream.range(0, isNumeric() ? rows() : 0).mapToDouble(this::numberIfAny);
        double[] values = all.filter(Double::isFinite).toArray();
        IntToDoubleFunction step = at -> Math.signum(values[at] - values[at - 1]);
        return Math.abs(IntStream.range(1, values.length).mapToDouble(step).sum()) == values.length - 1;
    }

    /** One row's real and imaginary parts, from a cell such as {@code 0.5} or {@code 1-2j}. It must not be missing. */
    public double[] complex(int row) {
        if (Numerals.isMissingNumber(text(row))) {
            throw fault(row, "a number is missing in " + mention());
        }
        double[] parts = Numerals.complex(text(row)).orElseGet(() -> new double[] {numberIfAny(row), 0});
        if (!Double.isFinite(parts[0]) || !Double.isFinite(parts[1])) {
            throw badValue(row, "is not a finite number");
        }
        return parts;
    }

    /** Settles a cell such as {@code 1,234} by the user's option, or the rest of its column, or the rest of the table. */
    private char markFor(int row, String cell) {
        Optional<Character> given = table.options.decimalMark();
        String known = given.map(String::valueOf).orElse(marks.get());
        if (known.isEmpty()) {
            known = table.columns().stream()
                    .map(other -> other.marks.get())
                    .distinct()
                    .collect(Collectors.joining());
        }
        boolean point = cell.contains(".");
        // A workbook's own numbers have a point, but a column with decimal commas was typed as text.
        boolean stored = table.isBinary() && !marks.get().contains(",");
        if (point && (known.contains(".") || known.isEmpty() || stored)) {
            return '.';
        }
        if (known.length() == 1 && (!point || given.isPresent())) {
            return known.charAt(0);
        }
        String fix = "; set `decimal = \",\"` or `decimal = \".\"`, or write the numbers without grouping";
        throw badValue(row, "could be " + cell.replace(',', '.') + " or " + cell.replaceAll("[.,]", "") + fix);
    }

    private boolean proves(char mark) {
        return (mark == ',' || !table.isBinary())
                && texts().limit(SAMPLE_ROWS).anyMatch(cell -> Numerals.proves(cell, mark));
    }

    /** The distinct values as they are spelled, and which one each row holds. */
    public Labels written() {
        return written.get();
    }

    /** The distinct values, each in its commonest spelling. {@link #checkSpellings} says whether that is safe. */
    public Labels categories() {
        return table.options.exactNames().orElse(false) ? written() : merged.get();
    }

    /** The values of new rows, in the spellings that training knew. */
    Labels categoriesLike(List<String> known) {
        return table.options.exactNames().orElse(false) ? written() : written().spelledLike(known);
    }

    /** Notes the stray spellings, and stops at two that are both common, unless the user has said what they mean. */
    void checkSpellings(List<String> notes) {
        Spellings spellings = new Spellings(written());
        if (table.options.exactNames().isEmpty()) {
            String fix = "; set `exact_names = true` if they differ, or `exact_names = false` if they are the same";
            spellings.requireOnlyTypos((row, both) -> fault(row, mention() + " has " + both + fix));
        }
        if (!table.options.exactNames().orElse(false)
                && !spellings.replacements().isEmpty()) {
            notes.add("in " + mention() + ", read " + Wording.listed(spellings.replacements()));
        }
    }

    /** NumPy writes class 1 as 1.000000000000000000e+00, and a German spreadsheet as 1,0. */
    private static String category(String cell) {
        double value =
                cell.contains(".") || cell.contains(",") ? Numerals.parse(cell.replace(',', '.'), '.') : Double.NaN;
        if (Double.isFinite(value) && !Numerals.isAmbiguous(cell.replace('.', '_'))) {
            return Labels.nameOf(value);
        }
        return Numerals.isMissing(cell) ? "" : cell;
    }

    /** A cell as messages quote it. */
    public String quote(int row) {
        return Wording.quoted(text(row));
    }

    public InputException fault(int row, String message) {
        return table.fault(row, index, message);
    }

    /** A fault whose message starts with the cell and the column. */
    InputException badValue(int row, String predicate) {
        return fault(row, quote(row) + " in " + mention() + " " + predicate);
    }
}
