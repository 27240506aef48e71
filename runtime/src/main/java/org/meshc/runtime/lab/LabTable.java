package org.meshc.runtime.lab;

import java.nio.file.Path;
import java.util.function.Function;
import org.meshc.runtime.data.table.Table;
import org.meshc.runtime.io.InputException;

/** Reads the tables of a lab, which always have a header. */
public final class LabTable {
    private LabTable() {}

    /** Interprets a file, and reports any fault in its cells under this kind. */
    public static <T> T read(Path file, InputException.Kind kind, Function<Table, T> interpret) {
        try {
            return interpret.apply(Table.read(file, Table.Options.HEADED));
        } catch (InputException fault) {
            throw fault.kind() == InputException.Kind.BAD_DATA
                    ? new InputException(
                            kind,
                            String.valueOf(fault.getMessage()),
                            fault.place().orElse(null))
                    : fault;
        }
    }
}
