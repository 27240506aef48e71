package org.meshc.runtime.data;

import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.meshc.runtime.io.CsvWriter;
import org.meshc.runtime.math.Vectors;

/**
 * The right answer for each row.
 *
 * @param classes the names of the classes, or none where the answers are numbers
 * @param values for each row the index of its class, or its numbers side by side; NaN where the row has no label
 * @param targets the name of each number where a row has several, and otherwise none
 */
public record Labels(List<String> classes, double[] values, List<String> targets) {
    /** Numbers in their own order, then words. Names that are the same number, such as 1 and 1.0, are one class. */
    private static final Comparator<Name> ORDER = Comparator.<Name, Boolean>comparing(
                    name -> name.number().isEmpty())
            .thenComparing(name -> name.number().orElse(BigDecimal.ZERO))
            .thenComparing(name -> name.number().isEmpty() ? name.text() : "");

    private static final int MAX_NUMBER_LENGTH = 400;

    private record Name(String text, Optional<BigDecimal> number) {
        static Name of(String spelling) {
            String text = Normalizer.normalize(spelling, Normalizer.Form.NFC);
            try {
                // Parsing takes quadratic time, and nothing this long is meant as a number.
                return new Name(
                        text, text.length() > MAX_NUMBER_LENGTH ? Optional.empty() : Optional.of(new BigDecimal(text)));
            } catch (NumberFormatException word) {
                return new Name(text, Optional.empty());
            }
        }
    }

    public Labels {
        classes = List.copyOf(classes);
        targets = List.copyOf(targets);
    }

    /** Numbers from columns {@code [target][row]}. A row that lacks any of them has no label. */
    public static Labels ofColumns(List<String> names, List<double[]> columns) {
        int width = columns.size();
        double[] values = new double[columns.get(0).length * width];
        for (int row = 0; row < columns.get(0).length; row++) {
            int at = row;
            boolean whole = columns.stream().noneMatch(column -> Double.isNaN(column[at]));
            for (int target = 0; target < width; target++) {
                values[row * width + target] = whole ? columns.get(target)[row] : Double.NaN;
            }
        }
        return new Labels(List.of(), values, width > 1 ? names : List.of());
    }

    /** How many values a row has. */
    public int width() {
        return Math.max(1, targets.size());
    }

    /** The names of a table's columns for such values: this word, or one name for each of several targets. */
    public List<String> columns(String word) {
        return targets.isEmpty()
                ? List.of(word)
                : targets.stream().map(target -> word + "_" + target).toList();
    }

    /** One of the targets, by itself. */
    public Labels target(int target) {
        return new Labels(classes, column(values, target), List.of());
    }

    /** One target's values, out of any that lie side by side as these do. */
    public double[] column(double[] sideBySide, int target) {
        return IntStream.range(0, sideBySide.length / width())
                .mapToDouble(row -> sideBySide[row * width() + target])
                .toArray();
    }

    /** These rows' values, out of any that lie side by side as these do. */
    public double[] select(double[] sideBySide, int[] rows) {
        int width = width();
        double[] chosen = new double[rows.length * width];
        for (int i = 0; i < rows.length; i++) {
            for (int target = 0; target < width; target++) {
                chosen[i * width + target] = sideBySide[rows[i] * width + target];
            }
        }
        return chosen;
    }

    public static Labels ofNumbers(double[] values) {
        return new Labels(List.of(), values, List.of());
    }

    /** 1 for the rows that pass a test and 0 for the others, as classes or as numbers. */
    static Labels binary(Task task, int rows, IntPredicate test) {
        double[] values = new double[rows];
        Arrays.setAll(values, row -> test.test(row) ? 1 : 0);
        return new Labels(task == Task.CLASSIFY ? List.of("0", "1") : List.of(), values, List.of());
    }

    /** Classes from each row's name. An empty name means that the row has no label. */
    public static Labels ofNames(int rows, IntFunction<String> nameOfRow) {
        Map<String, Integer> spellings = new LinkedHashMap<>();
        double[] values = new double[rows];
        for (int row = 0; row < rows; row++) {
            String spelling = nameOfRow.apply(row);
            values[row] =
                    spelling.isEmpty() ? Double.NaN : spellings.computeIfAbsent(spelling, unseen -> spellings.size());
        }
        List<Name> names = spellings.keySet().stream().map(Name::of).toList();
        List<Name> classes = List.copyOf(names.stream().collect(Collectors.toCollection(() -> new TreeSet<>(ORDER))));
        int[] classOf = names.stream()
                .mapToInt(name -> Collections.binarySearch(classes, name, ORDER))
                .toArray();
        Arrays.setAll(values, row -> Double.isNaN(values[row]) ? Double.NaN : classOf[(int) values[row]]);
        return new Labels(classes.stream().map(Name::text).toList(), values, List.of());
    }

    /** These numbers, each less its origin. */
    public Labels less(double[] origins) {
        double[] changes = values.clone();
        Vectors.addScaled(changes, -1, origins);
        return new Labels(classes, changes, targets);
    }

    public Task task() {
        return classes.isEmpty() ? Task.REGRESS : Task.CLASSIFY;
    }

    public int rows() {
        return values.length / width();
    }

    /** The rows that have a label, in order. */
    public int[] labelled() {
        int[] rows = new int[rows()];
        int count = 0;
        for (int row = 0; row < rows.length; row++) {
            rows[count] = row;
            count += Double.isNaN(values[row * width()]) ? 0 : 1;
        }
        return count == rows.length ? rows : Arrays.copyOf(rows, count);
    }

    /** The name of a class that a number gives. */
    public static String nameOf(double number) {
        return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }

    /** How many rows each class has. */
    public int[] counts() {
        int[] counts = new int[classes.size()];
        for (int row : labelled()) {
            counts[(int) values[row]]++;
        }
        return counts;
    }

    /** The same rows, with each class under a new name. Classes that get one name become one. */
    Labels renamed(UnaryOperator<String> newName) {
        List<String> names = classes.stream().map(newName).toList();
        return ofNames(rows(), row -> Double.isNaN(values[row]) ? "" : names.get((int) values[row]));
    }

    /** The same rows, with each class spelled as among these, where it is one of them. */
    public Labels spelledLike(List<String> known) {
        return task() == Task.REGRESS ? this : renamed(Spellings.matcher(known));
    }

    /** How a label or a prediction is written. */
    public String text(double value) {
        if (Double.isNaN(value)) {
            return "";
        }
        return classes.isEmpty() ? CsvWriter.decimal(value) : classes.get((int) value);
    }

    /** How many classes two sets of labels have in common. */
    public static int sharedClasses(Labels one, Labels other) {
        List<String> all = one.followedBy(other).classes;
        return one.classes.size() + other.classes.size() - all.size();
    }

    /** These rows and then the other's, over the classes of both. */
    public Labels followedBy(Labels other) {
        if (task() == Task.REGRESS) {
            DoubleStream both = DoubleStream.concat(Arrays.stream(values), Arrays.stream(other.values));
            return new Labels(classes, both.toArray(), targets);
        }
        return ofNames(
                rows() + other.rows(),
                row -> row < rows() ? text(values[row]) : other.text(other.values[row - rows()]));
    }
}
