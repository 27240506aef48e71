package org.meshc.compiler.place.assign;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.compiler.place.floorplan.Slot;
import org.meshc.compiler.place.graph.MixerGraph;
import org.meshc.compiler.place.graph.Retiming;

/**
 * The order in which a placement is completed. Each ear has the fewest joints that close a cycle, so that a choice is
 * tested as soon as it can be. The longest joint of an ear closes it, since that one's walk has a goal to guide it. A
 * mixer's ways to the ports follow once its cycles are closed.
 */
final class EarDecomposition {
    private final MixerGraph graph;
    private final boolean[] onCycle;
    private final Retiming retiming;
    private final BitSet placed = new BitSet();
    private final BitSet routed = new BitSet();

    /** The joints that are still to be given a move, in order. */
    private final Set<Integer> pending;

    private final List<Move> ear = new ArrayList<>();

    private EarDecomposition(PartialPlacement start, boolean[] onCycle, List<Integer> order) {
        this.onCycle = onCycle;
        graph = start.graph;
        retiming = new Retiming(graph);
        pending = new LinkedHashSet<>(order);
        pending.removeIf(start::isRouted);
        IntStream.range(0, graph.ends).filter(start::isPlaced).forEach(placed::set);
        graph.allJoints().filter(start::isRouted).forEach(routed::set);
        routed.stream().filter(joint -> onCycle[joint]).forEach(retiming::tie);
    }

    /**
     * The ears that add some joints to a placement.
     *
     * @param onCycle whether each joint lies on a cycle whose length is kept
     * @param order the joints, with those first that go first among equals
     */
    static List<List<Move>> of(PartialPlacement start, boolean[] onCycle, List<Integer> order) {
        EarDecomposition decomposition = new EarDecomposition(start, onCycle, order);
        List<List<Move>> ears = new ArrayList<>();
        while (!decomposition.pending.isEmpty()) {
            decomposition.ear.clear();
            decomposition.nextEar();
            ears.add(List.copyOf(decomposition.ear));
        }
        for (int mixer = 0; mixer < start.graph.mixers.size(); mixer++) {
            if (!start.isPlaced(Slot.in(mixer, 0))
                    && start.graph.jointsOf(mixer).findAny().isEmpty()) {
                ears.add(List.of(Move.seed(Slot.in(mixer, 0))));
            }
        }
        return ears;
    }

    private Stream<Integer> pending(Predicate<Integer> test) {
        return pending.stream().filter(test);
    }

    private IntStream mixerEnds(int joint) {
        return graph.endsOf(joint).filter(end -> !graph.isOutlet(end));
    }

    private boolean touchesPlaced(int joint) {
        return placed.get(graph.from(joint)) || placed.get(graph.to(joint));
    }

    /** Whether it lies on a cycle among mixers, or is a ring of its own. */
    private boolean isCyclic(int joint) {
        return graph.isInner(joint)
                && (onCycle[joint] || Slot.partOf(graph.from(joint)) == Slot.partOf(graph.to(joint)));
    }

    private double length(int joint) {
        return graph.joint(joint).length();
    }

    private void nextEar() {
        if (closeCycles() || leadToOutlet() || addShortestEar() || leadToBus()) {
            return;
        }
        Optional<Integer> onwards = pending(joint -> graph.isInner(joint) && touchesPlaced(joint))
                .min(Comparator.comparing(joint -> !onCycle[joint]));
        if (onwards.isPresent()) {
            walk(onwards.get());
            if (!closeCycles()) {
                addShortestEar();
            }
            return;
        }
        int joint = Collections.min(
                pending, Comparator.comparing(each -> mixerEnds(each).noneMatch(this::hasCycle)));
        int end = mixerEnds(joint).filter(each -> !placed.get(each)).findFirst().orElse(graph.from(joint));
        if (placed.get(end) || (graph.isOutlet(end) && placed.get(graph.to(joint)))) {
            walk(joint);
        } else {
            ear.add(Move.seed(end));
            place(end);
        }
    }

    private boolean hasCycle(int end) {
        return graph.jointsOf(Slot.partOf(end)).anyMatch(this::isCyclic);
    }

    /** Walks these joints in order, and returns whether there were any. */
    private boolean walkAll(Stream<Integer> joints) {
        List<Integer> all = joints.toList();
        all.forEach(this::walk);
        return !all.isEmpty();
    }

    private boolean closeCycles() {
        Stream<Integer> closing =
                pending(joint -> isCyclic(joint) && graph.endsOf(joint).allMatch(placed::get));
        return walkAll(closing.sorted(Comparator.comparingDouble(this::length)));
    }

    /** A joint of free length, from a mixer whose cycles are all closed. */
    private boolean leadToOutlet() {
        Stream<Integer> leads = pending(joint ->
                !onCycle[joint] && !graph.isInner(joint) && mixerEnds(joint).anyMatch(this::isClosed));
        return walkAll(leads.min(Comparator.comparing(joint -> graph.isDrain(graph.to(joint)))).stream());
    }

