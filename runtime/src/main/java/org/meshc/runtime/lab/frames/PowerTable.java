package org.meshc.runtime.lab.frames;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.data.table.Column;
import org.meshc.runtime.data.table.Table;
import org.meshc.runtime.io.CsvWriter;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.lab.LabTable;
import org.meshc.runtime.math.Decibels;
import org.meshc.runtime.text.Wording;

/**
 * A table of optical powers with a row for each frame. Its columns are {@code frame}, {@code hash}, and one for each
 * channel, whose name ends in its unit: {@code port7_w}, {@code port7_mw}, {@code port7_uw} or {@code port7_dbm}.
 */
public final class PowerTable {
    /** The blank table that a lab fills in. It never has the name of a filled one. */
    public static final String TEMPLATE = "readings.template.csv";

    private static final Map<String, DoubleUnaryOperator> UNITS = Map.of(
            "w",
            watts -> watts,
            "mw",
            milliwatts -> milliwatts / 1e3,
            "uw",
            microwatts -> microwatts / 1e6,
            "dbm",
            Decibels::watts);

    private final Table table;
    private final List<String> hashes;
    private final int[] rowOfFrame;

    private PowerTable(Table table, List<String> hashes) {
        this.table = table;
        this.hashes = hashes;
        rowOfFrame = new int[hashes.size()];
        Arrays.fill(rowOfFrame, -1);
    }

    public static String channel(int port) {
        return "port" + port;
    }

    /** The names of a circuit's channels, in the order of its readings. */
    public static List<String> channels(Layout layout) {
        int lines = layout.wavelengths().length;
        return IntStream.range(0, lines)
                .boxed()
                .flatMap(line -> layout.detectors().stream()
                        .map(detector -> channel(detector.port()) + (lines > 1 ? "_line" + line : "")))
                .toList();
    }

    public static String writeTemplate(Path folder, List<String> hashes, List<String> channels) {
        List<String> header = Stream.concat(
                        Stream.of("frame", "hash"), channels.stream().map(channel -> channel + "_w"))
                .toList();
        CsvWriter.write(folder.resolve(TEMPLATE), header, csv -> {
            for (int frame = 0; frame < hashes.size(); frame++) {
                csv.integer(frame).text(hashes.get(frame)).row(Collections.nCopies(channels.size(), ""));
            }
        });
        return TEMPLATE;
    }

    /**
     * The watts {@code [channel][frame]}. Rows may be in any order, but each frame must be there once, with its hash.
     *
     * @param needed whether a channel was to be read in a frame; where it was not, the result is NaN
     */
    public static double[][] read(
            Path file, List<String> hashes, List<String> channels, BiPredicate<Integer, Integer> needed) {
        return LabTable.read(file, InputException.Kind.BAD_READINGS, table -> {
            PowerTable powers = new PowerTable(table, hashes);
            powers.findFrames();
            return IntStream.range(0, channels.size())
                    .mapToObj(channel -> powers.watts(channels.get(channel), frame -> needed.test(channel, frame)))
                    .toArray(double[][]::new);
        });
    }

    private void findFrames() {
        Column frames = table.column("frame");
        Column hash = table.column("hash");
        for (int row = 0; row < table.rows(); row++) {
            double number = frames.number(row);
            int frame = (int) number;
            if (frame != number || frame < 0 || frame >= hashes.size()) {
                throw frames.fault(row, frames.quote(row) + " is not one of the frames 0 to " + (hashes.size() - 1));
            }
            if (rowOfFrame[frame] >= 0) {
                throw frames.fault(row, "frame " + frame + " is already on line " + table.line(rowOfFrame[frame]));
            }
            if (!hash.text(row).equalsIgnoreCase(hashes.get(frame))) {
                throw hash.fault(
                        row,
                        "frame " + frame + " has the hash `" + hashes.get(frame) + "`, not " + hash.quote(row)
                                + ", so this reading was taken with different phases; measure the frames that were last written");
            }
            rowOfFrame[frame] = row;
        }
        List<String> missing = IntStream.range(0, hashes.size())
                .filter(frame -> rowOfFrame[frame] < 0)
                .mapToObj(String::valueOf)
                .toList();
        if (!missing.isEmpty()) {
            throw table.fault("there is no reading for frame " + Wording.listed(missing));
        }
    }

    private double[] watts(String channel, IntPredicate needed) {
        List<String> units = UNITS.keySet().stream()
                .filter(unit -> table.find(channel + "_" + unit).isPresent())
                .toList();
        if (units.size() != 1) {
            throw table.fault("there must be one column for " + channel + ", with its unit in the name: `" + channel
                    + "_w`, or `_mw`, `_uw` or `_dbm`; the columns are " + Table.titles(table.columns()));
        }
        Column column = table.column(channel + "_" + units.get(0));
        DoubleUnaryOperator toWatts = Objects.requireNonNull(UNITS.get(units.get(0)));
        double[] watts = new double[hashes.size()];
        Arrays.setAll(watts, frame -> needed.test(frame) ? watts(column, rowOfFrame[frame], toWatts) : Double.NaN);
        return watts;
    }

    private static double watts(Column column, int row, DoubleUnaryOperator toWatts) {
        double watts = toWatts.applyAsDouble(column.reading(row));
        if (Double.isNaN(watts)) {
            throw column.fault(row, "a reading is missing in " + column.mention());
        }
        if (Math.abs(watts) > 1) {
            throw column.fault(
                    row,
                    column.quote(row) + " in " + column.mention()
                            + " is more than a watt; end the column's name with its real unit");
        }
        return watts;
    }
}
