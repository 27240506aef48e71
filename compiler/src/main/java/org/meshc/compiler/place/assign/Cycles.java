package org.meshc.compiler.place.assign;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.DoublePredicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.compiler.place.graph.Joint;
import org.meshc.compiler.place.graph.MixerGraph;
import org.meshc.compiler.place.graph.Retiming;

/**
 * Rounds the length of each cycle of a graph to one that the lattice offers, or finds by counting that it has none.
 * The cycles are those that the longest joints close, over a spanning forest of the shortest.
 */
public final class Cycles {
    private static final double TOLERANCE = 0.02;

    /** The graph with its lengths rounded, or the reason why it cannot be. */
    public sealed interface Result {}

    public record Rounded(MixerGraph graph, List<Cycle> cycles) implements Result {}

    /**
     * A ring, or two ways that part and then meet again or end on one bus.
     *
     * @param passes how often it passes each of its joints, with a sign for the direction
     */
    public record Cycle(Map<Integer, Double> passes, boolean isRing, boolean endsOnBus) {}

    /**
     * A cycle whose length the lattice does not have.
     *
     * @param joint the longest on it
     * @param isRing whether light goes round it; if not, its length is the difference between two ways
     * @param nearest the lengths on either side that exist; none if the chip has no such cycle at all
     * @param capacity the most length that the chip has for it
     */
    public record Missing(int joint, boolean isRing, double length, List<Double> nearest, double capacity)
            implements Result {}

    /** Cycles that share no joint, and that are longer together than all the chip's waveguides. */
    public record TooLong(double length, double capacity) implements Result {}

    private Cycles() {}

    public static Result round(MixerGraph graph, Fabric fabric) {
        List<Joint> joints = new ArrayList<>(graph.joints());
        Retiming retiming = new Retiming(graph);
        double[] offsets = new double[graph.groups()];
        boolean[] onBus = new boolean[joints.size()];
        IntStream.range(0, onBus.length)
                .forEach(
                        joint -> onBus[joint] = graph.isOnBus(graph.joint(joint).from())
                                || graph.isOnBus(graph.joint(joint).to()));
        List<Integer> order = IntStream.range(0, joints.size())
                .filter(joint -> graph.joint(joint).keepsLength())
                .boxed()
                .sorted(Comparator.comparing((Integer joint) -> onBus[joint])
                        .thenComparing(joint -> graph.joint(joint).length()))
                .toList();
        BitSet counted = new BitSet();
        double total = 0;
        List<Cycle> cycles = new ArrayList<>();
        for (int index : order) {
            Joint joint = graph.joint(index);
            double left = joint.length() + graph.shift(joint, offsets);
            Optional<Retiming.Shift> shift = retiming.tie(index);
            if (shift.isPresent()) {
                shift.get().apply(offsets, -left);
                continue;
            }
            double[] passes = retiming.cycle(index);
            int[] members = IntStream.range(0, passes.length)
                    .filter(each -> passes[each] != 0)
                    .toArray();
            double times = 1
                    / Arrays.stream(members)
                            .mapToDouble(each -> Math.abs(passes[each]))
                            .min()
                            .orElseThrow();
            boolean open = Arrays.stream(members).anyMatch(each -> onBus[each]);
            boolean ring = !open && Arrays.stream(members).allMatch(each -> passes[each] == 1);
            double length = Math.abs(left * times);
            double capacity = times * (ring ? fabric.ringCapacity() : fabric.capacity());
            List<Double> nearest = nearest(fabric, length, ring, open ? fabric.step() : fabric.period(), capacity);
            Optional<Double> taken = nearest.stream()
                    .filter(offered -> Math.abs(offered - length) <= TOLERANCE * Math.max(1, offered))
                    .min(Comparator.comparingDouble(offered -> Math.abs(offered - length)));
            if (taken.isEmpty()) {
                int longest = Arrays.stream(members)
                        .boxed()
                        .max(Comparator.comparing(each -> graph.joint(each).length()))
                        .orElseThrow();
                return new Missing(longest, ring, length, nearest, capacity);
            }
            Map<Integer, Double> counts = new TreeMap<>();
            Arrays.stream(members).forEach(each -> counts.put(each, times * passes[each]));
            cycles.add(new Cycle(counts, ring, open));
            joints.set(index, joint.withLength(joint.length() + Math.copySign(taken.get() / times, left) - left));
            if (Arrays.stream(members).noneMatch(each -> counted.get(each) || graph.isBranch(each))
                    && Arrays.stream(members).allMatch(each -> Math.abs(passes[each]) == 1)) {
                Arrays.stream(members).forEach(counted::set);
                total += taken.get();
            }
        }
        return total > fabric.capacity() + Fabric.ROUNDING
                ? new TooLong(total, fabric.capacity())
                : new Rounded(graph.with(joints), cycles);
    }

    /** The sizes of ring on either side of this one that the chip may have; just this one if it may have that. */
    public static List<Double> nearestRings(Fabric fabric, double length) {
        return nearest(fabric, length, true, fabric.period(), fabric.ringCapacity());
    }

    private static List<Double> nearest(Fabric fabric, double length, boolean ring, double stride, double capacity) {
        DoublePredicate exists =
                offered -> offered <= capacity + Fabric.ROUNDING && (!ring || fabric.mayHaveRing(offered));
        if (!fabric.isDiscrete() || stride == 0) {
            return DoubleStream.of(fabric.isDiscrete() ? 0 : length)
                    .filter(exists)
                    .boxed()
                    .toList();
        }
        int most = (int) (capacity / stride + Fabric.ROUNDING);
        int below = (int) Math.min(most, Math.floor(length / stride + Fabric.ROUNDING));
        int above = (int) Math.min(most + 1, Math.ceil(length / stride - Fabric.ROUNDING));
        return Stream.of(
                        IntStream.iterate(below, count -> count >= 0, count -> count - 1),
                        IntStream.rangeClosed(above, most))
                .flatMap(counts -> counts.mapToDouble(count -> count * stride)
                        .filter(exists)
                        .limit(1)
                        .boxed())
                .distinct()
                .toList();
    }
}