    private boolean isClosed(int end) {
        return placed.get(end)
                && graph.jointsOf(Slot.partOf(end)).noneMatch(joint -> !routed.get(joint) && isCyclic(joint));
    }

    /** All the joints of a bus at once, since the first decides the length of the rest. */
    private boolean leadToBus() {
        Map<Integer, Set<Integer>> buses = new LinkedHashMap<>();
        for (int joint : pending) {
            graph.endsOf(joint)
                    .filter(end -> onCycle[joint] && graph.isOutlet(end))
                    .forEach(end -> buses.computeIfAbsent(graph.group(end), bus -> new LinkedHashSet<>())
                            .add(joint));
        }
        for (Set<Integer> bus : buses.values()) {
            if (bus.stream()
                    .allMatch(joint -> touchesPlaced(joint) && mixerEnds(joint).allMatch(placed::get))) {
                return walkAll(bus.stream()
                        .sorted(Comparator.comparingDouble(joint -> graph.isBranch(joint) ? length(joint) : 0)));
            }
        }
        // A bus of routes between ports that are all still to be chosen goes one route at a time.
        return walkAll(pending(joint -> mixerEnds(joint).findAny().isEmpty() && onCycle[joint] && touchesPlaced(joint))
                .limit(1));
    }

    private boolean addShortestEar() {
        List<Integer> joints = shortestEar();
        Comparator<Integer> byLength = Comparator.comparingDouble(this::length);
        while (!joints.stream().allMatch(routed::get)) {
            walk(joints.stream()
                    .filter(joint -> !routed.get(joint) && touchesPlaced(joint))
                    .min(byLength)
                    .orElseThrow());
            closeCycles();
        }
        return !joints.isEmpty();
    }

    /** Searches breadth first for two chains of joints from what is placed, and one joint between them. */
    private List<Integer> shortestEar() {
        int[] reachedBy = new int[graph.mixers.size()];
        Arrays.fill(reachedBy, Move.NONE);
        Deque<Integer> queue = new ArrayDeque<>();
        IntStream ends = pending(this::isCyclic).flatMapToInt(graph::endsOf);
        ends.filter(placed::get).map(Slot::partOf).distinct().forEach(queue::add);
        List<Integer> best = List.of();
        while (!queue.isEmpty()) {
            int mixer = queue.remove();
            List<Integer> chain = chain(mixer, reachedBy);
            if (!best.isEmpty() && 2 * chain.size() + 1 >= best.size()) {
                break;
            }
            for (int joint : graph.jointsOf(mixer).toArray()) {
                if (routed.get(joint) || !isCyclic(joint) || joint == reachedBy[mixer]) {
                    continue;
                }
                int far = otherMixer(joint, mixer);
                if (!placed.get(Slot.in(far, 0)) && reachedBy[far] == Move.NONE) {
                    reachedBy[far] = joint;
                    queue.add(far);
                } else if (joint != reachedBy[far]) {
                    Set<Integer> found = new LinkedHashSet<>(chain);
                    found.add(joint);
                    found.addAll(chain(far, reachedBy));
                    best = best.isEmpty() || found.size() < best.size() ? List.copyOf(found) : best;
                }
            }
        }
        return best;
    }

    private List<Integer> chain(int mixer, int[] reachedBy) {
        List<Integer> chain = new ArrayList<>();
        for (int at = mixer; reachedBy[at] != Move.NONE; at = otherMixer(reachedBy[at], at)) {
            chain.add(reachedBy[at]);
        }
        return chain;
    }

    private int otherMixer(int joint, int mixer) {
        return Slot.partOf(graph.from(joint)) + Slot.partOf(graph.to(joint)) - mixer;
    }

    /** A branch is walked from its splitter's input once that has a place, so that it can share the way of the others. */
    private void walk(int joint) {
        int from = graph.from(joint);
        int to = graph.to(joint);
        boolean leadsToOutlet = graph.isOutlet(from) && !graph.isOutlet(to) && placed.get(to) && !graph.isBranch(joint);
        int start = !placed.get(from) || leadsToOutlet ? to : from;
        int goal = graph.across(joint, start);
        pending.remove(joint);
        routed.set(joint);
        place(goal);
        Slack slack = null;
        Retiming.Shift shift = null;
        if (onCycle[joint]) {
            Stream<Integer> block = Stream.concat(Stream.of(joint), pending(each -> onCycle[each]));
            slack = Slack.of(graph, retiming, block.mapToInt(each -> each).toArray())
                    .orElse(null);
            shift = retiming.tie(joint).orElse(null);
        }
        ear.add(new Move(
                onCycle[joint] && shift == null ? Move.Kind.EXACT : Move.Kind.FREE, start, goal, joint, shift, slack));
    }

    private void place(int end) {
        (graph.isOutlet(end) ? IntStream.of(end) : Slot.all(Slot.partOf(end))).forEach(placed::set);
    }
}
