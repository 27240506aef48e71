package org.meshc.runtime.data.table;

import java.util.List;

/** A column as a program names it. */
public sealed interface ColumnRef {
    Column in(Table table);

    static List<Column> in(Table table, List<ColumnRef> refs) {
        return refs.stream().map(ref -> ref.in(table)).toList();
    }

    static List<ColumnRef> named(List<String> names) {
        return names.stream().<ColumnRef>map(Named::new).toList();
    }

    record Named(String name) implements ColumnRef {
        @Override
        public Column in(Table table) {
            return table.column(name);
        }
    }

    /** Counted from 0, or back from the end if negative. */
    record Indexed(int index) implements ColumnRef {
        @Override
        public Column in(Table table) {
            int width = table.columns().size();
            if (index >= width || index < -width) {
                throw table.fault("there is no column " + index + ": this table has columns 0 to " + (width - 1));
            }
            return table.columns().get(Math.floorMod(index, width));
        }
    }
}
