package org.meshc.runtime.data;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntBinaryOperator;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.text.Wording;

/**
 * How rows are dealt to training, validation and test.
 *
 *
 * @param folds how many blocks are the test in turn, or 1 for one split of the given sizes
 */
public record Splitting(SplitSizes sizes, Order order, int folds) {
    public enum Order {
        /** At random, unless an experiment finds that neighbouring rows would leak. */
        USUAL,
        /** At random, whatever the rows are like. */
        SHUFFLED,
        /** In blocks, in the order of the file. */
        BLOCKS
    }

    public static Splitting shuffled(SplitSizes sizes) {
        return new Splitting(sizes, Order.USUAL, 1);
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
        int[] labelled = data.labels().labelled();
        if (!ordered() && folds == 1 && data.groups().length == 0) {
            return Split.draw(data.labels(), labelled, sizes.of(labelled.length), seed);
        }
        List<int[]> groups = groups(data, labelled, seed);
        int[] order = groups.stream().flatMapToInt(Arrays::stream).toArray();
        int gap = data.samples().overlap();
        if (folds > groups.size()) {
            throw new InputException(
                    InputException.Kind.CANNOT_TRAIN,
                    folds + " folds are more than the data's "
                            + Wording.count(groups.size(), data.groups().length == 0 ? "row" : "group")
                            + "; ask for fewer");
        }
        if (folds > 1) {
            int[] ends = cuts(
                    groups,
                    IntStream.rangeClosed(1, folds)
                            .mapToLong(index -> Math.round((double) index * order.length / folds))
                            .toArray());
            int start = fold == 0 ? 0 : ends[fold - 1];
            int[] others = IntStream.range(0, order.length)
                    .filter(at -> at < start - gap || at >= ends[fold] + gap)
                    .map(at -> order[at])
                    .sorted()
                    .toArray();
            return checked(new Split(others, new int[0], Split.sorted(order, start, ends[fold])), gap);
        }
        SplitSizes.Counts counts = sizes.of(order.length);
        int[] ends = cuts(groups, new long[] {
            counts.training(),
            (long) counts.training() + counts.validation(),
            (long) counts.training() + counts.validation() + counts.test()
        });
        IntBinaryOperator lessGap = (start, end) -> end < ends[2] ? Math.max(start, end - gap) : end;
        return checked(
                new Split(
                        Split.sorted(order, 0, lessGap.applyAsInt(0, ends[0])),
                        Split.sorted(order, ends[0], lessGap.applyAsInt(ends[0], ends[1])),
                        Split.sorted(order, ends[1], ends[2])),
                gap);
    }

    /** The rows that stay together, in the order in which they are dealt. Without groups, each row is one. */
    private List<int[]> groups(Dataset data, int[] rows, Seed seed) {
        Map<Integer, List<Integer>> members = new LinkedHashMap<>();
        for (int row : rows) {
            members.computeIfAbsent(data.groups().length == 0 ? row : data.groups()[row], unseen -> new ArrayList<>())
                    .add(row);
        }
        Map<Integer, int[]> byFirstRow = new LinkedHashMap<>();
        members.values()
                .forEach(group -> byFirstRow.put(
                        group.get(0), group.stream().mapToInt(row -> row).toArray()));
        int[] firsts = byFirstRow.keySet().stream().mapToInt(row -> row).toArray();
        return Arrays.stream(ordered() ? firsts : Split.shuffled(data.labels(), firsts, seed))
                .mapToObj(first -> Objects.requireNonNull(byFirstRow.get(first)))
                .toList();
    }

    /** Moves the end of each part to the nearest end of a group. A part that wants rows gets at least one group. */
    private static int[] cuts(List<int[]> groups, long[] wanted) {
        IntPredicate wantsRows = part -> wanted[part] > (part == 0 ? 0 : wanted[part - 1]);
        int waiting = (int) IntStream.range(0, wanted.length).filter(wantsRows).count();
        if (groups.size() < waiting) {
            throw new InputException(
                    InputException.Kind.CANNOT_TRAIN,
                    "the split has more parts than the data's " + Wording.count(groups.size(), "group")
                            + "; ask for fewer");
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

    private Split checked(Split split, int gap) {
        if (split.training().length < 2 || (sizes.validation() > 0 && split.validation().length == 0)) {
            throw new InputException(
                    InputException.Kind.CANNOT_TRAIN,
                    "too few rows are left to learn from"
                            + (gap > 0 ? " beside the gap of " + gap + " between the parts" : "")
                            + "; use more rows, or change `split`");
        }
        return split;
    }
}
