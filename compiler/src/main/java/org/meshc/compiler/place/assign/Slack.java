package org.meshc.compiler.place.assign;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import org.meshc.compiler.place.floorplan.Fabric;
import org.meshc.compiler.place.graph.MixerGraph;
import org.meshc.compiler.place.graph.Retiming;

/**
 * The lengths that a joint may have if no other joint of its block is to be too short. These are difference constraints
 * between the clusters of a {@link Retiming}, which Bellman and Ford's relaxation solves.
 *
 * @param heads for each joint, the cluster that lengthens it as it moves
 * @param tails the one that shortens it
 */
record Slack(int[] joints, int[] heads, int[] tails, int clusters) {
    /** An interval of lengths, which is empty if {@code max < min}. */
    record LengthRange(double min, double max) {}

    /**
     * For the first of these joints, none of which is tied yet. Empty unless the clusters can be turned so that each
     * joint has a head and a tail.
     */
    static Optional<Slack> of(MixerGraph graph, Retiming retiming, int[] joints) {
        Map<Integer, Integer> numbers = new HashMap<>();
        IntUnaryOperator number = end -> numbers.computeIfAbsent(retiming.cluster(end), cluster -> numbers.size());
        Map<Integer, Integer> senses = new HashMap<>(Map.of(retiming.cluster(graph.from(joints[0])), 1));
        int[] heads = new int[joints.length];
        int[] tails = new int[joints.length];
        for (int known = 0; known < senses.size(); ) {
            known = senses.size();
            for (int index = 0; index < joints.length; index++) {
                int from = graph.from(joints[index]);
                int one = senses.containsKey(retiming.cluster(from)) ? from : graph.to(joints[index]);
                int other = graph.across(joints[index], one);
                Integer sense = senses.get(retiming.cluster(one));
                if (sense != null) {
                    int rate = sense * retiming.rate(one);
                    int wanted = -rate * retiming.rate(other);
                    if (wanted == 0 || senses.computeIfAbsent(retiming.cluster(other), cluster -> wanted) != wanted) {
                        return Optional.empty();
                    }
                    heads[index] = number.applyAsInt(rate > 0 ? one : other);
                    tails[index] = number.applyAsInt(rate > 0 ? other : one);
                }
            }
        }
        return Optional.of(new Slack(joints, heads, tails, numbers.size()));
    }

    /** By how much the first joint may grow, given by how much each must at least grow. */
    LengthRange range(double[] growths, OccupancyGrid grid) {
        double[] earliest = new double[clusters];
        double[] latest = new double[clusters];
        Arrays.fill(earliest, Double.NEGATIVE_INFINITY);
        Arrays.fill(latest, Double.POSITIVE_INFINITY);
        earliest[tails[0]] = 0;
        latest[tails[0]] = 0;
        for (int round = 0; round <= clusters; round++) {
            boolean changed = false;
            for (int index = 0; index < joints.length; index++) {
                int head = heads[index];
                int tail = tails[index];
                if (head != tail && earliest[tail] + growths[index] > earliest[head] + Fabric.ROUNDING) {
                    earliest[head] = earliest[tail] + growths[index];
                    changed = true;
                }
                if (head != tail && latest[head] - growths[index] < latest[tail] - Fabric.ROUNDING) {
                    latest[tail] = latest[head] - growths[index];
                    changed = true;
                }
            }
            grid.steps += joints.length / 2;
            if (!changed) {
                return new LengthRange(earliest[heads[0]], latest[heads[0]]);
            }
        }
        return new LengthRange(Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY);
    }
}
