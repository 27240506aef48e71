package org.meshc.runtime.data.table;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.data.Samples;
import org.meshc.runtime.data.prepare.Preparation;
import org.meshc.runtime.modelfile.archive.Archive;
import org.meshc.runtime.text.Wording;

/**
 * The first step of preparing a series: each column's window of values in turn, oldest first.
 *
 * @param names each column's name in training, which is empty where it had none
 * @param positions each column's place among the {@code tableWidth} of training
 */
public record Lags(List<String> names, int[] positions, int tableWidth, int lags, TimeOptions time)
        implements Preparation {
    public static final String KIND = "lags";
    private static final int MAX_WIDTH = 1 << 20;

    /** How many values a sample becomes. */
    public int width() {
        return positions.length * lags;
    }

    @Override
    public Features apply(Samples samples) {
        List<double[]> columns = ((Series) samples)
                .inputs().stream()
                        .map(column -> forwardFilled(column.numbers()))
                        .toList();
        return Features.computed(samples.rows(), width(), (row, into) -> {
            for (int index = 0; index < columns.size(); index++) {
                System.arraycopy(columns.get(index), row, into, index * lags, lags);
            }
        });
    }

    /** A missing value is taken as the last one before it, and at the start as the first one. */
    private static double[] forwardFilled(double[] values) {
        double last = Arrays.stream(values)
                .filter(value -> !Double.isNaN(value))
                .findFirst()
                .orElse(0);
        double[] filled = new double[values.length];
        for (int row = 0; row < filled.length; row++) {
            last = Double.isNaN(values[row]) ? last : values[row];
            filled[row] = last;
        }
        return filled;
    }

    @Override
    public List<String> warnings(Samples samples) {
        Series series = (Series) samples;
        int broken = series.incomplete().cardinality();
        long spanning =
                IntStream.range(0, series.rows()).filter(series::spansGap).count();
        List<String> warnings = new ArrayList<>(series.table().notes());
        if (broken > 0) {
            warnings.add("a value is missing from " + Wording.count(broken, "window")
                    + ", and was replaced by the previous value");
        }
        if (spanning > 0) {
            warnings.add("there is a gap in time within " + Wording.count(spanning, "window") + ", unlike in training");
        }
        return warnings;
    }

    @Override
    public Samples read(Path file) {
        Table table = Table.read(file);
        List<Column> inputs = match(table);
        return new Series(Timeline.of(table, inputs, time.within(table)), this, inputs, List.of(), List.of());
    }

    /** By name if both sides have names, and otherwise by position. */
    private List<Column> match(Table table) {
        if (table.hasHeader() && !names.contains("")) {
            return names.stream().map(table::column).toList();
        }
        if (table.columns().size() == tableWidth) {
            return table.columns(positions);
        }
        if (table.columns().size() == positions.length) {
            return table.columns();
        }
        throw table.fault("this table has " + Wording.count(table.columns().size(), "column")
                + ", which cannot be matched by position to the " + tableWidth
                + " that the model was trained on; give the series alone");
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public void save(Archive archive) {
        archive.putTexts("names", names).putInts("positions", positions);
        archive.putInts("width", tableWidth).putInts("lags", lags);
        time.save(archive);
    }

    public static Lags load(Archive archive) {
        int[] positions = archive.indices("positions", archive.integer("width"));
        List<String> names = archive.texts("names");
        archive.require(positions.length > 0 && positions.length == names.size(), "positions");
        int lags = archive.integer("lags");
        archive.require(lags > 0 && (long) lags * positions.length <= MAX_WIDTH, "lags");
        return new Lags(names, positions, archive.integer("width"), lags, TimeOptions.load(archive));
    }
}
