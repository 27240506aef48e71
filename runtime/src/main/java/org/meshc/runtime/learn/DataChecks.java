package org.meshc.runtime.learn;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.data.Interval;
import org.meshc.runtime.data.Labels;
import org.meshc.runtime.data.SparseRow;
import org.meshc.runtime.data.Task;
import org.meshc.runtime.data.text.TfIdf;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.text.Wording;

/** Counts the rows that make a score misleading. */
final class DataChecks {
    /** The ends of the training range map to the ends of an encoder's only to rounding. */
    private static final double ROUNDING = 1e-9;

    private DataChecks() {}

    static Optional<String> saturation(Optics optics, Features inputs, int[] rows, String noun) {
        return optics.encodable().flatMap(range -> {
            int count = inputs.rowsOutside(new Interval(range.low() - ROUNDING, range.high() + ROUNDING), rows).length;
            return share(count, rows.length, noun)
                    .map(some -> some + (count == 1 ? " saturates" : " saturate")
                            + " an encoder: values outside the training range are clipped");
        });
    }

    /** Test rows that equal a training row in every feature and in the label. */
    static Optional<String> overlap(Problem problem) {
        IntToLongFunction hash = hashes(problem);
        int[] test = problem.split().test();
        Function<int[], long[]> sorted = rows -> {
            long[] hashes = Arrays.stream(rows).mapToLong(hash).toArray();
            Arrays.parallelSort(hashes);
            return hashes;
        };
        long[] seen = sorted.apply(problem.split().untested());
        // Searches in rising order find their paths in the cache.
        long count = Arrays.stream(sorted.apply(test))
                .filter(key -> Arrays.binarySearch(seen, key) >= 0)
                .count();
        return share(count, test.length, "test rows")
                .map(
                        some -> some + (count == 1 ? " has" : " have")
                                + " the same features and label as a training row; a model that sees all the features could memorise them");
    }

    /** Classes that the test asks for and training never showed, as where a sorted file is split in order. */
    static Optional<String> unlearnt(Problem problem) {
        Labels labels = problem.labels();
        if (labels.task() != Task.CLASSIFY) {
            return Optional.empty();
        }
        BitSet classes = new BitSet();
        Arrays.stream(problem.split().test()).forEach(row -> classes.set((int) labels.values()[row]));
        Arrays.stream(problem.split().untested()).forEach(row -> classes.clear((int) labels.values()[row]));
        return classes.isEmpty()
                ? Optional.empty()
                : Optional.of("no training row has the class "
                        + Wording.listed(
                                classes.stream().mapToObj(labels.classes()::get).toList())
                        + ", so its test rows cannot be classified correctly");
    }

    private static IntToLongFunction hashes(Problem problem) {
        Labels labels = problem.labels();
        IntFunction<Seed> ofLabel =
                row -> new Seed(0).split(Double.doubleToLongBits(labels.values()[row * labels.width()]));
        if (problem.preparation().first() instanceof TfIdf tfIdf) {
            List<SparseRow> rows = problem.weights(tfIdf);
            return row -> ofLabel.apply(row)
                    .split(Arrays.stream(rows.get(row).indices())
                            .asDoubleStream()
                            .toArray())
                    .split(rows.get(row).values())
                    .key();
        }
        Features features = problem.through(problem.preparation().first()::apply);
        return row -> ofLabel.apply(row).split(features.row(row)).key();
    }

    private static Optional<String> share(long count, int total, String noun) {
        return count == 0
                ? Optional.empty()
                : Optional.of((count == total && total > 1 ? "all " : count + " of ") + total + " " + noun);
    }
}
