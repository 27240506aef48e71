package org.meshc.compiler.place;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import org.meshc.compiler.place.graph.Joint;
import org.meshc.compiler.place.graph.MixerGraph;
import org.meshc.compiler.place.graph.Retiming;
import org.meshc.grammar.source.Span;

/**
 * A graph with the length of each cycle rounded to one that the lattice offers. The cycles are the fundamental ones that
 * the longest joints close, over a spanning forest of the shortest.
 */
record CycleRounding(MixerGraph graph, List<Cycle> cycles) {
    /**
     * A ring, or two ways that part and then meet again or end on one bus.
     *
     * @param passes how often it passes each of its joints, with a sign for the direction
     */
    record Cycle(Map<Integer, Double> passes, boolean isRing, boolean endsOnBus) {}

    /** Throws the error for a cycle whose length the lattice does not have. */
    static CycleRounding of(MixerGraph graph, CapacityChecks chip) {
        Predicate<Integer> isOnBus = joint -> graph.endsOf(joint).anyMatch(graph::isOnBus);
        Comparator<Integer> byLength =
                Comparator.comparing(joint -> graph.joint(joint).length());
        List<Integer> order = new ArrayList<>(graph.allJoints().boxed().toList());
        order.removeIf(joint -> !graph.joint(joint).keepsLength());
        order.sort(Comparator.comparing(isOnBus::test).thenComparing(byLength));
        Retiming retiming = new Retiming(graph);
        double[] offsets = new double[graph.groups];
        List<Joint> joints = new ArrayList<>(graph.joints);
        List<Cycle> cycles = new ArrayList<>();
        Set<Integer> counted = new HashSet<>();
        double total = 0;
        for (int index : order) {
            double left = graph.length(index, offsets);
            Optional<Retiming.Shift> shift = retiming.tie(index);
            if (shift.isPresent()) {
                shift.get().apply(offsets, -left);
                continue;
            }
            double[] weights = retiming.cycle(index);
            List<Integer> members =
                    graph.allJoints().filter(each -> weights[each] != 0).boxed().toList();
            DoubleStream counts = members.stream().mapToDouble(each -> Math.abs(weights[each]));
            DoubleSummaryStatistics passes = counts.summaryStatistics();
            double times = 1 / passes.getMin();
            boolean endsOnBus = members.stream().anyMatch(isOnBus);
            boolean isRing = !endsOnBus && members.stream().allMatch(each -> weights[each] == 1);
            Cycle cycle = new Cycle(new TreeMap<>(), isRing, endsOnBus);
            members.forEach(each -> cycle.passes.put(each, times * weights[each]));
            cycles.add(cycle);
            Span longest =
                    graph.joint(Collections.max(members, byLength)).label().span();
            double length = chip.round(cycle, Math.abs(left * times), times, longest);
            Joint joint = graph.joint(index);
            joints.set(index, joint.withLength(joint.length() + Math.copySign(length / times, left) - left));
            boolean isSimple = times == 1 && passes.getMax() == 1;
            if (isSimple && members.stream().noneMatch(each -> counted.contains(each) || graph.isBranch(each))) {
                counted.addAll(members);
                total += length;
            }
        }
        chip.requireWaveguides(total);
        return new CycleRounding(new MixerGraph(graph.mixers, graph.outlets, joints, graph.extents), cycles);
    }
}
