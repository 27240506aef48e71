package org.meshc.compiler.place.assign;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.meshc.compiler.place.floorplan.Slot;
import org.meshc.compiler.place.graph.Extent;
import org.meshc.compiler.place.graph.LightPath;
import org.meshc.compiler.place.graph.MixerGraph;
import org.meshc.compiler.place.graph.Outlet;

/**
 * The objective of the search, and a lower bound on it for a draft. It is the loss in cells, averaged over the pairs of
 * outlets that light joins. A splitter's branches count by their total power, and a missed {@link Extent} counts far more.
 */
final class LossBound {
    /** What missing an extent by one cell costs. */
    static final double MISS = 1e5;

    /** How the losses of several paths become one. */
    private enum Pooling {
        /** Retiming adds the same to all of them, so the worst bound holds for each. */
        TIED,
        POWER
    }

    /** Paths that count together, each with a constant: its written length if they are tied, or else its share. */
    private record Term(Pooling pooling, LightPath[] paths, double[] constants) {}

    /** An extent in units of cells. */
    record Aim(int[] joints, double[] sizes, double target) {}

    private final Board board;
    private final Fabric fabric;
    private final MixerGraph graph;
    private final int firstOutlet;
    private final int[] endSums;
    private final boolean[] branches;
    private final Term[] terms;
    private final int paths;
    private final List<Aim> aims;
    private final double minCell;
    private final double nepersPerCell;
    private double padding;
    private final Distances anyPort;
    private final Distances freePort;
    private final @Nullable Distances[] named;

    LossBound(Board board, MixerGraph graph) {
        this.board = board;
        this.fabric = board.fabric;
        this.graph = graph;
        firstOutlet = graph.firstOutlet();
        endSums = graph.joints().stream()
                .mapToInt(joint -> joint.from() + joint.to())
                .toArray();
        branches = new boolean[endSums.length];
        IntStream.range(0, branches.length).forEach(joint -> branches[joint] = graph.isBranch(joint));
        List<LightPath> all = LightPath.all(graph);
        paths = Math.max(1, all.size());
        terms =
                all.stream()
                        .collect(Collectors.groupingBy(this::kin, LinkedHashMap::new, Collectors.toList()))
                        .values()
                        .stream()
                        .map(this::term)
                        .toArray(Term[]::new);
        aims = graph.extents().stream().map(this::aim).toList();
        minCell = Arrays.stream(fabric.costs, 0, fabric.lattice.cells()).min().orElse(0);
        nepersPerCell = Math.log(10) / 10 * Math.max(1e-3, fabric.cell().lossDb());
        anyPort = new Distances(board);
        freePort = new Distances(board);
        aimAtPorts(anyPort);
        refresh();
        named = new Distances[graph.ends()];
        for (int end = firstOutlet; end < graph.ends(); end++) {
            if (graph.outlet(end).slot() >= 0) {
                Distances distances = new Distances(board);
                distances.aimAt(fabric.mates[graph.outlet(end).slot()]);
                distances.spread(fabric.costs, Distances.FAR);
                named[end] = distances;
            }
        }
    }

    /** Paths with equal keys form one term. */
    private List<Integer> kin(LightPath path) {
        if (isTied(path)) {
            return List.of(graph.group(path.source()), graph.group(path.sink()), 0);
        }
        return share(path) < 1 ? List.of(path.source()) : List.of(path.source(), path.sink());
    }

    private boolean isTied(LightPath path) {
        return fabric.isRegular()
                && (graph.isOnBus(path.source()) || graph.isOnBus(path.sink()))
                && graph.sign(path.source()) == 1
                && graph.sign(path.sink()) == 1
                && Arrays.stream(path.joints())
                        .allMatch(joint -> graph.joint(joint).keepsLength());
    }

    private double share(LightPath path) {
        return Arrays.stream(path.joints())
                .mapToDouble(joint -> graph.joint(joint).share())
                .reduce(1, (a, b) -> a * b);
    }

    private double written(LightPath path) {
        return Arrays.stream(path.joints())
                .mapToDouble(joint -> graph.joint(joint).length())
                .sum();
    }

    private Term term(List<LightPath> kin) {
        LightPath[] each = kin.toArray(LightPath[]::new);
        double total = kin.stream().mapToDouble(this::share).sum();
        return isTied(each[0])
                ? new Term(
                        Pooling.TIED,
                        each,
                        kin.stream().mapToDouble(this::written).toArray())
                : new Term(
                        Pooling.POWER,
                        each,
                        kin.stream().mapToDouble(path -> share(path) / total).toArray());
    }

    private Aim aim(Extent extent) {
        double[] sizes = fabric.sizes(extent.measure());
        double target = extent.target() == 0 && extent.measure() == Extent.Measure.CELLS
                ? fabric.minRing(sizes)
                : Math.min(
                        extent.target() / fabric.unit(extent.measure()),
                        2 * Arrays.stream(sizes).sum());
        boolean whole = Arrays.stream(sizes).allMatch(size -> size == 0 || size == 1);
        return new Aim(
                extent.joints().stream().mapToInt(Integer::intValue).toArray(),
                fabric.isLength(sizes) ? fabric.lengths : sizes,
                // Every target within half a cell ranks the lengths alike, and this one's bound can be reached.
                whole && !Fabric.isMultiple(target, 1)
                        ? Math.rint(target) + Math.signum(target - Math.rint(target)) * 1e-3
                        : target);
    }

