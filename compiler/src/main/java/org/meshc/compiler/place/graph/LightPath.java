package org.meshc.compiler.place.graph;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.compiler.place.floorplan.Slot;
import org.meshc.runtime.math.ShortestPaths;

/**
 * The path of least written length from an outlet where light comes in to another that it reaches. Retiming adds the
 * same to every path between the two, so the loss that placing adds to this one is what it adds to their response.
 *
 * @param joints in order
 * @param starts the end by which light enters each of them
 */
public record LightPath(int source, int sink, int[] joints, int[] starts) {
    /** One for each pair of outlets that light joins, in whichever direction. Drains do not count. */
    public static List<LightPath> all(MixerGraph graph) {
        List<LightPath> all = new ArrayList<>();
        for (int source = graph.firstOutlet; source < graph.ends; source++) {
            if (graph.outlet(source).isSource()) {
                addFrom(graph, source, all);
            }
        }
        return all;
    }

    /** The nodes of the search are the joints, each in two directions: 2j forwards and 2j + 1 backwards. */
    private static void addFrom(MixerGraph graph, int source, List<LightPath> all) {
        ShortestPaths paths = new ShortestPaths(2 * graph.joints.size());
        offer(graph, paths, ShortestPaths.NONE, source);
        Set<Integer> reached = new HashSet<>();
        IntConsumer expand = node -> {
            int end = start(graph, node ^ 1);
            if (!graph.isOutlet(end)) {
                offer(graph, paths, node, end ^ Slot.BAR);
                offer(graph, paths, node, end ^ Slot.CROSS);
            } else if (!graph.isDrain(end)
                    && (end >= source || !graph.outlet(end).isSource())
                    && reached.add(end)) {
                int[] joints =
                        paths.pathTo(node).stream().mapToInt(each -> each / 2).toArray();
                IntStream starts = paths.pathTo(node).stream().mapToInt(each -> start(graph, each));
                all.add(new LightPath(source, end, joints, starts.toArray()));
            }
        };
        paths.search(node -> false, expand);
    }

    private static void offer(MixerGraph graph, ShortestPaths paths, int before, int end) {
        double cost = before == ShortestPaths.NONE ? 0 : paths.cost(before);
        for (int joint : graph.jointsAt(end)) {
            int node = 2 * joint + (graph.from(joint) == end ? 0 : 1);
            paths.offer(before, node, cost + Math.max(0, graph.joint(joint).length()) + 1e-6);
        }
    }

    private static int start(MixerGraph graph, int node) {
        return node % 2 == 0 ? graph.from(node / 2) : graph.to(node / 2);
    }

    /** Its written length, in cells. */
    public double length(MixerGraph graph) {
        return jointsIn(graph).mapToDouble(Joint::length).sum();
    }

    /** The share of the power that splitters leave to it. */
    public double share(MixerGraph graph) {
        return jointsIn(graph).mapToDouble(Joint::share).reduce(1, (one, other) -> one * other);
    }

    public boolean keepsLength(MixerGraph graph) {
        return jointsIn(graph).allMatch(Joint::keepsLength);
    }

    private Stream<Joint> jointsIn(MixerGraph graph) {
        return Arrays.stream(joints).mapToObj(graph::joint);
    }
}
