package org.meshc.compiler.place.assign;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.compiler.place.floorplan.Slot;
import org.meshc.compiler.place.graph.Joint;
import org.meshc.compiler.place.graph.MixerGraph;
import org.meshc.compiler.place.graph.Retiming;

/**
 * The order in which a draft is completed, as steps of moves. It is an ear decomposition: each step lays the fewest joints
 * that close a cycle, so that a choice is tested as soon as it can be. The longest joint of an ear closes it, since
 * that one's walk has a target to steer by. A mixer's ways to the ports follow once its cycles are closed.
 */
final class EarDecomposition {
    private final MixerGraph graph;
    private final boolean[] tied;
    private final List<Integer> order;
    private final Retiming retiming;
    private final boolean[] placed;
    private final boolean[] routed;
    private final List<List<Move>> steps = new ArrayList<>();
    private List<Move> step = new ArrayList<>();

    private EarDecomposition(MixerGraph graph, boolean[] tied, PartialPlacement start, List<Integer> order) {
        this.graph = graph;
        this.tied = tied;
        this.order = order.stream().filter(joint -> !start.isRouted(joint)).toList();
        this.retiming = new Retiming(graph);
        this.placed = new boolean[graph.ends()];
        this.routed = new boolean[tied.length];
        IntStream.range(0, placed.length).forEach(end -> placed[end] = start.isPlaced(end));
        IntStream.range(0, routed.length).forEach(joint -> routed[joint] = start.isRouted(joint));
        IntStream.range(0, routed.length)
                .filter(joint -> routed[joint] && tied[joint])
                .forEach(retiming::tie);
    }

    /**
     * @param tied whether each joint lies on a cycle whose length is kept
     * @param order the joints, with those first that go first among equals
     */
    static List<List<Move>> of(MixerGraph graph, boolean[] tied, PartialPlacement start, List<Integer> order) {
        EarDecomposition itinerary = new EarDecomposition(graph, tied, start, order);
        while (itinerary.pending().findAny().isPresent()) {
            itinerary.next();
            itinerary.steps.add(itinerary.step);
            itinerary.step = new ArrayList<>();
        }
        IntStream.range(0, graph.mixers().size())
                .filter(mixer -> !itinerary.placed[Slot.PER_PART * mixer]
                        && graph.jointsOf(mixer).findAny().isEmpty())
                .forEach(mixer -> itinerary.steps.add(List.of(Move.seed(Slot.PER_PART * mixer))));
        return itinerary.steps;
    }

    private Stream<Integer> pending() {
        return order.stream().filter(joint -> !routed[joint]);
    }

    private IntStream ends(int joint) {
        return IntStream.of(graph.joint(joint).from(), graph.joint(joint).to());
    }

    private IntStream mixerEnds(int joint) {
        return ends(joint).filter(end -> !graph.isOutlet(end));
    }

    private boolean isInner(int joint) {
        return mixerEnds(joint).count() == 2;
    }

    /** Whether it lies on a cycle among mixers, or is a ring of its own. */
    private boolean isCyclic(int joint) {
        return isInner(joint)
                && (tied[joint] || mixerEnds(joint).map(Slot::partOf).distinct().count() == 1);
    }

    private void next() {
        if (closeCycles() || leadToOutlet() || addEar() || leadToBus()) {
            return;
        }
        Optional<Integer> onwards = pending()
                .filter(joint -> isInner(joint) && ends(joint).anyMatch(end -> placed[end]))
                .min(Comparator.comparing(joint -> !tied[joint]));
        if (onwards.isPresent()) {
            walk(onwards.get());
            closeCycles();
            if (step.size() == 1) {
                addEar();
            }
            return;
        }
        int joint = pending()
                .min(Comparator.comparing(
                        each -> !isCyclic(each) && mixerEnds(each).noneMatch(this::hasCycle)))
                .orElseThrow();
        int end = mixerEnds(joint)
                .filter(each -> !placed[each])
                .findFirst()
                .orElse(graph.joint(joint).from());
        if (placed[end] || (graph.isOutlet(end) && placed[graph.joint(joint).to()])) {
            walk(joint);
        } else {
            step.add(Move.seed(end));
            place(end);
        }
    }

    private boolean hasCycle(int end) {
        return graph.jointsOf(Slot.partOf(end)).anyMatch(this::isCyclic);
    }

    private boolean closeCycles() {
        List<Integer> closing = pending()
                .filter(joint -> isCyclic(joint) && ends(joint).allMatch(end -> placed[end]))
                .toList();
        closing.stream()
                .sorted(Comparator.comparingDouble(joint -> graph.joint(joint).length()))
                .forEach(this::walk);
        return !closing.isEmpty();
    }

    /** A joint of free length, from a mixer whose cycles are all closed. */
    private boolean leadToOutlet() {
        Optional<Integer> lead = pending()
                .filter(joint ->
                        !tied[joint] && !isInner(joint) && mixerEnds(joint).anyMatch(this::isSettled))
                .min(Comparator.comparing(
                        joint -> graph.isDrain(graph.joint(joint).to())));
        lead.ifPresent(this::walk);
        return lead.isPresent();
    }

    private boolean isSettled(int end) {
        return placed[end] && graph.jointsOf(Slot.partOf(end)).noneMatch(joint -> !routed[joint] && isCyclic(joint));
    }

