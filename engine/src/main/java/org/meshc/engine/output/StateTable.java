package org.meshc.engine.output;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.meshc.engine.result.DeviceResult;
import org.meshc.runtime.io.CsvWriter;

/** Writes {@code states.csv}: a row for each state of a device, with the values that one device format sets. */
public final class StateTable {
    public static final String FILE = "states.csv";

    private StateTable() {}

    /** Takes the names of the format's columns, and a state's value for each. */
    public static String write(
            DeviceResult device, List<String> columns, Function<DeviceResult.State, double[]> values, Path folder) {
        List<String> header = Stream.concat(Stream.of("state", "frame", "heaters_moved"), columns.stream())
                .toList();
        CsvWriter.write(folder.resolve(FILE), header, csv -> {
            for (DeviceResult.State state : device.states()) {
                csv.text(state.name()).integer(state.index()).integer(state.heatersMoved());
                for (double value : values.apply(state)) {
                    csv.number(value);
                }
                csv.endRow();
            }
        });
        return FILE;
    }
}
