package org.meshc.runtime.data.table;

import java.util.BitSet;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.meshc.runtime.data.prepare.RawSamples;
import org.meshc.runtime.data.prepare.Recipe;
import org.meshc.runtime.text.Wording;

/** A time series as samples. Sample i is the window of {@code lags} values that begins on the i-th row in time. */
public final class Series implements RawSamples {
    private final Timeline timeline;
    private final Lags window;
    private final List<Column> inputs;
    private final List<Column> targets;
    private final List<Integer> horizons;

    /**
     * @param inputs columns of the table as it was read, as the targets are
     * @param targets none for new rows, which then have no horizons
     */
    Series(Timeline timeline, Lags window, List<Column> inputs, List<Column> targets, List<Integer> horizons) {
        Table table = timeline.table();
        this.timeline = timeline;
        this.window = window;
        this.inputs = table.columns(Schema.positionsOf(inputs));
        this.targets = table.columns(Schema.positionsOf(targets));
        this.horizons = horizons;
        if (table.rows() <= overlap()) {
            throw table.fault("this series has " + Wording.count(table.rows(), "value") + ", but one row takes "
                    + (overlap() + 1));
        }
        for (Column column : this.inputs) {
            if (!column.isNumeric() || column.isEmpty()) {
                throw table.fault("a series needs numbers, and " + column.mention()
                        + (column.isEmpty() ? " is empty" : " holds " + column.quote(0))
                        + "; keep only the numbers, or choose another with `column =` or `input =`");
            }
        }
    }

    @Override
    public int rows() {
        return table().rows() - window.lags() + 1;
    }

    @Override
    public int overlap() {
        return window.lags() - 1 + horizons.stream().reduce(0, Math::max);
    }

    @Override
    public Recipe firstStep() {
        return (samples, training) -> window;
    }

    /**
     * For each of a row's labels, the index of its target's last value in what {@link Lags} makes of the row. There are
     * none unless every target is an input too.
     */
    public int[] lastValues() {
        IntUnaryOperator last = label -> (inputs.indexOf(targets.get(label / horizons.size())) + 1) * window.lags() - 1;
        int labels = inputs.containsAll(targets) ? targets.size() * horizons.size() : 0;
        return IntStream.range(0, labels).map(last).toArray();
    }

    Table table() {
        return timeline.table();
    }

    Lags window() {
        return window;
    }

    List<Column> inputs() {
        return inputs;
    }

    List<Column> targets() {
        return targets;
    }

    List<Integer> horizons() {
        return horizons;
    }

    boolean spansGap(int row) {
        return timeline.steps()[row + window.lags() - 1] - timeline.steps()[row] >= window.lags();
    }

    /** The windows from which a value is missing. */
    BitSet incomplete() {
        BitSet incomplete = new BitSet();
        for (Column column : inputs) {
            double[] values = column.numbers();
            for (int row = 0; row < values.length; row++) {
                if (Double.isNaN(values[row])) {
                    incomplete.set(Math.max(0, row - window.lags() + 1), Math.min(row + 1, rows()));
                }
            }
        }
        return incomplete;
    }

    /** For each window the value at this horizon, or NaN if there is none, or the window lacks a value or spans a gap. */
    double[] ahead(double[] values, int horizon) {
        BitSet incomplete = incomplete();
        double[] ahead = new double[rows()];
        for (int row = 0; row < ahead.length; row++) {
            int later = incomplete.get(row) || spansGap(row) ? -1 : timeline.rowAfter(row + window.lags() - 1, horizon);
            ahead[row] = later < 0 ? Double.NaN : values[later];
        }
        return ahead;
    }
}
