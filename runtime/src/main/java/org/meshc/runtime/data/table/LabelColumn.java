package org.meshc.runtime.data.table;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.meshc.runtime.data.Labels;
import org.meshc.runtime.data.Task;
import org.meshc.runtime.text.Wording;

/** Chooses a table's column of labels, and reads it. */
public final class LabelColumn {
    private static final Set<String> NAMES = Set.of("label", "target", "class");

    /** Up to this many classes are believed however few the rows. */
    private static final int FEW_CLASSES = 10;

    private static final int MAX_CLASSES = 1000;

    /** Scattered whole numbers are believed to be classes if each has this many rows on average. */
    private static final int ROWS_OF_A_CLASS = 5;

    private LabelColumn() {}

    /** Whether a column is called label, target or class. */
    public static boolean isNamedAsOne(Column column) {
        return NAMES.contains(column.key());
    }

    /** The one column called label, target or class, or else the last that holds anything but row numbers. */
    static Column choose(Table table, Optional<Column> groups) {
        List<Column> named =
                table.columns().stream().filter(LabelColumn::isNamedAsOne).toList();
        if (named.size() == 1) {
            return named.get(0);
        }
        for (int index = table.columns().size() - 1; index > 0; index--) {
            Column column = table.columns().get(index);
            if (!column.isPadding()
                    && !groups.equals(Optional.of(column))
                    && !(table.hasHeader() && Identifiers.isNamedAsOne(column))) {
                return column;
            }
        }
        throw table.fault("this table has only one column, but training needs features and a label;"
                + " separate the cells with commas, semicolons, tabs or spaces");
    }

    /** Reads the labels for training, and adds to the notes what the user should know about them. */
    public static Labels read(Table table, Column column, Task task, List<String> notes) {
        Labels labels = values(table, column, task, notes);
        if (task == Task.CLASSIFY) {
            requireClasses(table, column, labels);
            notes.addAll(doubts(column, labels));
        }
        return labels;
    }

    /** Reads several numbers for each row. */
    static Labels several(Table table, List<Column> columns, Task task, List<String> notes) {
        if (task != Task.REGRESS) {
            throw table.fault("several labels must all be numbers; say `task = regress`, or choose one");
        }
        if (columns.stream().distinct().count() < columns.size()) {
            throw table.fault("`label` lists a column twice");
        }
        Labels labels = Labels.ofColumns(
                columns.stream().map(Column::title).toList(),
                columns.stream().map(column -> numbers(table, column).values()).toList());
        return present(table, columns.get(0), labels, notes);
    }

    /** Reads labels that need not be fit for training, as the first few of many need not. */
    public static Labels values(Table table, Column column, Task task, List<String> notes) {
        if (task == Task.REGRESS) {
            return present(table, column, numbers(table, column), notes);
        }
        if (column.written().classes().size() <= 2 * MAX_CLASSES) {
            column.checkSpellings(notes);
        }
        return present(table, column, column.categories(), notes);
    }

    /** Reads the labels of test rows, in the spellings of training. */
    public static Labels like(Table table, Column column, Labels training, List<String> notes) {
        return present(
                table,
                column,
                training.task() == Task.REGRESS ? numbers(table, column) : column.categoriesLike(training.classes()),
                notes);
    }

    private static Labels numbers(Table table, Column column) {
        if (!column.isNumeric()) {
            throw table.fault("regression needs numbers, but the label, " + column.mention()
                    + ", holds words; choose another with `label =`, or use `task = classify`");
        }
        return Labels.ofNumbers(column.numbers());
    }

    private static Labels present(Table table, Column column, Labels labels, List<String> notes) {
        int unlabelled = labels.rows() - labels.labelled().length;
        if (unlabelled == labels.rows()) {
            throw table.fault("the label, " + column.mention() + ", has no values; choose another with `label =`");
        }
        if (unlabelled > 0) {
            notes.add("left out " + Wording.count(unlabelled, "row") + " with no label");
        }
        return labels;
    }

    private static void requireClasses(Table table, Column column, Labels labels) {
        if (labels.classes().size() == 1) {
            throw table.fault("every row has the same label, " + column.quote(labels.labelled()[0]) + " in "
                    + column.mention() + "; choose another with `label =`, or read more rows");
        }
        if (!holdsClasses(column)) {
            List<Column> others =
                    table.columns().stream().filter(LabelColumn::holdsClasses).toList();
            throw table.fault("the label, " + column.mention() + ", has "
                    + labels.classes().size()
                    + " different values, which do not look like classes; "
                    + (column.isNumeric() ? "use `task = regress` to predict a number, or " : "")
                    + "choose the label with `label =`"
                    + (others.isEmpty() ? "" : " (there are classes in: " + Table.titles(others) + ")"));
        }
    }

    private static boolean holdsClasses(Column column) {
        List<String> classes = column.categories().classes();
        if (classes.size() <= FEW_CLASSES) {
            return classes.size() > 1;
        }
        return !isMeasured(column) && classes.size() <= Math.min(MAX_CLASSES, column.rows() / 2);
    }

    /** Fractions are measurements. So are whole numbers that seldom repeat, unless they count up as codes do. */
    private static boolean isMeasured(Column column) {
        if (!column.isNumeric()) {
            return false;
        }
        List<String> values = column.categories().classes();
        DoubleSummaryStatistics range =
                Arrays.stream(column.numbers()).filter(Double::isFinite).summaryStatistics();
        boolean codes = range.getMax() - range.getMin() < values.size();
        return values.stream().anyMatch(name -> name.contains("."))
                || (!codes && values.size() * ROWS_OF_A_CLASS > column.rows());
    }

    /**
     * Whether a column repeats the label: the same numbers, or the same classes under other names, as {@code target} and
     * {@code species} often do.
     */
    static boolean isRepeatedBy(Labels labels, Column column) {
        if (labels.task() == Task.REGRESS) {
            return column.isNumeric()
                    && IntStream.range(0, labels.width())
                            .anyMatch(target ->
                                    Arrays.equals(labels.target(target).values(), column.numbers()));
        }
        double[] values =
                column.isNumeric() ? column.numbers() : column.categories().values();
        Map<Double, Double> classOfValue = new HashMap<>();
        for (int row = 0; row < labels.rows(); row++) {
            double label = labels.values()[row];
            if (!Double.isNaN(label)
                    && (classOfValue.computeIfAbsent(values[row], unseen -> label) != label
                            || classOfValue.size() > labels.classes().size())) {
                return false;
            }
        }
        return true;
    }

    /** A class of one row is probably a slip. */
    private static List<String> doubts(Column column, Labels labels) {
        int[] counts = labels.counts();
        List<String> lone = Arrays.stream(labels.labelled())
                .filter(row -> counts[(int) labels.values()[row]] == 1)
                .mapToObj(column::quote)
                .toList();
        return lone.isEmpty() ? List.of() : List.of("only one row has the class " + Wording.listed(lone));
    }
}
