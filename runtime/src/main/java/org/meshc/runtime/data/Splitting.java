package org.meshc.runtime.data;

import static org.meshc.runtime.io.InputException.cannotTrain;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntBinaryOperator;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.text.Wording;

/**
 * How rows are assigned to training, validation and test.
 *
 * @param folds how many blocks are the test in turn, or 1 for one split of the given sizes
 * @param warmUp how many rows at the start of a stream are in no part; 0 for rows that are no stream
 */
public record Splitting(SplitSizes sizes, Order order, int folds, int warmUp) {
    public Splitting(SplitSizes sizes, Order order, int folds) {
        this(sizes, order, folds, 0);
    }

    /** The same split of a stream, which begins with so many rows of warm-up. */
    public Splitting after(int rows) {
        return new Splitting(sizes, order, folds, rows);
    }

    /** The labelled rows after the warm-up. */
    public int[] usable(Dataset data) {
        int[] rows = Arrays.stream(data.labels().labelled())
                .filter(row -> row >= warmUp)
                .toArray();
        if (rows.length == 0 && warmUp > 0) {
            throw cannotTrain("the reservoir's warm-up takes the first " + Wording.count(warmUp, "row") + ", and "
                    + data.source() + " has no more; use more rows");
        }
        return rows;
    }

    public enum Order {
        /** At random, unless an experiment finds that neighbouring rows would leak. */
        USUAL,
        /** At random, whatever the rows are like. */
        SHUFFLED,
        /** In blocks, in the order of the file. */
        BLOCKS
    }

    public boolean ordered() {
        return order == Order.BLOCKS;
    }

    /** Cross-validation. */
    public static Splitting folds(int folds, boolean ordered) {
        return new Splitting(
                new SplitSizes(1 - 1.0 / folds, 0, 1.0 / folds, true), ordered ? Order.BLOCKS : Order.USUAL, folds);
    }

    /** One fold's split. No group is on two sides, and rows that share values with a later part or the test are in none. */
    public Split of(Dataset data, Seed seed, int fold) {
        int[] labelled = usable(data);
        if (!ordered() && folds == 1 && data.groups().length == 0) {
            return Split.draw(data.labels(), labelled, sizes.of(labelled.length), seed);
        }
        List<int[]> groups = groups(data, labelled, seed);
        int[] order = groups.stream().flatMapToInt(Arrays::stream).toArray();
        int gap = data.samples().overlap();
        if (folds > groups.size()) {
            String available = Wording.count(groups.size(), data.groups().length == 0 ? "row" : "group");
            throw cannotTrain(folds + " folds are more than the data's " + available + "; ask for fewer");
        }
        Split split = folds > 1 ? fold(groups, order, gap, fold) : blocks(groups, order, gap);
        if (split.training().length < 2 || (sizes.validation() > 0 && split.validation().length == 0)) {
            String beside = gap > 0 ? " after the gap of " + gap + " between the parts" : "";
            throw cannotTrain("too few rows are left to learn from" + beside + "; use more rows, or change `split`");
        }
        return split;
    }

    private Split fold(List<int[]> groups, int[] order, int gap, int fold) {
        long[] wanted = new long[folds];
        Arrays.setAll(wanted, index -> Math.round((index + 1.0) * order.length / folds));
        int[] ends = cuts(groups, wanted);
        int start = fold == 0 ? 0 : ends[fold - 1];
        IntStream others = IntStream.range(0, order.length).filter(at -> at < start - gap || at >= ends[fold] + gap);
        return new Split(
                others.map(at -> order[at]).sorted().toArray(), new int[0], Split.sorted(order, start, ends[fold]));
    }

    private Split blocks(List<int[]> groups, int[] order, int gap) {
        SplitSizes.Counts counts = sizes.of(order.length);
        long untested = (long) counts.training() + counts.validation();
        int[] ends = cuts(groups, new long[] {counts.training(), untested, untested + counts.test()});
        IntBinaryOperator lessGap = (start, end) -> end < ends[2] ? Math.max(start, end - gap) : end;
        return new Split(
                Split.sorted(order, 0, lessGap.applyAsInt(0, ends[0])),
                Split.sorted(order, ends[0], lessGap.applyAsInt(ends[0], ends[1])),
                Split.sorted(order, ends[1], ends[2]));
    }

    /** The rows that stay together, in the order in which they are assigned. Without groups, each row is one. */
    private List<int[]> groups(Dataset data, int[] rows, Seed seed) {
        Function<Integer, Integer> groupOf = row -> data.groups().length == 0 ? row : data.groups()[row];
        Map<Integer, List<Integer>> members = Arrays.stream(rows).boxed().collect(Collectors.groupingBy(groupOf));
        int[] firsts = members.values().stream()
                .mapToInt(group -> group.get(0))
                .sorted()
                .toArray();
        return Arrays.stream(ordered() ? firsts : Split.shuffled(data.labels(), firsts, seed))
                .mapToObj(first -> members.getOrDefault(groupOf.apply(first), List.of()))
                .map(group -> group.stream().mapToInt(row -> row).toArray())
                .toList();
    }

    /** Moves the end of each part to the nearest end of a group. A part that wants rows gets at least one group. */
    private static int[] cuts(List<int[]> groups, long[] wanted) {
        IntPredicate wantsRows = part -> wanted[part] > (part == 0 ? 0 : wanted[part - 1]);
        int waiting = (int) IntStream.range(0, wanted.length).filter(wantsRows).count();
        if (groups.size() < waiting) {
            String available = Wording.count(groups.size(), "group");
            throw cannotTrain("the split has more parts than the data's " + available + "; ask for fewer");
        }
        int[] ends = new int[wanted.length];
        int taken = 0;
        int rows = 0;
        for (int part = 0; part < ends.length; part++) {
            if (wantsRows.test(part)) {
                waiting--;
                do {
                    rows += groups.get(taken++).length;
                } while (taken < groups.size() - waiting && rows + groups.get(taken).length / 2.0 < wanted[part]);
            }
            ends[part] = rows;
        }
        return ends;
    }
}
