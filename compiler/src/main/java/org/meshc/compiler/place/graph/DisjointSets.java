package org.meshc.compiler.place.graph;

import java.util.stream.IntStream;

/** Disjoint sets of the numbers below a size (union-find). A set is known by its lowest member. */
public final class DisjointSets {
    private final int[] parents;

    public DisjointSets(int size) {
        parents = IntStream.range(0, size).toArray();
    }

    public int find(int member) {
        int root = member;
        while (parents[root] != root) {
            parents[root] = parents[parents[root]];
            root = parents[root];
        }
        return root;
    }

    public void union(int one, int other) {
        parents[Math.max(find(one), find(other))] = Math.min(find(one), find(other));
    }
}
