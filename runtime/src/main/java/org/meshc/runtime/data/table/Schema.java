package org.meshc.runtime.data.table;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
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
        return new Schema(
                samples.features().stream().map(Column::name).toList(),
                samples.features().stream().mapToInt(Column::index).toArray(),
                samples.labels().get(0).index(),
                unpadded(samples.table(), 0).size());
    }

    /** Features with no names, followed by the label. */
    static Schema unnamed(int features) {
        return new Schema(
                IntStream.range(0, features).mapToObj(feature -> "").toList(),
                IntStream.range(0, features).toArray(),
                features,
                features + 1);
    }

    /** The table's column for each feature: by name if both sides have names, and otherwise by position. */
    List<Column> match(TableSamples samples) {
        Table table = samples.table();
        if (!samples.features().isEmpty()) {
            if (samples.features().size() != positions.length) {
                throw table.fault("`features` names " + samples.features().size() + " columns here, but "
                        + positions.length + " in the training data");
            }
            return samples.features();
        }
        if (table.hasHeader() && isNamed()) {
            return names.stream().map(table::column).toList();
        }
        return byPosition(table);
    }

    /**
     * The columns of a test file that stand for some of training. They go by the names of training, unless the user asks
     * for other columns than training's, or the file has none of those names.
     */
    static List<Column> inTest(Table table, List<ColumnRef> asked, List<Column> known) {
        List<Column> own = ColumnRef.in(table, asked);
        List<String> names = known.stream().map(Column::name).toList();
        boolean named = !names.contains("")
                && Set.copyOf(names).size() == names.size()
                && names.stream().anyMatch(name -> table.find(name).isPresent());
        boolean samePlaces = asked.stream().allMatch(ColumnRef.Indexed.class::isInstance)
                && own.stream()
                        .map(Column::index)
                        .toList()
                        .equals(known.stream().map(Column::index).toList());
        boolean sameNames = own.size() == names.size()
                && names.stream()
                        .allMatch(name -> table.find(name).filter(own::contains).isPresent());
        return named && (asked.isEmpty() || samePlaces || sameNames)
                ? ColumnRef.in(table, ColumnRef.named(names))
                : own;
    }

    /** Whether each feature had a name, and one of its own. */
    private boolean isNamed() {
        return !names.contains("") && names.stream().distinct().count() == names.size();
    }

    private List<Column> byPosition(Table table) {
        List<Column> columns = new ArrayList<>(unpadded(table, positions.length));
        boolean noneLeftOut = width == positions.length + 1;
        if (noneLeftOut && columns.size() > positions.length && Identifiers.isIdentifier(table, columns.get(0))) {
            columns.remove(0);
        }
        if (columns.size() == width) {
            return IntStream.of(positions).mapToObj(columns::get).toList();
        }
        if (columns.size() == positions.length) {
            return IntStream.of(positions)
                    .mapToObj(position -> columns.get(rank(position)))
                    .toList();
        }
        // With one column left out in training, a table that is one short could lack either that or the label.
        boolean lacksLabel = width != positions.length + 2 || hasIdentifierWhereLeftOut(table, columns);
        if (columns.size() == width - 1 && lacksLabel) {
            return IntStream.of(positions)
                    .mapToObj(position -> columns.get(position > label ? position - 1 : position))
                    .toList();
        }
        throw table.fault("this table has " + columns.size() + " columns, which cannot be matched by position to the "
                + width + " that the model was trained on; give all " + width + ", or only the " + positions.length
                + " features" + (isNamed() ? ", or add a header" : ""));
    }

    private boolean hasIdentifierWhereLeftOut(Table table, List<Column> columns) {
        return label > 0
                && IntStream.of(positions).allMatch(position -> position > 0)
                && Identifiers.isIdentifier(table, columns.get(0));
    }

    private int rank(int position) {
        return (int) IntStream.of(positions).filter(other -> other < position).count();
    }

    /** The columns, less those that a separator at the end of each row makes; but no fewer than {@code least}. */
    private static List<Column> unpadded(Table table, int least) {
        List<Column> columns = table.columns();
        int width = columns.size();
        while (width > least && columns.get(width - 1).isPadding()) {
            width--;
        }
        return columns.subList(0, width);
    }

    void save(Archive archive) {
        archive.putTexts("names", names)
                .putInts("positions", positions)
                .putInts("label", label)
                .putInts("width", width);
    }

    static Schema load(Archive archive) {
        int width = archive.integer("width");
        List<String> names = archive.texts("names");
        int[] positions = archive.indices("positions", width);
        archive.require(
                positions.length == names.size()
                        && positions.length > 0
                        && IntStream.of(positions).distinct().count() == positions.length,
                "positions");
        int label = archive.integer("label");
        archive.require(
                label >= 0 && label < width && IntStream.of(positions).noneMatch(position -> position == label),
                "label");
        return new Schema(names, positions, label, width);
    }
}