    /** All the joints of a bus at once, since the first decides the length of the rest. */
    private boolean leadToBus() {
        Map<Integer, List<Integer>> buses = new LinkedHashMap<>();
        pending()
                .filter(joint -> tied[joint])
                .forEach(joint -> ends(joint)
                        .filter(graph::isOutlet)
                        .forEach(end -> buses.computeIfAbsent(graph.group(end), bus -> new ArrayList<>())
                                .add(joint)));
        Optional<List<Integer>> ready = buses.values().stream()
                .filter(joints -> joints.stream()
                        .allMatch(joint -> ends(joint).anyMatch(end -> placed[end])
                                && mixerEnds(joint).allMatch(end -> placed[end])))
                .findFirst();
        ready.ifPresent(joints -> joints.stream()
                .distinct()
                .sorted(Comparator.comparingDouble(
                        joint -> graph.isBranch(joint) ? graph.joint(joint).length() : 0))
                .forEach(this::walk));
        if (ready.isPresent()) {
            return true;
        }
        // A bus of routes between ports that are all still to be chosen goes one route at a time.
        Optional<Integer> seeded = pending()
                .filter(joint -> mixerEnds(joint).findAny().isEmpty()
                        && tied[joint]
                        && ends(joint).anyMatch(end -> placed[end]))
                .findFirst();
        seeded.ifPresent(this::walk);
        return seeded.isPresent();
    }

    /** Finds the shortest ear breadth first, as two chains of joints from what is placed and one joint between them. */
    private boolean addEar() {
        int[] reachedBy = new int[graph.mixers().size()];
        Arrays.fill(reachedBy, Move.NONE);
        Deque<Integer> queue = new ArrayDeque<>();
        pending()
                .filter(this::isCyclic)
                .flatMap(joint -> ends(joint).boxed())
                .filter(end -> placed[end])
                .map(Slot::partOf)
                .distinct()
                .forEach(queue::add);
        List<Integer> best = List.of();
        while (!queue.isEmpty()) {
            int mixer = queue.remove();
            List<Integer> chain = chain(mixer, reachedBy);
            if (!best.isEmpty() && 2 * chain.size() + 1 >= best.size()) {
                break;
            }
            for (int joint : graph.jointsOf(mixer).toArray()) {
                if (routed[joint] || !isCyclic(joint) || joint == reachedBy[mixer]) {
                    continue;
                }
                int far = across(joint, mixer);
                if (!placed[Slot.PER_PART * far] && reachedBy[far] == Move.NONE) {
                    reachedBy[far] = joint;
                    queue.add(far);
                } else if (joint != reachedBy[far]) {
                    List<Integer> ear = new ArrayList<>(chain);
                    ear.add(joint);
                    chain(far, reachedBy).stream()
                            .filter(each -> !chain.contains(each))
                            .forEach(ear::add);
                    best = best.isEmpty() || ear.size() < best.size() ? ear : best;
                }
            }
        }
        layEar(best);
        return !best.isEmpty();
    }

    private void layEar(List<Integer> ear) {
        List<Integer> left = new ArrayList<>(ear);
        while (!left.isEmpty()) {
            walk(left.stream()
                    .filter(joint -> ends(joint).anyMatch(end -> placed[end]))
                    .min(Comparator.comparingDouble(joint -> graph.joint(joint).length()))
                    .orElseThrow());
            closeCycles();
            left.removeIf(joint -> routed[joint]);
        }
    }

    private List<Integer> chain(int mixer, int[] reachedBy) {
        List<Integer> chain = new ArrayList<>();
        for (int at = mixer; reachedBy[at] != Move.NONE; at = across(reachedBy[at], at)) {
            chain.add(reachedBy[at]);
        }
        return chain;
    }

    private int across(int joint, int mixer) {
        return ends(joint).map(Slot::partOf).sum() - mixer;
    }

    /** A branch is walked from its splitter's input once that has a place, so that it can share the way of the others. */
    private void walk(int index) {
        Joint joint = graph.joint(index);
        boolean backwards = !placed[joint.from()]
                || (graph.isOutlet(joint.from())
                        && !graph.isOutlet(joint.to())
                        && placed[joint.to()]
                        && !graph.isBranch(index));
        int start = backwards ? joint.to() : joint.from();
        if (tied[index]) {
            int[] block = IntStream.concat(
                            IntStream.of(index),
                            pending()
                                    .filter(each -> tied[each] && each != index)
                                    .mapToInt(Integer::intValue))
                    .toArray();
            Optional<Slack> slack = Slack.of(graph, retiming, block);
            step.add(retiming.tie(index)
                    .map(shift -> new Move(Move.Kind.FREE, start, index, shift, slack.orElse(null)))
                    .orElse(new Move(Move.Kind.EXACT, start, index, null, null)));
        } else {
            step.add(new Move(Move.Kind.FREE, start, index, null, null));
        }
        routed[index] = true;
        place(joint.other(start));
    }

    private void place(int end) {
        int first = graph.isOutlet(end) ? end : end & -Slot.PER_PART;
        Arrays.fill(placed, first, first + (graph.isOutlet(end) ? 1 : Slot.PER_PART), true);
    }
}
