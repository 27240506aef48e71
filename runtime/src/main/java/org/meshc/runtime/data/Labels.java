package org.meshc.runtime.data;

import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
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

    private static final int LONGEST_NUMBER = 400;

    private record Name(String text, Optional<BigDecimal> number) {
        static Name of(String spelling) {
            String text = Normalizer.normalize(spelling, Normalizer.Form.NFC);
            try {
                // Parsing takes quadratic time, and nothing this long is meant as a number.
                return new Name(
                        text, text.length() > LONGEST_NUMBER ? Optional.empty() : Optional.of(new BigDecimal(text)));
            } catch (NumberFormatException word) {
                return new Name(text, Optional.empty());
            }
        }
    }

    public Labels {
        classes = List.copyOf(classes);
        targets = List.copyOf(targets);
    }

    public Labels(List<String> classes, double[] values) {
        this(classes, values, List.of());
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
        return new Labels(classes, column(values, target));
    }

    /** One target's values, out of any that lie side by side as these do. */
    public double[] column(double[] sideBySide, int target) {
        return IntStream.range(0, sideBySide.length / width())
                .mapToDouble(row -> sideBySide[row * width() + target])
                .toArray();
    }

    /** These rows' values, out of any that lie side by side as these do. */
    public double[] select(double[] sideBySide, int[] rows) {
        double[] chosen = new double[rows.length * width()];
        Arrays.setAll(chosen, at -> sideBySide[rows[at / width()] * width() + at % width()]);
        return chosen;
    }

    public static Labels ofNumbers(double[] values) {
        return new Labels(List.of(), values);
    }

    /** Classes from each row's name. An empty name means that the row has no label. */
    public static Labels ofNames(int rows, IntFunction<String> nameOfRow) {
        Map<String, Integer> spellings = new HashMap<>();
        List<Name> names = new ArrayList<>();
        int[] spellingOfRow = new int[rows];
        for (int row = 0; row < rows; row++) {
            String spelling = nameOfRow.apply(row);
            spellingOfRow[row] = spelling.isEmpty()
                    ? -1
                    : spellings.computeIfAbsent(spelling, unseen -> {
                        names.add(Name.of(unseen));
                        return names.size() - 1;
                    });
        }
        Map<Name, Integer> indices = new TreeMap<>(ORDER);
        names.forEach(name -> indices.put(name, 0));
        List<String> classes = new ArrayList<>();
        for (Map.Entry<Name, Integer> entry : indices.entrySet()) {
            entry.setValue(classes.size());
            classes.add(entry.getKey().text());
        }
        int[] classOfSpelling =
                names.stream().mapToInt(name -> indices.getOrDefault(name, 0)).toArray();
        return new Labels(
                classes,
                Arrays.stream(spellingOfRow)
                        .mapToDouble(spelling -> spelling < 0 ? Double.NaN : classOfSpelling[spelling])
                        .toArray());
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
        return IntStream.range(0, rows())
                .filter(row -> !Double.isNaN(values[row * width()]))
                .toArray();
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
    Labels renamed(IntFunction<String> nameOfClass) {
        List<String> names =
                IntStream.range(0, classes.size()).mapToObj(nameOfClass).toList();
        return ofNames(rows(), row -> Double.isNaN(values[row]) ? "" : names.get((int) values[row]));
    }

    /** The same rows, with each class spelled as among these, where it is one of them. */
    public Labels spelledLike(List<String> known) {
        UnaryOperator<String> match = Spellings.matcher(known);
        return task() == Task.REGRESS ? this : renamed(index -> match.apply(classes.get(index)));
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
        return one.classes.size()
                + other.classes.size()
                - one.followedBy(other).classes.size();
    }

    /** These rows and then the other's, over the classes of both. */
    public Labels followedBy(Labels other) {
        if (task() == Task.REGRESS) {
            return new Labels(
                    classes,
                    DoubleStream.concat(Arrays.stream(values), Arrays.stream(other.values))
                            .toArray(),
                    targets);
        }
        return ofNames(
                rows() + other.rows(),
                row -> row < rows() ? text(values[row]) : other.text(other.values[row - rows()]));
    }
}
