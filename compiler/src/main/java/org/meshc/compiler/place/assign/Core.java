package org.meshc.compiler.place.assign;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.meshc.compiler.place.floorplan.Lattice;
import org.meshc.compiler.place.floorplan.Slot;
import org.meshc.compiler.place.graph.Joint;
import org.meshc.compiler.place.graph.MixerGraph;
import org.meshc.compiler.place.graph.Partition;
import org.meshc.runtime.math.Seed;

/**
 * The largest set of mixers that cycles tie together. Laid near the ports, a large one runs out of room long after the
 * choices that doomed it. So it is also laid in the middle of the chip, as compactly as can be, and then copied to every
 * place where the same turns close the same cycles. On a lattice those are its shifts, rotations and mirror images.
 */
final class Core {
    /** With fewer mixers and no bus, the search finds every copy by itself. */
    private static final int MIN_MIXERS = 3;

    /** A joint, and the end from which it is copied. */
    private record Leg(int joint, int start) {}

    private final Board board;
    private final Fabric fabric;
    private final MixerGraph graph;
    private final List<Integer> joints;
    private final int root;

    /** Breadth first from the root. */
    private final List<Leg> legs = new ArrayList<>();

    private final PartialPlacement empty;

    private Core(Board board, MixerGraph graph, List<Integer> joints) {
        this.board = board;
        this.fabric = board.fabric;
        this.graph = graph;
        this.joints = joints;
        this.root = Slot.partOf(graph.joint(joints.get(joints.size() / 2)).from());
        this.empty = new PartialPlacement(graph);
        Set<Integer> left = new HashSet<>(joints);
        for (Deque<Integer> mixers = new ArrayDeque<>(List.of(root)); !mixers.isEmpty(); ) {
            int mixer = mixers.remove();
            graph.jointsOf(mixer).filter(left::remove).forEach(index -> {
                Joint joint = graph.joint(index);
                int start = Slot.partOf(joint.from()) == mixer ? joint.from() : joint.to();
                legs.add(new Leg(index, start));
                mixers.add(Slot.partOf(joint.other(start)));
            });
        }
    }

    static Optional<Core> of(Board board, MixerGraph graph, boolean[] tied) {
        Partition pieces = new Partition(graph.groups());
        List<Integer> inner = IntStream.range(0, tied.length)
                .filter(joint -> !graph.isOutlet(graph.joint(joint).from())
                        && !graph.isOutlet(graph.joint(joint).to())
                        && tied[joint])
                .boxed()
                .toList();
        inner.stream()
                .map(graph::joint)
                .forEach(joint -> pieces.join(graph.group(joint.from()), graph.group(joint.to())));
        return inner.stream()
                .collect(Collectors.groupingBy(
                        joint -> pieces.of(graph.group(graph.joint(joint).from())), TreeMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .max(Comparator.comparingInt(piece -> piece.getValue().size()))
                .filter(piece -> IntStream.range(0, graph.mixers().size())
                                        .filter(mixer -> pieces.of(mixer) == piece.getKey())
                                        .count()
                                >= MIN_MIXERS
                        || IntStream.range(graph.firstOutlet(), graph.ends()).anyMatch(graph::isOnBus))
                .filter(piece -> piece.getValue().stream().noneMatch(graph::isBranch))
                .map(piece -> new Core(board, graph, piece.getValue()));
    }

    List<Integer> joints() {
        return joints;
    }

    /** Drafts with only the root placed, on cells that are far from every way off the chip. */
    List<PartialPlacement> roots(int count, SplittableRandom random) {
        board.load(graph, empty);
        Distances edge = new Distances(board);
        Arrays.stream(fabric.drains).forEach(edge::aimAt);
        edge.spread(fabric.lengths, Distances.FAR);
        Seed chance = new Seed(random.nextLong());
        return IntStream.range(0, Slot.PER_PART * fabric.lattice.cells())
                .filter(slot -> slot % 2 == 0 && board.isVacant(slot))
                .boxed()
                .sorted(Comparator.comparingDouble(
                        slot -> 2 * chance.uniform(slot) - Math.min(edge.from(slot), edge.from(slot ^ Slot.BAR))))
                .limit(count)
                .map(slot -> {
                    PartialPlacement draft = new PartialPlacement(empty);
                    IntStream.range(0, Slot.PER_PART)
                            .forEach(end -> draft.slots[Slot.PER_PART * root + end] = slot ^ end);
                    draft.undecided[2 * root + 1] = graph.mixers().get(root).isTrimmed();
                    draft.hash = new Seed(0).split(slot).key();
                    return draft;
                })
                .toList();
    }

    /** Hands over the core of a draft at every place that has room for it. */
    void copy(PartialPlacement original, Consumer<PartialPlacement> sink) {
        for (int slot = 0; slot < Slot.PER_PART * fabric.lattice.cells(); slot++) {
            board.clear();
            PartialPlacement copy = new PartialPlacement(empty);
            board.steps += graph.ends() / 8;
            if (place(Slot.PER_PART * root, slot, original, copy)
                    && legs.stream().allMatch(leg -> follow(leg, original, copy))) {
                System.arraycopy(original.offsets, 0, copy.offsets, 0, copy.offsets.length);
                copy.hash = new Seed(original.hash).split(slot).key();
                sink.accept(copy);
            }
        }
    }

    private boolean place(int end, int slot, PartialPlacement original, PartialPlacement copy) {
        if (!board.isVacant(slot) || !isAlike(slot, original.slots[end])) {
            return false;
        }
        for (int turn = 0; turn < Slot.PER_PART; turn++) {
            int each = end ^ turn;
            copy.slots[each] = slot ^ original.slots[end] ^ original.slots[each];
            board.take(copy.slots[each]);
            copy.undecided[each >> 1] = graph.mixers().get(Slot.partOf(end)).isTrimmed()
                    && IntStream.of(each, each ^ 1)
                            .flatMap(at -> Arrays.stream(graph.jointsAt(at)))
                            .noneMatch(joints::contains);
        }
        return true;
    }

    private boolean isAlike(int slot, int other) {
        return fabric.lengths[Slot.partOf(slot)] == fabric.lengths[Slot.partOf(other)];
    }

    private boolean follow(Leg leg, PartialPlacement original, PartialPlacement copy) {
        Joint joint = graph.joint(leg.joint());
        boolean forwards = leg.start() == joint.from();
        int[] model = forwards ? original.walks[leg.joint()] : fabric.reversed(original.walks[leg.joint()]);
        int[] walk = new int[model.length];
        walk[0] = copy.slots[leg.start()];
        board.steps += 4 + walk.length;
        for (int hop = 1; hop < walk.length; hop++) {
            int entry = fabric.mates[walk[hop - 1]];
            int turn = fabric.mates[model[hop - 1]] ^ model[hop];
            if (entry == Lattice.OPEN
                    || board.isTaken(entry)
                    || !board.canTurn(entry, turn)
                    || !isAlike(entry, model[hop])) {
                return false;
            }
            walk[hop] = entry ^ turn;
            board.take(entry);
            board.take(walk[hop]);
            copy.costs[leg.joint()] += fabric.costs[Slot.partOf(entry)];
        }
        int end = joint.other(leg.start());
        int last = fabric.mates[walk[walk.length - 1]];
        if (last == Lattice.OPEN
                || !(copy.isPlaced(end) ? copy.slots[end] == last : place(end, last, original, copy))) {
            return false;
        }
        copy.walks[leg.joint()] = forwards ? walk : fabric.reversed(walk);
        copy.hops += walk.length - 1;
        return true;
    }
}
