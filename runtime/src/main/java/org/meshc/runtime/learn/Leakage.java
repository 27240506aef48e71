package org.meshc.runtime.learn;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.data.Labels;
import org.meshc.runtime.data.Split;
import org.meshc.runtime.data.Task;
import org.meshc.runtime.learn.readings.Readings;
import org.meshc.runtime.math.Vectors;

/**
 * Finds a shuffled split that overstates a model's score, because each test row has near copies beside it in the file. The sign
 * is a feature's autocorrelation along the rows, and the proof is a worse score on the last block of rows.
 */
final class Leakage {
    static final String NOTE =
            "neighbouring rows are similar, so a shuffled split would leak near-duplicates of its test rows into training; the test is the last block of rows instead, unless you write `split = shuffled([70%, 30%])`";

    private static final double CORRELATED = 0.5;
    private static final int MIN_ROWS = 30;
    private static final int MAX_VALUES = 1 << 20;

    /** How many standard errors worse the last block must be. */
    private static final double SIGNIFICANT = 3;

    private Leakage() {}

    /** The same rows and sizes, split in the order of the file, if neighbours are alike. */
    static Optional<Split> lastBlock(Problem problem) {
        Split split = problem.split();
        Labels labels = problem.labels();
        int[] rows = IntStream.concat(Arrays.stream(split.untested()), Arrays.stream(split.test()))
                .sorted()
                .toArray();
        if (problem.test().isPresent() || problem.data().groups().length > 0 || rows.length < MIN_ROWS) {
            return Optional.empty();
        }
        double[] values = labels.column(labels.select(labels.values(), rows), 0);
        boolean classes = labels.task() == Task.CLASSIFY;
        // A file that is sorted by class is a sequence for each class, and one sorted by a number is none.
        int[] changes = IntStream.range(1, rows.length)
                .filter(i -> values[i] != values[i - 1])
                .toArray();
        NavigableSet<Integer> ends = new TreeSet<>(List.of(rows.length));
        if (classes && changes.length < labels.classes().size()) {
            Arrays.stream(changes).forEach(ends::add);
        }
        if ((!classes && isSorted(values)) || !drifts(problem.inputs(), cut(rows, ends))) {
            return Optional.empty();
        }
        ends.addAll(categoryChanges(problem.inputs(), rows));
        List<int[]> sequences = cut(rows, ends);
        if (!drifts(problem.inputs(), sequences)) {
            return Optional.empty();
        }
        double validation = (double) split.training().length / rows.length;
        double test = (double) split.untested().length / rows.length;
        Split blocks =
                new Split(part(sequences, 0, validation), part(sequences, validation, test), part(sequences, test, 1));
        return Optional.of(blocks)
                .filter(unused -> blocks.training().length >= 2
                        && blocks.test().length > 0
                        && (blocks.validation().length > 0) == (split.validation().length > 0));
    }

    private static List<int[]> cut(int[] rows, NavigableSet<Integer> ends) {
        return ends.stream()
                .map(end -> Arrays.copyOfRange(rows, Objects.requireNonNullElse(ends.lower(end), 0), end))
                .toList();
    }

    /** Where the blocks of a file that is sorted by a category begin. Each category is a feature that is 1 in one long block. */
    private static List<Integer> categoryChanges(Features inputs, int[] rows) {
        List<List<Integer>> changes = Stream.<List<Integer>>generate(ArrayList::new)
                .limit(inputs.width())
                .toList();
        double[] before = inputs.row(rows[0]);
        for (int at = 1; at < rows.length; at++) {
            double[] now = inputs.row(rows[at]);
            for (int feature = 0; feature < now.length; feature++) {
                if (now[feature] != before[feature] && changes.get(feature).size() <= 2) {
                    changes.get(feature).add(at);
                }
            }
            before = now;
        }
        return changes.stream()
                .filter(places ->
                        places.size() == 1 || (places.size() == 2 && places.get(1) - places.get(0) >= MIN_ROWS / 2))
                .flatMap(List::stream)
                .toList();
    }

    /** The rows of each sequence between two shares of its length. */
    private static int[] part(List<int[]> sequences, double from, double to) {
        return sequences.stream()
                .flatMapToInt(run ->
                        Arrays.stream(run, (int) Math.round(from * run.length), (int) Math.round(to * run.length)))
                .sorted()
                .toArray();
    }

    /** Whether some feature follows its own last value in the longest sequence, and not merely because the rows are sorted by it. */
    private static boolean drifts(Features inputs, List<int[]> sequences) {
        int[] sequence = Collections.max(sequences, Comparator.comparingInt(run -> run.length));
        int[] rows =
                Arrays.copyOf(sequence, Math.min(sequence.length, Math.max(MIN_ROWS, MAX_VALUES / inputs.width())));
        DMatrixRMaj columns = CommonOps_DDRM.transpose(Readings.of(inputs).matrix(rows), null);
        return rows.length >= MIN_ROWS
                && Arrays.stream(columns.get2DData())
                        .filter(column -> !isSorted(column))
                        .map(Vectors::centred)
                        .anyMatch(column -> Vectors.dot(column, 0, column, 1, rows.length - 1)
                                > (CORRELATED + 2 / Math.sqrt(rows.length)) * Vectors.dot(column, column));
    }

    private static boolean isSorted(double[] values) {
        return IntStream.range(1, values.length).allMatch(i -> values[i] >= values[i - 1])
                || IntStream.range(1, values.length).allMatch(i -> values[i] <= values[i - 1]);
    }

    /** Whether the rows of the last block lose more than those of the shuffled test, beyond chance. */
    static boolean isWorse(Trial block, Trial shuffled) {
        Spread later = losses(block);
        Spread usual = losses(shuffled);
        return later.mean() - usual.mean()
                > SIGNIFICANT * Math.hypot(later.deviation(), usual.deviation()) / Math.sqrt(usual.values().length);
    }

    private static Spread losses(Trial trial) {
        Labels labels = trial.problem().labels();
        int[] rows = trial.problem().split().test();
        boolean classes = labels.task() == Task.CLASSIFY;
        double[] shares = (classes ? Metric.ACCURACY : Metric.RMSE)
                .shares(labels, rows, labels.select(trial.predictions(), rows));
        return new Spread(Arrays.stream(shares)
                .map(share -> classes ? 1 - share : Math.sqrt(share))
                .toArray());
    }
}
