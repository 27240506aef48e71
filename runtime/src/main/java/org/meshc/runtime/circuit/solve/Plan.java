package org.meshc.runtime.circuit.solve;

import java.util.Arrays;
import java.util.BitSet;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;

/**
 * All that can be decided about a solve before any number is known: which waves matter, the order of elimination, and
 * where the factors have entries. It serves every wavelength, and all parameter values that open no further path. Immutable.
 *
 * <p>The waves obey {@code x = A x + b}. Each wave between a source and a sink gets a row. Rows are grouped so that
 * light only goes round within a group, which makes {@code I − A} block triangular: only groups with loops are
 * factorised, and a feed-forward circuit is simply walked in order.
 */
public final class Plan {
    final SignalFlow flow;

    /** The wave of each row. */
    final int[] waves;

    /** The first row of each group, and then the number of rows. */
    final int[] groupStarts;

    /** For each row, ascending, the columns of its entries. A row in a loop always has its diagonal. */
    final int[][] columns;

    /** For each row, the index in {@link #columns} of its first entry on or right of the diagonal. */
    final int[] diagonals;

    /** The rows whose final value a sink or a later group uses. Back substitution skips the others. */
    final BitSet needed = new BitSet();

    /** The row of each wave from {@link #lowestWave} on. */
    private final int[] rows;

    private final int lowestWave;

    /** Plans for light launched as any of the source waves, and read as the sink waves. */
    public Plan(SignalFlow flow, int[] sources, int[] sinks) {
        this(flow, StrongComponents.of(flow, flow.between(sources, sinks)), sinks);
    }

    /** Plans for these groups of waves alone, in time that does not grow with the rest of the circuit. */
    Plan(SignalFlow flow, List<int[]> groups, int[] sinks) {
        IntSummaryStatistics lit = groups.stream().flatMapToInt(Arrays::stream).summaryStatistics();
        this.flow = flow;
        lowestWave = lit.getMin();
        waves = new int[(int) lit.getCount()];
        columns = new int[waves.length][];
        diagonals = new int[waves.length];
        groupStarts = new int[groups.size() + 1];
        rows = new int[groups.isEmpty() ? 0 : lit.getMax() - lowestWave + 1];
        Arrays.fill(rows, SignalFlow.NONE);
        for (int index = 0; index < groups.size(); index++) {
            groupStarts[index + 1] = groupStarts[index] + groups.get(index).length;
            addGroup(groups.get(index), groupStarts[index]);
        }
        markNeeded(sinks);
    }

    /** Plans for every wave that the sources light. */
    public static Plan everywhere(SignalFlow flow, int... sources) {
        return new Plan(flow, sources, flow.downstream(sources).stream().toArray());
    }

    /** Plans for every wave on a path from a source to a sink, as derivatives need. */
    public static Plan between(SignalFlow flow, int[] sources, int[] sinks) {
        return new Plan(flow, sources, flow.between(sources, sinks).stream().toArray());
    }

    /** The row of a wave, or {@link SignalFlow#NONE} if it carries no light that matters. */
    int rowOf(int wave) {
        return wave < lowestWave || wave - lowestWave >= rows.length ? SignalFlow.NONE : rows[wave - lowestWave];
    }

    /** How many complex numbers a solver holds for each wavelength. */
    long size() {
        return waves.length
                + Arrays.stream(columns).mapToLong(row -> row.length).sum();
    }

    /** About how many products of lanes one factorisation takes. */
    long work() {
        return Arrays.stream(columns)
                .mapToLong(row -> (long) row.length * row.length / 3 + row.length + 1)
                .sum();
    }

    private void addGroup(int[] group, int start) {
        assignRows(group, start);
        if (!StrongComponents.isLoop(flow, group)) {
            columns[start] = feederRows(start);
            diagonals[start] = columns[start].length;
            return;
        }
        int[][] feeders = new int[group.length][];
        for (int member = 0; member < group.length; member++) {
            IntStream within = Arrays.stream(feederRows(start + member)).filter(row -> row >= start);
            feeders[member] = within.map(row -> row - start).toArray();
        }
        int[] order = EliminationOrder.of(feeders);
        assignRows(Arrays.stream(order).map(member -> group[member]).toArray(), start);
        BitSet pattern = new BitSet();
        for (int row = start; row < start + group.length; row++) {
            fillIn(row, start, pattern);
        }
    }

    private void assignRows(int[] group, int start) {
        for (int member = 0; member < group.length; member++) {
            waves[start + member] = group[member];
            rows[group[member] - lowestWave] = start + member;
        }
    }

    private int[] feederRows(int row) {
        int[] passages = flow.before(waves[row]);
        int[] found = new int[passages.length];
        int count = 0;
        for (int passage : passages) {
            found[count] = rowOf(flow.feeder(passage));
            count += found[count] == SignalFlow.NONE ? 0 : 1;
        }
        Arrays.sort(found, 0, count);
        return count == found.length ? found : Arrays.copyOf(found, count);
    }

    /** Finds a looped row's entries: its own, and those of each earlier row of the group that is added to it. */
    private void fillIn(int row, int start, BitSet pattern) {
        int[] own = feederRows(row);
        pattern.set(row - start);
        Arrays.stream(own).filter(column -> column >= start).forEach(column -> pattern.set(column - start));
        for (int at = pattern.nextSetBit(0); start + at < row; at = pattern.nextSetBit(at + 1)) {
            int[] added = columns[start + at];
            for (int entry = diagonals[start + at] + 1; entry < added.length; entry++) {
                pattern.set(added[entry] - start);
            }
        }
        columns[row] = IntStream.concat(
                        Arrays.stream(own).filter(column -> column < start),
                        pattern.stream().map(at -> start + at))
                .toArray();
        diagonals[row] = Arrays.binarySearch(columns[row], row);
        pattern.clear();
    }

    private void markNeeded(int[] sinks) {
        Arrays.stream(sinks)
                .map(this::rowOf)
                .filter(row -> row != SignalFlow.NONE)
                .forEach(needed::set);
        for (int group = 0; group + 1 < groupStarts.length; group++) {
            for (int row = groupStarts[group]; row < groupStarts[group + 1]; row++) {
                for (int entry = 0; entry < diagonals[row] && columns[row][entry] < groupStarts[group]; entry++) {
                    needed.set(columns[row][entry]);
                }
            }
        }
        for (int row = needed.nextSetBit(0); row >= 0; row = needed.nextSetBit(row + 1)) {
            for (int entry = diagonals[row]; entry < columns[row].length; entry++) {
                needed.set(columns[row][entry]);
            }
        }
    }
}
