package org.meshc.runtime.data.table;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.meshc.runtime.data.Labels;
import org.meshc.runtime.data.Task;
import org.meshc.runtime.text.Wording;

/** Chooses a table's column of labels, and reads it. */
public final class LabelColumn {
    public static final int MAX_CLASSES = 1000;

    private static final Set<String> NAMES = Set.of("label", "target", "class");

    /** Up to this many distinct values are classes, however few the rows. */
    private static final int FEW_CLASSES = 10;

    /** Scattered whole numbers are taken for classes if each has this many rows on average. */
    private static final int MIN_ROWS_PER_CLASS = 5;

    private LabelColumn() {}

    /** Whether a column is called label, target or class. */
    public static boolean isNamedAsOne(Column column) {
        return NAMES.contains(column.key);
    }

    /** The one column called label, target or class, or else the last that holds anything but row numbers or groups. */
    static Column choose(Table table, List<Column> groups) {
        List<Column> named = table.columns(LabelColumn::isNamedAsOne);
        List<Column> usable = table.columns(column -> column.index() > 0
                && !column.isPadding()
                && !groups.contains(column)
                && !Identifiers.isNamedAsOne(column));
        if (named.size() != 1 && usable.isEmpty()) {
            throw table.fault("this table has only one column, but training needs features and a label;"
                    + " separate the cells with commas, semicolons, tabs or spaces");
        }
        return named.size() == 1 ? named.get(0) : usable.get(usable.size() - 1);
    }

    /**
     * Reads labels, and adds to the notes what the user should know about them.
     *
     * @param training the labels whose spellings test rows take. Without them, the labels must be fit for training
     */
    public static Labels read(Column column, Task task, Optional<Labels> training, List<String> notes) {
        Labels labels = values(column, task, training, notes);
        if (task == Task.CLASSIFY && training.isEmpty()) {
            requireClasses(column, labels);
            int[] counts = labels.counts();
            IntStream lone = Arrays.stream(labels.labelled()).filter(row -> counts[(int) labels.values()[row]] == 1);
            List<String> names = lone.mapToObj(column::quote).toList();
            // A class of one row is probably a typing error.
            if (!names.isEmpty()) {
                notes.add("only one row has the class " + Wording.listed(names));
            }
        }
        return labels;
    }

    /** The same for one column, or for several that hold numbers. */
    static Labels read(List<Column> columns, Task task, Optional<Labels> training, List<String> notes) {
        Column first = columns.get(0);
        if (columns.size() == 1) {
            return read(first, task, training, notes);
        }
        if (task != Task.REGRESS) {
            throw first.table.fault("several labels must all be numbers; set `task = regress`, or choose one");
        }
        if (Set.copyOf(columns).size() < columns.size()) {
            throw first.table.fault("`label` lists a column twice");
        }
        List<String> titles = columns.stream().map(Column::title).toList();
        return present(
                first,
                Labels.ofColumns(
                        titles, columns.stream().map(LabelColumn::numbers).toList()),
                notes);
    }

    /** The same as {@link #read}, but the labels need not be fit for training, as the first few of many need not. */
    public static Labels values(Column column, Task task, Optional<Labels> training, List<String> notes) {
        if (task == Task.REGRESS) {
            return present(column, Labels.ofNumbers(numbers(column)), notes);
        }
        if (training.isEmpty() && column.written().classes().size() <= 2 * MAX_CLASSES) {
            column.checkSpellings(notes);
        }
        return present(
                column,
                training.map(Labels::classes).map(column::categoriesLike).orElseGet(column::categories),
                notes);
    }

    private static double[] numbers(Column column) {
        if (!column.isNumeric()) {
            throw column.table.fault("regression needs numbers, but the label, " + column.mention()
                    + ", holds words; choose another with `label =`, or use `task = classify`");
        }
        return column.numbers();
    }

    private static Labels present(Column column, Labels labels, List<String> notes) {
        int unlabelled = labels.rows() - labels.labelled().length;
        if (unlabelled == labels.rows()) {
            throw column.table.fault(
                    "the label, " + column.mention() + ", has no values; choose another with `label =`");
        }
        if (unlabelled > 0) {
            notes.add("left out " + Wording.count(unlabelled, "row") + " with no label");
        }
        return labels;
    }

    private static void requireClasses(Column column, Labels labels) {
        Table table = column.table;
        if (labels.classes().size() == 1) {
            throw table.fault("every row has the same label, " + column.quote(labels.labelled()[0]) + " in "
                    + column.mention() + "; choose another with `label =`, or read more rows");
        }
        if (!holdsClasses(column)) {
            List<Column> others = table.columns(LabelColumn::holdsClasses);
            throw table.fault("the label, " + column.mention() + ", has "
                    + labels.classes().size() + " different values, which do not look like classes; "
                    + (column.isNumeric() ? "use `task = regress` to predict a number, or " : "")
                    + "choose the label with `label =`"
                    + (others.isEmpty() ? "" : " (there are classes in: " + Table.titles(others) + ")"));
        }
    }

    private static boolean holdsClasses(Column column) {
        int classes = column.categories().classes().size();
        return classes <= FEW_CLASSES
                ? classes > 1
                : !(column.isNumeric() && isMeasured(column)) && classes <= Math.min(MAX_CLASSES, column.rows() / 2);
    }

    /** Fractions are measurements. So are whole numbers that seldom repeat, unless they count up as codes do. */
    private static boolean isMeasured(Column column) {
        List<String> values = column.categories().classes();
        DoubleSummaryStatistics range =
                Arrays.stream(column.numbers()).filter(Double::isFinite).summaryStatistics();
        boolean codes = range.getMax() - range.getMin() < values.size();
        return values.stream().anyMatch(name -> name.contains("."))
                || (!codes && values.size() * MIN_ROWS_PER_CLASS > column.rows());
    }

    /**
     * Whether a column repeats the label: the same numbers, or the same classes under other names, as {@code target}
     * and {@code species} often do.
     */
    static boolean isRepeatedBy(Labels labels, Column column) {
        double[] values =
                column.isNumeric() ? column.numbers() : column.categories().values();
        if (labels.task() == Task.REGRESS) {
            IntPredicate same = target -> Arrays.equals(labels.column(labels.values(), target), values);
            return column.isNumeric() && IntStream.range(0, labels.width()).anyMatch(same);
        }
        Map<Double, Double> classOfValue = new HashMap<>();
        return IntStream.range(0, labels.rows()).allMatch(row -> {
            double label = labels.values()[row];
            return Double.isNaN(label)
                    || (classOfValue.computeIfAbsent(values[row], unseen -> label) == label
                            && classOfValue.size() <= labels.classes().size());
        });
    }
}