    List<Aim> aims() {
        return aims;
    }

    /** Measures the way to the ports again, on the board as it is. The bound then holds for drafts that build on it. */
    void refresh() {
        aimAtPorts(freePort);
    }

    private void aimAtPorts(Distances distances) {
        distances.clear();
        if (graph.outlets().stream().anyMatch(outlet -> outlet.slot() == Outlet.ANY_PORT)) {
            for (int port : fabric.sparePorts) {
                if (!board.isTaken(port)) {
                    distances.aimAt(fabric.mates[port]);
                }
            }
            distances.spread(fabric.costs, Distances.FAR);
        }
    }

    double of(PartialPlacement draft) {
        return estimate(draft, 0);
    }

    /**
     * A guess at what a draft will come to, if each mixer that has no place yet takes this many more cells than the least.
     * The bound alone draws a half-laid circuit to the chip's edge, where the rest of it has no room.
     */
    double estimate(PartialPlacement draft, double cellsPerMixer) {
        padding = cellsPerMixer;
        double sum = 0;
        for (Term term : terms) {
            sum += term.paths().length * of(term, draft);
        }
        double bound = sum / paths;
        for (Aim aim : aims) {
            double over = size(aim, draft) - aim.target();
            boolean whole = true;
            for (int joint : aim.joints()) {
                whole &= draft.isRouted(joint);
            }
            bound += MISS * (whole ? Math.abs(over) : Math.max(over, minMiss(aim)));
        }
        return bound;
    }

    private static double minMiss(Aim aim) {
        double off = Math.abs(aim.target() - Math.rint(aim.target()));
        return Math.abs(off - 1e-3) < 1e-9 ? off : 0;
    }

    /** The size of those of an aim's joints that have a walk. */
    double size(Aim aim, PartialPlacement draft) {
        double size = 0;
        for (int joint : aim.joints()) {
            int[] walk = draft.walks[joint];
            for (int hop = 0; hop < walk.length; hop++) {
                if (hop > 0 || graph.isOutput(graph.joint(joint).from())) {
                    size += aim.sizes()[Slot.partOf(walk[hop])];
                }
            }
            board.steps += walk.length / 4;
        }
        return size;
    }

    private double of(Term term, PartialPlacement draft) {
        LightPath[] kin = term.paths();
        if (kin.length == 1) {
            return of(kin[0], draft);
        }
        double pooled = term.pooling() == Pooling.TIED ? Double.NEGATIVE_INFINITY : 0;
        for (int index = 0; index < kin.length; index++) {
            double loss = of(kin[index], draft);
            pooled = term.pooling() == Pooling.TIED
                    ? Math.max(pooled, loss - term.constants()[index])
                    : pooled + term.constants()[index] * Math.exp(Math.min(600, nepersPerCell * loss));
            if (loss == Distances.FAR) {
                return loss;
            }
        }
        return term.pooling() == Pooling.TIED ? pooled : Math.log(pooled) / nepersPerCell;
    }

    /** What is routed counts as it is. Each gap counts as the longer of its joints' bounds and the way across the chip. */
    private double of(LightPath path, PartialPlacement draft) {
        int[] joints = path.joints();
        double loss = 0;
        double gap = 0;
        int anchor = PartialPlacement.NOWHERE;
        boolean shared = false;
        for (int index = 0; index < joints.length; index++) {
            int joint = joints[index];
            int end = endSums[joint] - path.starts()[index];
            if (draft.isRouted(joint)) {
                loss += draft.costs[joint];
            } else {
                anchor = anchor == PartialPlacement.NOWHERE ? path.starts()[index] : anchor;
                gap += draft.costs[joint];
                shared |= branches[joint];
                if (end < firstOutlet && !draft.isPlaced(end)) {
                    gap += minCell + padding;
                    continue;
                }
                loss += Math.max(gap, across(anchor, end, draft, shared ? anyPort : freePort));
                gap = 0;
                anchor = PartialPlacement.NOWHERE;
                shared = false;
            }
            if (end < firstOutlet) {
                loss += fabric.costs[Slot.partOf(draft.slots[end])];
            }
        }
        board.steps += 1 + joints.length / 2;
        return loss;
    }

    private double across(int one, int other, PartialPlacement draft, Distances ports) {
        for (int side = 0; side < 2; side++) {
            int target = side == 0 ? one : other;
            int start = one + other - target;
            if (target >= firstOutlet && draft.isPlaced(start)) {
                Distances distances = named[target] != null ? named[target] : draft.isPlaced(target) ? anyPort : ports;
                if (named[target] != null || named[start] == null || !draft.isPlaced(target)) {
                    int slot = draft.slots[start];
                    return Math.min(distances.from(slot), distances.from(draft.isUndecided(start) ? slot ^ 1 : slot));
                }
            }
        }
        return 0;
    }

    /** A lower bound on the cost of a joint that leads from a place to a port. */
    double toPort(int joint, PartialPlacement draft) {
        return across(graph.joint(joint).from(), graph.joint(joint).to(), draft, branches[joint] ? anyPort : freePort);
    }
}
