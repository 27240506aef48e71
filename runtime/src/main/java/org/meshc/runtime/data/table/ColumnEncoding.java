package org.meshc.runtime.data.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.meshc.runtime.data.Labels;
import org.meshc.runtime.modelfile.archive.Archive;

/**
 * How one column becomes numbers. A number stays as it is. Two categories become 0 and 1, and more become one such
 * indicator each.
 *
 * @param categories those of the training rows; none for a column of numbers
 * @param fill what stands in for a missing value or an unknown category: the mean of each output in training
 */
record ColumnEncoding(List<String> categories, double[] fill) {
    /** Writes one row's outputs into an array, from an offset. */
    @FunctionalInterface
    interface Writer {
        void write(int row, double[] into, int offset);
    }

    static ColumnEncoding fit(Column column, int[] training) {
        if (column.isNumeric()) {
            double[] numbers = column.numbers();
            DoubleStream known =
                    Arrays.stream(training).mapToDouble(row -> numbers[row]).filter(Double::isFinite);
            return new ColumnEncoding(List.of(), new double[] {known.average().orElse(0)});
        }
        // Every category of the column has an indicator, so that the width is the same in every repeat. That of a
        // category which training never sees is constant there, and scaling then maps it to a constant.
        Labels labels = column.categories();
        double[] shares = new double[labels.classes().size()];
        int[] known = Arrays.stream(training)
                .filter(row -> !Double.isNaN(labels.values()[row]))
                .toArray();
        Arrays.stream(known).forEach(row -> shares[(int) labels.values()[row]]++);
        Arrays.setAll(shares, category -> shares[category] / Math.max(1, known.length));
        return new ColumnEncoding(labels.classes(), shares.length == 2 ? new double[] {shares[1]} : shares);
    }

    int width() {
        return fill.length;
    }

    Writer writer(Column column) {
        if (categories.isEmpty()) {
            double[] numbers = column.numbers();
            return (row, into, offset) -> into[offset] = Double.isNaN(numbers[row]) ? fill[0] : numbers[row];
        }
        Labels found = column.categoriesLike(categories);
        double[] values = found.values();
        int[] known = found.classes().stream().mapToInt(categories::indexOf).toArray();
        int firstShown = categories.size() - width();
        return (row, into, offset) -> {
            int category = Double.isNaN(values[row]) ? -1 : known[(int) values[row]];
            for (int output = 0; output < fill.length; output++) {
                into[offset + output] = category < 0 ? fill[output] : category == firstShown + output ? 1 : 0;
            }
        };
    }

    /** What had to be filled in. */
    List<String> warnings(Column column) {
        List<String> warnings = new ArrayList<>();
        missing(column, categories.isEmpty()).ifPresent(warnings::add);
        if (!categories.isEmpty()) {
            Labels found = column.categoriesLike(categories);
            IntStream.of(found.labelled())
                    .filter(row -> !categories.contains(found.text(found.values()[row])))
                    .findFirst()
                    .ifPresent(row -> warnings.add(column.mention() + " has categories not seen in training, such as "
                            + column.quote(row) + ": treated as missing"));
        }
        return warnings;
    }

    /** Says how many of a column's values are missing, and what becomes of them. */
    static Optional<String> missing(Column column, boolean numeric) {
        double[] cells = numeric ? column.numbers() : column.written().values();
        long count = Arrays.stream(cells).filter(Double::isNaN).count();
        String filled = ": filled with the training rows' " + (numeric ? "mean" : "frequency of each category");
        String values = count + (count == 1 ? " value is" : " values are");
        return count == 0 ? Optional.empty() : Optional.of(values + " missing in " + column.mention() + filled);
    }

    void save(Archive archive) {
        archive.putTexts("categories", categories).putDoubles("fill", fill);
    }

    static ColumnEncoding load(Archive archive) {
        List<String> categories = archive.texts("categories");
        return new ColumnEncoding(categories, archive.doubles("fill", categories.size() <= 2 ? 1 : categories.size()));
    }
}
