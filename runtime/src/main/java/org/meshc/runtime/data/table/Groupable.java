package org.meshc.runtime.data.table;

import java.util.List;
import java.util.Optional;
import org.meshc.runtime.data.DataSource;
import org.meshc.runtime.data.Labels;
import org.meshc.runtime.text.Wording;

/** A source with columns, one of which can say which rows belong together. */
public interface Groupable extends DataSource {
    /** The same data, with this column as each row's group and not as a feature. */
    DataSource groupedBy(ColumnRef column);

    /** The number of each row's group, or none without a column of groups. */
    static int[] groups(Optional<Column> groupColumn, List<String> notes) {
        if (groupColumn.isEmpty()) {
            return new int[0];
        }
        Column column = groupColumn.get();
        Labels names = column.categories();
        int[] groups = new int[column.rows()];
        for (int row = 0; row < groups.length; row++) {
            if (Double.isNaN(names.values()[row])) {
                throw column.fault(
                        row, "this row has no group in " + column.mention() + "; give it one, or remove the row");
            }
            groups[row] = (int) names.values()[row];
        }
        notes.add(column.mention() + " gives " + Wording.count(names.classes().size(), "group")
                + ", each kept within one part of the split");
        return groups;
    }
}
