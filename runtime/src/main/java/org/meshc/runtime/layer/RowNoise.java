package org.meshc.runtime.layer;

import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.task.Parallel;

/**
 * Says which random draws each row's detector noise takes. A readout can memorise noise, so no two rows of an experiment
 * share their draws, and no new row gets those of an experiment.
 *
 * @param keys the index of each row's draws, or null where that is the row's number
 */
public record RowNoise(Seed seed, long @Nullable [] keys) {
    private static final int ROWS_A_TASK = 256;

    /** For the rows of an experiment. Equal rows get different draws. */
    public static RowNoise byPosition(Seed seed) {
        return new RowNoise(seed, null);
    }

    /** For rows to predict. The draws follow from a row's values, so neither its place nor the other rows change its answer. */
    public static RowNoise byContent(Seed seed, Features rows) {
        long[] keys = new long[rows.rows()];
        Parallel.inBlocks(IntStream.range(0, keys.length).toArray(), ROWS_A_TASK, (some, first) -> {
            double[] values = new double[rows.width()];
            for (int row : some) {
                rows.fill(row, values);
                keys[row] = seed.split(values).key();
            }
        });
        return new RowNoise(seed.split("new rows"), keys);
    }

    /** For a batch of simulated measurements. Equal rows get different draws, and so does every other batch. */
    public static RowNoise ofBatch(Seed repeat, Features rows) {
        Seed seed = repeat.split("batch noise");
        for (long key : Objects.requireNonNull(byContent(seed, rows).keys)) {
            seed = seed.split(key);
        }
        return byPosition(seed);
    }

    /** The index of this row's draws, in any sequence that is split from the seed. */
    public long key(int row) {
        return keys == null ? row : keys[row];
    }
}
