package org.meshc.runtime.data.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.meshc.runtime.modelfile.archive.Archive;

/**
 * Where the features stood in the table that a model was trained on, so that they can be found in another.
 *
 * @param names each feature's name, which is empty where it had none
 * @param positions each feature's column
 * @param label the label's column
 * @param width the number of columns, less any empty ones at the end
 */
record Schema(List<String> names, int[] positions, int label, int width) {
    static Schema of(TableSamples samples) {
        int label = samples.labels().get(0).index();
        int width = unpadded(samples.table(), 0).size();
        return new Schema(namesOf(samples.features()), positionsOf(samples.features()), label, width);
    }

    static List<String> namesOf(List<Column> columns) {
        return columns.stream().map(Column::name).toList();
    }

    static int[] positionsOf(List<Column> columns) {
        return columns.stream().mapToInt(Column::index).toArray();
    }

    /** Features with no names, followed by the label. */
    static Schema unnamed(int features) {
        int[] positions = IntStream.range(0, features).toArray();
        return new Schema(Collections.nCopies(features, ""), positions, features, features + 1);
    }

    /** The table's column for each feature: by name if both sides have names, and otherwise by position. */
    List<Column> match(TableSamples samples) {
        Table table = samples.table();
        if (samples.features().isEmpty()) {
            return table.hasHeader() && areDistinct(names)
                    ? names.stream().map(table::column).toList()
                    : byPosition(table);
        }
        if (samples.features().size() != positions.length) {
            throw table.fault("`features` names " + samples.features().size() + " columns here, but " + positions.length
                    + " in the training data");
        }
        return samples.features();
    }

    /**
     * The columns of a test file that stand for some of training. They go by the names of training, unless the user asks
     * for other columns than training's, or the file has none of those names.
     */
    static List<Column> inTest(Table table, List<ColumnRef> asked, List<Column> known) {
        List<Column> own = ColumnRef.in(table, asked);
        List<String> names = namesOf(known);
        boolean named = areDistinct(names) && names.stream().map(table::find).anyMatch(Optional::isPresent);
        boolean samePlaces = asked.stream().allMatch(ColumnRef.Indexed.class::isInstance)
                && Arrays.equals(positionsOf(own), positionsOf(known));
        boolean sameNames = own.size() == names.size()
                && names.stream()
                        .allMatch(name -> table.find(name).filter(own::contains).isPresent());
        return named && (asked.isEmpty() || samePlaces || sameNames)
                ? ColumnRef.in(table, ColumnRef.named(names))
                : own;
    }

    /** Whether each column has a name, and one of its own. */
    private static boolean areDistinct(List<String> names) {
        return !names.contains("") && Set.copyOf(names).size() == names.size();
    }

    private List<Column> byPosition(Table table) {
        List<Column> columns = new ArrayList<>(unpadded(table, positions.length));
        boolean noneLeftOut = width == positions.length + 1;
        if (noneLeftOut && columns.size() > positions.length && Identifiers.isIdentifier(table, columns.get(0))) {
            columns.remove(0);
        }
        // With one column left out in training, a table that is one short could lack either that or the label.
        boolean lacksLabel = columns.size() == width - 1
                && (width != positions.length + 2 || hasIdentifierWhereLeftOut(table, columns));
        IntUnaryOperator place;
        if (columns.size() == width) {
            place = position -> position;
        } else if (columns.size() == positions.length) {
            place = position -> (int)
                    IntStream.of(positions).filter(other -> other < position).count();
        } else if (lacksLabel) {
            place = position -> position > label ? position - 1 : position;
        } else {
            throw table.fault("this table has " + columns.size()
                    + " columns, which cannot be matched by position to the "
                    + width + " that the model was trained on; give all " + width + ", or only the " + positions.length
                    + " features" + (areDistinct(names) ? ", or add a header" : ""));
        }
        return IntStream.of(positions).map(place).mapToObj(columns::get).toList();
    }

    private boolean hasIdentifierWhereLeftOut(Table table, List<Column> columns) {
        return label > 0
                && IntStream.of(positions).allMatch(position -> position > 0)
                && Identifiers.isIdentifier(table, columns.get(0));
    }

    /** The columns, less those that a separator at the end of each row makes; but no fewer than {@code min}. */
    private static List<Column> unpadded(Table table, int min) {
        List<Column> columns = table.columns();
        int width = columns.size();
        while (width > min && columns.get(width - 1).isPadding()) {
            width--;
        }
        return columns.subList(0, width);
    }

    void save(Archive archive) {
        archive.putTexts("names", names).putInts("positions", positions);
        archive.putInts("label", label).putInts("width", width);
    }

    static Schema load(Archive archive) {
        int width = archive.integer("width");
        List<String> names = archive.texts("names");
        int[] positions = archive.indices("positions", width);
        long distinct = IntStream.of(positions).distinct().count();
        archive.require(distinct > 0 && distinct == positions.length && distinct == names.size(), "positions");
        int label = archive.integer("label");
        archive.require(
                label >= 0 && label < width && IntStream.of(positions).noneMatch(position -> position == label),
                "label");
        return new Schema(names, positions, label, width);
    }
}
