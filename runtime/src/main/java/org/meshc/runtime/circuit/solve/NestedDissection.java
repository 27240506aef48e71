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

    /** Each side of a cut has at least this share of the nodes, which bounds the depth. */
    private static final double MIN_SHARE = 0.2;

    private static final int MAX_STARTS = 24;

    /** Some nodes, and the pairs of others that they separate, over the square of their number. */
    private record Cut(int[] nodes, double pairs) {
        static final Cut NONE = new Cut(new int[0], 0);
    }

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
        // Seen from the far end of one search, the levels of another are many and thin. Several starts halve the work
        // of a lattice.
        int starts = Math.min(MAX_STARTS, 2 * piece.length / SMALL);
        Cut best = Cut.NONE;
        for (int start = 0; start < starts; start++) {
            List<int[]> near = levels(piece[start * (piece.length / starts)]);
            for (List<int[]> levels : List.of(near, levels(near.get(near.size() - 1)[0]))) {
                Cut other = thinnestNearMiddle(levels, piece.length);
                best = other.pairs > best.pairs ? other : best;
            }
        }
        int[] level = best.nodes;
        if (level.length == 0) {
            return;
        }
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

    /** The level that separates most pairs of nodes for its size, without its nodes that lead no further. */
    private Cut thinnestNearMiddle(List<int[]> levels, int nodes) {
        Cut best = Cut.NONE;
        BitSet next = new BitSet();
        double passed = 0;
        for (int index = 0; index + 1 < levels.size(); index++) {
            passed += levels.get(index).length;
            Arrays.stream(levels.get(index + 1)).forEach(next::set);
            int[] level = Arrays.stream(levels.get(index))
                    .filter(node -> touches(feeders[node], next) || touches(fed[node], next))
                    .toArray();
            double pairs = (passed - level.length) * (nodes - passed) / level.length / level.length;
            boolean isBalanced = Math.min(passed, nodes - passed) >= MIN_SHARE * nodes;
            best = isBalanced && pairs > best.pairs ? new Cut(level, pairs) : best;
            next.clear();
        }
        return best;
    }

    private static boolean touches(int[] neighbours, BitSet nodes) {
        for (int neighbour : neighbours) {
            if (nodes.get(neighbour)) {
                return true;
            }
        }
        return false;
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
