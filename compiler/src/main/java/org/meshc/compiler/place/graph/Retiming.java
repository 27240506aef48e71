package org.meshc.compiler.place.graph;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import org.meshc.runtime.math.Seed;

/**
 * Which offsets are still free as joints are given their lengths one by one: an incremental elimination on the graph's
 * signed incidence matrix. Groups that are tied together form a cluster, which can still move as one. A joint among them
 * with the wrong sense, such as the loop of a Sagnac mirror, anchors the cluster.
 */
public final class Retiming {
    /** How the offsets move for each cell that a joint is made longer. No joint that was tied before it changes. */
    public record Shift(int joint, int[] groups, double[] rates) {
        /** Moves the offsets in place. */
        public void apply(double[] offsets, double longer) {
            for (int index = 0; index < groups.length; index++) {
                offsets[groups[index]] += rates[index] * longer;
            }
        }
    }

    private final MixerGraph graph;
    private final int[] clusters;
    private final int[] senses;
    private final int[][] members;

    /** The latest first. */
    private final Deque<Shift> shifts = new ArrayDeque<>();

    public Retiming(MixerGraph graph) {
        this.graph = graph;
        clusters = IntStream.range(0, graph.groups).toArray();
        senses = new int[graph.groups];
        members = new int[graph.groups][];
        Arrays.fill(senses, 1);
        Arrays.setAll(members, group -> new int[] {group});
    }

    /** Whether each joint lies on a cycle whose length is kept. The others may have any length. */
    public static boolean[] onCycles(MixerGraph graph) {
        Retiming retiming = new Retiming(graph);
        double[] weights = new double[graph.joints.size()];
        for (int joint = 0; joint < weights.length; joint++) {
            if (graph.joint(joint).keepsLength() && retiming.tie(joint).isEmpty()) {
                // Random weights, so that no two cycles cancel on a joint.
                weights[joint] = 1 + new Seed(0).uniform(joint);
            }
        }
        retiming.backSubstitute(weights);
        boolean[] onCycles = new boolean[weights.length];
        graph.allJoints().forEach(joint -> onCycles[joint] = Math.abs(weights[joint]) > 1e-10);
        return onCycles;
    }

    /** The groups that move with this end's share this number. */
    public int cluster(int end) {
        return clusters[graph.group(end)];
    }

    /** By how much a joint at this end grows as its cluster moves: 1, −1, or 0 once it is anchored. */
    public int rate(int end) {
        return graph.sign(end) * senses[graph.group(end)];
    }

    /** Ties a joint. Empty if it closes a cycle, so that the offsets decide its length. */
    public Optional<Shift> tie(int joint) {
        int from = graph.from(joint);
        int to = graph.to(joint);
        boolean isSmaller = members[cluster(to)].length <= members[cluster(from)].length;
        int moved = rate(from) == 0 || (rate(to) != 0 && isSmaller) ? to : from;
        int still = graph.across(joint, moved);
        boolean within = cluster(from) == cluster(to);
        int rate = within ? rate(from) + rate(to) : rate(moved);
        if (rate == 0) {
            return Optional.empty();
        }
        int[] groups = members[cluster(moved)];
        double[] rates = new double[groups.length];
        int sense = within ? 0 : -rate(still) * rate;
        int cluster = cluster(still);
        for (int index = 0; index < groups.length; index++) {
            rates[index] = (double) senses[groups[index]] / rate;
            senses[groups[index]] *= sense;
            clusters[groups[index]] = cluster;
        }
        members[cluster] = within ? groups : ArrayUtils.addAll(members[cluster], groups);
        shifts.push(new Shift(joint, groups, rates));
        return Optional.of(shifts.element());
    }

    /** The cycle that a joint closes: how often it passes each joint, with a sign for the direction. */
    public double[] cycle(int closing) {
        double[] weights = new double[graph.joints.size()];
        weights[closing] = 1;
        backSubstitute(weights);
        return weights;
    }

    /** Gives the tied joints the weights under which no offset changes the weighted sum of the lengths. */
    private void backSubstitute(double[] weights) {
        double[] gradient = new double[graph.groups];
        graph.allJoints().forEach(joint -> addGradient(gradient, joint, weights[joint]));
        for (Shift shift : shifts) {
            for (int index = 0; index < shift.groups().length; index++) {
                weights[shift.joint()] -= shift.rates()[index] * gradient[shift.groups()[index]];
            }
            addGradient(gradient, shift.joint(), weights[shift.joint()]);
        }
    }

    private void addGradient(double[] gradient, int joint, double weight) {
        gradient[graph.group(graph.from(joint))] += weight * graph.sign(graph.from(joint));
        gradient[graph.group(graph.to(joint))] += weight * graph.sign(graph.to(joint));
    }
}
