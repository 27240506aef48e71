package org.meshc.runtime.data.table;

import java.util.BitSet;
import java.util.Set;

/** Recognises columns that number or name the rows. In a sorted file they give the label away. */
public final class Identifiers {
    private static final Set<String> NAMES =
            Set.of("id", "idx", "index", "rowid", "rowname", "rownames", "rownumber", "uuid");

    /** Fewer rows than this can count up by chance. */
    private static final int MIN_COUNTED_ROWS = 10;

    private Identifiers() {}

    public static boolean isIdentifier(Table table, Column column) {
        String name = column.name();
        if (isNamedAsOne(column) || (table.hasHeader() && name.isEmpty() && column.index() == 0)) {
            return true;
        }
        if (name.endsWith("Id") || name.endsWith("ID") || name.matches("(?i).*[ _.-]id")) {
            return 2 * column.written().classes().size() > column.rows();
        }
        return column.rows() >= MIN_COUNTED_ROWS && numbersTheRows(column);
    }

    static boolean isNamedAsOne(Column column) {
        String name = column.name();
        return NAMES.contains(column.key) || name.startsWith("Unnamed: ") || name.equals("#");
    }

    /** Whether the column holds each whole number from 0 or 1 up once, in any order. */
    private static boolean numbersTheRows(Column column) {
        BitSet seen = new BitSet();
        for (int row = 0; row < column.rows(); row++) {
            double value = Numerals.parse(column.text(row), '.');
            if (!(value >= 0 && value <= column.rows()) || value != Math.rint(value) || seen.get((int) value)) {
                return false;
            }
            seen.set((int) value);
        }
        return true;
    }
}
