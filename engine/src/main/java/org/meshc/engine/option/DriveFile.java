package org.meshc.engine.option;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.meshc.compiler.value.Dimension;
import org.meshc.compiler.value.Headings;
import org.meshc.runtime.data.table.Column;
import org.meshc.runtime.data.table.Table;
import org.meshc.runtime.signal.DriveSignal;

/** Reads a drive from a table of times and voltages, whose headings end in their units. */
public final class DriveFile {
    /** How far a time may lie from its even step: so many steps, and the rounding of six digits. */
    private static final double JITTER = 0.05;

    private static final double ROUNDING = 5e-6;

    private DriveFile() {}

    public static DriveSignal read(Path file) {
        Table table = Table.read(file);
        Column clock = column(table, "time_s", Dimension.TIME);
        double[] times = values(clock, Dimension.TIME);
        double[] volts = values(column(table, "drive_v", Dimension.VOLTAGE), Dimension.VOLTAGE);
        if (times.length < 2) {
            throw table.fault("a drive needs two or more rows");
        }
        double span = times[times.length - 1] - times[0];
        double step = span / (times.length - 1);
        IntPredicate isEven = row -> Math.abs(times[row] - times[0] - row * step)
                <= JITTER * step + ROUNDING * Math.min(Math.abs(times[row]) + Math.abs(times[0]) + span, 4 * span);
        if (!(step > 0) || !IntStream.range(0, times.length).allMatch(isEven)) {
            IntToDoubleFunction error = row ->
                    times[row] > times[row - 1] ? Math.abs(times[row] - times[row - 1] - step) : Double.MAX_VALUE;
            int worst = IntStream.range(1, times.length)
                    .reduce((found, row) -> error.applyAsDouble(row) > error.applyAsDouble(found) ? row : found)
                    .orElseThrow();
            throw clock.fault(
                    worst,
                    "times must increase in equal steps, but " + clock.quote(worst) + " follows "
                            + clock.quote(worst - 1) + "; resample the drive");
        }
        return DriveSignal.of(times[0], step, volts);
    }

    /** The one with this name, or else the only one with a unit of this dimension. */
    private static Column column(Table table, String name, Dimension dimension) {
        return table.find(name).orElseGet(() -> {
            List<Column> found = table.columns(
                    column -> Headings.unit(column.heading(), Set.of(dimension)).isPresent());
            if (found.size() != 1) {
                throw table.fault(
                        (found.isEmpty() ? "no heading has the unit of " : "several headings have the unit of ")
                                + dimension.describe() + "; name one column `" + name + "`"
                                + (table.hasHeader() ? ". The columns are " + Table.titles(table.columns()) : ""));
            }
            return found.get(0);
        });
    }

    private static double[] values(Column column, Dimension dimension) {
        double factor = Headings.unit(column.heading(), Set.of(dimension))
                .map(unit -> unit.count(1))
                .orElse(1.0);
        double[] values =
                Arrays.stream(column.numbers()).map(number -> number / factor).toArray();
        for (int row = 0; row < values.length; row++) {
            if (Double.isNaN(values[row])) {
                throw column.fault(row, "a number is missing in " + column.mention());
            }
        }
        return values;
    }
}
