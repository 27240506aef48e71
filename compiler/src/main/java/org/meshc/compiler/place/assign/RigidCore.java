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
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.compiler.place.floorplan.Fabric;
import org.meshc.compiler.place.floorplan.Slot;
import org.meshc.compiler.place.graph.DisjointSets;
import org.meshc.compiler.place.graph.MixerGraph;
import org.meshc.runtime.math.Seed;

/**
 * The largest set of mixers that cycles tie together. Laid near the ports, a large one runs out of room long after the
 * choices that caused that. So it is also laid in the middle of the chip, as compactly as can be, and then copied to every
 * place where the same turns close the same cycles. On a lattice those are its shifts, rotations and mirror images.
 */
final class RigidCore {
    /** With fewer mixers and no bus, the search finds every copy by itself. */
    private static final int MIN_MIXERS = 3;

    final List<Integer> joints;

    private final OccupancyGrid grid;
    private final Fabric fabric;
    private final MixerGraph graph;
    private final PartialPlacement empty;

    /** The first end of the mixer from which the core is laid. */
    private final int root;

    /** Each joint, breadth first from the root, with the end from which it is copied. */
    private final Map<Integer, Integer> starts = new LinkedHashMap<>();

    private RigidCore(OccupancyGrid grid, List<Integer> joints) {
        this.grid = grid;
        this.joints = joints;
        fabric = grid.fabric;
        graph = grid.graph;
        empty = new PartialPlacement(graph);
        root = Slot.in(Slot.partOf(graph.from(joints.get(joints.size() / 2))), 0);
        for (Deque<Integer> mixers = new ArrayDeque<>(List.of(Slot.partOf(root))); !mixers.isEmpty(); ) {
            int mixer = mixers.remove();
            for (int joint : graph.jointsOf(mixer).filter(joints::contains).toArray()) {
                int start = Slot.partOf(graph.from(joint)) == mixer ? graph.from(joint) : graph.to(joint);
                if (starts.putIfAbsent(joint, start) == null) {
                    mixers.add(Slot.partOf(graph.across(joint, start)));
                }
            }
        }
    }

    static Optional<RigidCore> of(OccupancyGrid grid, boolean[] onCycle) {
        MixerGraph graph = grid.graph;
        int[] inner = graph.allJoints()
                .filter(joint -> onCycle[joint] && graph.isInner(joint))
                .toArray();
        DisjointSets pieces = new DisjointSets(graph.groups);
        for (int joint : inner) {
            pieces.union(graph.group(graph.from(joint)), graph.group(graph.to(joint)));
        }
        Map<Integer, List<Integer>> byPiece = new TreeMap<>();
        for (int joint : inner) {
            byPiece.computeIfAbsent(pieces.find(graph.group(graph.from(joint))), piece -> new ArrayList<>())
                    .add(joint);
        }
        List<Integer> largest = byPiece.values().stream()
                .max(Comparator.comparingInt(List::size))
                .orElse(List.of());
        long mixers = largest.stream()
                .flatMapToInt(graph::endsOf)
                .map(Slot::partOf)
                .distinct()
                .count();
        boolean hasBus = IntStream.range(graph.firstOutlet, graph.ends).anyMatch(graph::isOnBus);
        return mixers >= (hasBus ? 1 : MIN_MIXERS) && largest.stream().noneMatch(graph::isBranch)
                ? Optional.of(new RigidCore(grid, largest))
                : Optional.empty();
    }

    /** Placements of the root alone, on cells that are far from every way off the chip. */
    List<PartialPlacement> roots(int count) {
        grid.load(empty);
        DistanceMap edge = new DistanceMap(grid);
        Arrays.stream(fabric.drains).forEach(exit -> edge.offer(exit, 0));
        edge.spread(fabric.lengths, DistanceMap.FAR);
        Seed noise = new Seed(grid.random.nextLong());
        Comparator<Integer> innerFirst = Comparator.comparingDouble(
                slot -> 2 * noise.uniform(slot) - Math.min(edge.from(slot), edge.from(slot ^ Slot.BAR)));
        Stream<Integer> slots = grid.vacantSlots().filter(slot -> slot % 2 == 0).boxed();
        return slots.sorted(innerFirst).limit(count).map(this::rootAt).toList();
    }

    private PartialPlacement rootAt(int slot) {
        PartialPlacement partial = new PartialPlacement(empty);
        partial.place(root, slot);
        partial.hash = new Seed(0).split(slot).key();
        return partial;
    }

    /** Hands over a copy of a placement's core at every place that has room for it. */
    void copy(PartialPlacement original, Consumer<PartialPlacement> sink) {
        for (int slot = 0; slot < Slot.in(fabric.lattice.cells(), 0); slot++) {
            grid.undoTo(0);
            PartialPlacement copy = new PartialPlacement(empty);
            grid.steps += graph.ends / 8;
            if (copyMixer(root, slot, original, copy)
                    && starts.entrySet().stream()
                            .allMatch(start -> copyWalk(start.getKey(), start.getValue(), original, copy))) {
                System.arraycopy(original.offsets, 0, copy.offsets, 0, graph.groups);
                IntStream.range(0, graph.firstOutlet).forEach(copy::relax);
                copy.hash = new Seed(original.hash).split(slot).key();
                sink.accept(copy);
            }
        }
    }

    private boolean copyMixer(int end, int slot, PartialPlacement original, PartialPlacement copy) {
        if (!grid.isVacant(slot) || !isAlike(slot, original.slots[end])) {
            return false;
        }
        copy.placeLike(original, end, slot);
        grid.takeFor(end, slot);
        return true;
    }

    private boolean isAlike(int slot, int other) {
        return fabric.lengths[Slot.partOf(slot)] == fabric.lengths[Slot.partOf(other)];
    }

    private boolean copyWalk(int joint, int start, PartialPlacement original, PartialPlacement copy) {
        boolean isForwards = start == graph.from(joint);
        int[] model = isForwards ? original.walks[joint] : fabric.reversed(original.walks[joint]);
        int[] walk = new int[model.length];
        walk[0] = copy.slots[start];
        grid.steps += 4 + walk.length;
        for (int hop = 1; hop < walk.length; hop++) {
            int entry = fabric.mates[walk[hop - 1]];
            int turn = fabric.mates[model[hop - 1]] ^ model[hop];
            if (grid.isTaken(entry) || !grid.canTurn(entry, turn) || !isAlike(entry, model[hop])) {
                return false;
            }
            walk[hop] = entry ^ turn;
            grid.take(entry);
            grid.take(walk[hop]);
            copy.costs[joint] += fabric.costs[Slot.partOf(entry)];
        }
        copy.walks[joint] = isForwards ? walk : fabric.reversed(walk);
        copy.hops += walk.length - 1;
        int goal = graph.across(joint, start);
        int last = fabric.mates[walk[walk.length - 1]];
        return copy.isPlaced(goal) ? copy.slots[goal] == last : copyMixer(goal, last, original, copy);
    }
}
