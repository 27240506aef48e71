package org.meshc.runtime.math;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;

/**
 * Dijkstra's search over numbered nodes, whose edges the caller offers as each node is settled. Ties go to the lower
 * node. One thread uses it again and again, in time that grows with what a search visits and not with the graph.
 */
public final class ShortestPaths {
    public static final int NONE = -1;

    private final double[] costs;
    private final int[] previous;
    private final int[] touched;
    private int touchedCount;

    /** A binary heap of the nodes that wait, and each node's place in it. Boxing them would take half of a search. */
    private final int[] frontier;

    private final int[] places;
    private int waiting;

    public ShortestPaths(int nodes) {
        costs = new double[nodes];
        previous = new int[nodes];
        touched = new int[nodes];
        frontier = new int[nodes];
        places = new int[nodes];
        Arrays.fill(costs, Double.POSITIVE_INFINITY);
    }

    /** Forgets the last search. */
    public void clear() {
        while (touchedCount > 0) {
            costs[touched[--touchedCount]] = Double.POSITIVE_INFINITY;
        }
        waiting = 0;
    }

    /** Keeps this way to a node if it is the cheapest so far. A start comes from {@link #NONE}. */
    public void offer(int from, int node, double cost) {
        if (cost < costs[node]) {
            if (costs[node] == Double.POSITIVE_INFINITY) {
                touched[touchedCount++] = node;
                places[node] = NONE;
            }
            costs[node] = cost;
            previous[node] = from;
            rise(node, places[node] == NONE ? waiting++ : places[node]);
        }
    }

    private void rise(int node, int from) {
        int place = from;
        for (; place > 0 && precedes(node, frontier[(place - 1) / 2]); place = (place - 1) / 2) {
            put(frontier[(place - 1) / 2], place);
        }
        put(node, place);
    }

    private int takeCheapest() {
        int cheapest = frontier[0];
        int last = frontier[--waiting];
        int place = 0;
        for (int child = 1; child < waiting; child = 2 * place + 1) {
            int better = child + 1 < waiting && precedes(frontier[child + 1], frontier[child]) ? child + 1 : child;
            put(frontier[better], place);
            place = better;
        }
        rise(last, place);
        places[cheapest] = NONE;
        return cheapest;
    }

    private void put(int node, int place) {
        frontier[place] = node;
        places[node] = place;
    }

    private boolean precedes(int node, int other) {
        return costs[node] < costs[other] || (costs[node] == costs[other] && node < other);
    }

    /** Settles nodes, cheapest first, and has each offer its neighbours. Gives the first goal, or {@link #NONE}. */
    public int search(IntPredicate isGoal, IntConsumer expand) {
        while (waiting > 0) {
            int node = takeCheapest();
            if (isGoal.test(node)) {
                return node;
            }
            expand.accept(node);
        }
        return NONE;
    }

    /** Infinite for a node that was not reached. */
    public double cost(int node) {
        return costs[node];
    }

    /** The nodes from a start to this one, which must have been reached. */
    public List<Integer> pathTo(int node) {
        List<Integer> path = new ArrayList<>();
        for (int at = node; at != NONE; at = previous[at]) {
            path.add(at);
        }
        Collections.reverse(path);
        return path;
    }
}
