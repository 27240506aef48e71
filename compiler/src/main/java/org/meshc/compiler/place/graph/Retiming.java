package org.meshc.compiler.place.graph;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.meshc.runtime.math.Seed;

/**
 * Which offsets are still free as joints are given their lengths one by one: an incremental elimination on the graph's
 * signed incidence matrix. Groups that are tied together can still move as one, unless a joint among them has the
 * wrong sense, as the loop of a Sagnac mirror does. Then they are anchored.
 */
public final class Retiming {
    /** How the offsets move for each cell that a joint is made longer. No joint that was tied before it changes. */
    public record Shift(int[] groups, double[] rates) {
        /** Moves the offsets in place. */
        public void apply(double[] offsets, double longer) {
            for (int index = 0; index < groups.length; index++) {
                offsets[groups[index]] += rates[index] * longer;
            }
        }
    }

    private record Tie(int joint, Shift shift) {}

    private final MixerGraph graph;
    private final int[] clusters;
    private final int[] senses;
    private final List<List<Integer>> members = new ArrayList<>();
    private final List<Tie> ties = new ArrayList<>();

    public Retiming(MixerGraph graph) {
        this.graph = graph;
        this.clusters = IntStream.range(0, graph.groups()).toArray();
        this.senses = new int[clusters.length];
        Arrays.fill(senses, 1);
        Arrays.stream(clusters).forEach(group -> members.add(new ArrayList<>(List.of(group))));
    }

    /** Whether each joint lies on a cycle whose length is kept. The others may have any length. */
    public static boolean[] onCycles(MixerGraph graph) {
        Retiming retiming = new Retiming(graph);
        double[] weights = new double[graph.joints().size()];
        for (int joint = 0; joint < weights.length; joint++) {
            if (graph.joint(joint).keepsLength() && retiming.tie(joint).isEmpty()) {
                // Unrelated weights, so that no two cycles cancel on a joint.
                weights[joint] = 1 + new Seed(0).uniform(joint);
            }
        }
        retiming.spread(weights);
        boolean[] onCycles = new boolean[weights.length];
        IntStream.range(0, weights.length).forEach(joint -> onCycles[joint] = Math.abs(weights[joint]) > 1e-10);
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
        int one = graph.joint(joint).from();
        int other = graph.joint(joint).to();
        boolean within = cluster(one) == cluster(other);
        boolean otherMoves = rate(one) == 0
                || (rate(other) != 0
                        && members.get(cluster(other)).size()
                                <= members.get(cluster(one)).size());
        int moved = otherMoves ? other : one;
        int still = otherMoves ? one : other;
        int rate = within ? rate(one) + rate(other) : rate(moved);
        if (rate == 0) {
            return Optional.empty();
        }
        int[] groups =
                members.get(cluster(moved)).stream().mapToInt(Integer::intValue).toArray();
        Shift shift = new Shift(
                groups,
                Arrays.stream(groups)
                        .mapToDouble(group -> (double) senses[group] / rate)
                        .toArray());
        int sense = within ? 0 : -rate(still) * rate;
        int cluster = cluster(still);
        for (int group : groups) {
            senses[group] *= sense;
            clusters[group] = cluster;
            if (!within) {
                members.get(cluster).add(group);
            }
        }
        ties.add(new Tie(joint, shift));
        return Optional.of(shift);
    }

    /** The cycle that a joint closes: how often it passes each joint, with a sign for the direction. */
    public double[] cycle(int closing) {
        double[] weights = new double[graph.joints().size()];
        weights[closing] = 1;
        spread(weights);
        return weights;
    }

    /** Gives the tied joints the weights under which no offset changes the weighted sum of the lengths. */
    private void spread(double[] weights) {
        double[] slopes = new double[graph.groups()];
        IntStream.range(0, weights.length).forEach(joint -> addSlopes(slopes, joint, weights[joint]));
        for (int index = ties.size() - 1; index >= 0; index--) {
            Tie tie = ties.get(index);
            for (int member = 0; member < tie.shift().groups().length; member++) {
                weights[tie.joint()] -=
                        tie.shift().rates()[member] * slopes[tie.shift().groups()[member]];
            }
            addSlopes(slopes, tie.joint(), weights[tie.joint()]);
        }
    }

    private void addSlopes(double[] slopes, int joint, double weight) {
        for (int end : new int[] {graph.joint(joint).from(), graph.joint(joint).to()}) {
            slopes[graph.group(end)] += weight * graph.sign(end);
        }
    }
}
