package org.meshc.runtime.circuit.solve;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Nested dissection of a graph: cuts it in two at a level of a breadth-first search, then cuts each piece, until the
 * pieces are small. Eliminating the cuts last keeps a lattice of n nodes to O(n^1.5) work. O(n log n).
 */
final class NestedDissection {
    private static final int SMALL = 300;

    private final int[][] feeders;
    private final int[][] fed;
    private final BitSet cut = new BitSet();
    private final int[] seenIn;
    private int search;
    private final IntStream.Builder order = IntStream.builder();

    private NestedDissection(int[][] feeders, int[][] fed) {
        this.feeders = feeders;
        this.fed = fed;
        this.seenIn = new int[feeders.length];
    }

    /** The nodes on the cuts of a connected graph. Each cut comes after those within its pieces. */
    static int[] cuts(int[][] feeders, int[][] fed) {
        NestedDissection dissection = new NestedDissection(feeders, fed);
        dissection.divide(IntStream.range(0, feeders.length).toArray());
        return dissection.order.build().toArray();
    }

    private void divide(int[] piece) {
        if (piece.length <= SMALL) {
            return;
        }
        // Seen from the far end of one search, the levels of another are many and thin.
        List<int[]> first = levels(piece[0]);
        int[] level = thinnestNearMiddle(levels(first.get(first.size() - 1)[0]), piece.length);
        Arrays.stream(level).forEach(cut::set);
        int before = search;
        List<int[]> pieces = new ArrayList<>();
        for (int node : piece) {
            if (!cut.get(node) && seenIn[node] <= before) {
                pieces.add(levels(node).stream().flatMapToInt(Arrays::stream).toArray());
            }
        }
        pieces.forEach(this::divide);
        Arrays.stream(level).forEach(order);
    }

    /** The level that separates most pairs of nodes for its size. */
    private static int[] thinnestNearMiddle(List<int[]> levels, int nodes) {
        int[] best = levels.get(0);
        double bestPairs = 0;
        double before = 0;
        for (int[] level : levels) {
            double pairs = before * (nodes - before - level.length) / level.length;
            if (pairs > bestPairs) {
                best = level;
                bestPairs = pairs;
            }
            before += level.length;
        }
        return best;
    }

    /** The nodes that no cut separates from this one, by their distance from it. */
    private List<int[]> levels(int start) {
        List<int[]> levels = new ArrayList<>();
        seenIn[start] = ++search;
        for (int[] level = {start}; level.length > 0; ) {
            levels.add(level);
            IntStream.Builder next = IntStream.builder();
            for (int node : level) {
                visit(feeders[node], next);
                visit(fed[node], next);
            }
            level = next.build().toArray();
        }
        return levels;
    }

    private void visit(int[] nodes, IntStream.Builder found) {
        for (int node : nodes) {
            if (!cut.get(node) && seenIn[node] != search) {
                seenIn[node] = search;
                found.add(node);
            }
        }
    }
}
