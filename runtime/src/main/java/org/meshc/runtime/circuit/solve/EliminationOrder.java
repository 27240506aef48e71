package org.meshc.runtime.circuit.solve;

import java.util.Arrays;
import java.util.PriorityQueue;

/**
 * Chooses the order in which to eliminate the nodes of a directed graph, so that few entries fill in. The cuts of a {@link
 * NestedDissection} come last. The rest go by Markowitz's rule: next the node whose removal joins the fewest pairs.
 */
final class EliminationOrder {
    private static final int NODE_BITS = 24;

    private final int[][] feeders;
    private final int[][] fed;
    private final boolean[] ordered;
    private final int[] merged;
    private final PriorityQueue<Long> queue = new PriorityQueue<>();

    private EliminationOrder(int[][] feeders) {
        int nodes = feeders.length;
        this.feeders = new int[nodes][];
        this.fed = new int[nodes][0];
        this.ordered = new boolean[nodes];
        this.merged = new int[nodes];
        for (int node = 0; node < nodes; node++) {
            this.feeders[node] = new int[0];
            for (int feeder : feeders[node]) {
                this.feeders[node] = union(this.feeders[node], new int[] {feeder}, node, node);
                fed[feeder] = union(fed[feeder], new int[] {node}, feeder, feeder);
            }
        }
    }

    /** Takes the feeders of each node, and returns the nodes in the order of their elimination. */
    static int[] of(int[][] feeders) {
        return new EliminationOrder(feeders).eliminateAll();
    }

    private int[] eliminateAll() {
        int[] cuts = NestedDissection.cuts(feeders, fed);
        int[] order = new int[feeders.length];
        System.arraycopy(cuts, 0, order, order.length - cuts.length, cuts.length);
        Arrays.stream(cuts).forEach(node -> ordered[node] = true);
        for (int node = 0; node < order.length; node++) {
            queue.add(key(node));
        }
        int done = 0;
        while (done < order.length - cuts.length) {
            long key = queue.remove();
            int node = (int) (key & ((1 << NODE_BITS) - 1));
            if (!ordered[node] && key == key(node)) {
                order[done++] = node;
                eliminate(node);
            }
        }
        return order;
    }

    private long key(int node) {
        return ((long) feeders[node].length * fed[node].length) << NODE_BITS | node;
    }

    /** Joins each of the node's feeders to each node that it feeds. */
    private void eliminate(int node) {
        ordered[node] = true;
        for (int target : fed[node]) {
            feeders[target] = union(feeders[target], feeders[node], node, target);
        }
        for (int feeder : feeders[node]) {
            fed[feeder] = union(fed[feeder], fed[node], node, feeder);
            queue.add(key(feeder));
        }
        for (int target : fed[node]) {
            queue.add(key(target));
        }
        feeders[node] = new int[0];
        fed[node] = new int[0];
    }

    /** Merges two ascending sets, leaving out two nodes. */
    private int[] union(int[] left, int[] right, int omitted, int alsoOmitted) {
        int size = 0;
        int inLeft = 0;
        int inRight = 0;
        while (inLeft < left.length || inRight < right.length) {
            int fromLeft = inLeft < left.length ? left[inLeft] : Integer.MAX_VALUE;
            int fromRight = inRight < right.length ? right[inRight] : Integer.MAX_VALUE;
            int min = Math.min(fromLeft, fromRight);
            inLeft += fromLeft == min ? 1 : 0;
            inRight += fromRight == min ? 1 : 0;
            if (min != omitted && min != alsoOmitted) {
                merged[size++] = min;
            }
        }
        return Arrays.copyOf(merged, size);
    }
}
