package org.meshc.compiler.place.assign;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import org.meshc.compiler.place.floorplan.Fabric;
import org.meshc.compiler.place.floorplan.Slot;
import org.meshc.compiler.place.graph.LightPath;
import org.meshc.compiler.place.graph.MixerGraph;
import org.meshc.compiler.place.graph.Outlet;

/**
 * The objective of the search, and a lower bound on it for a partial placement. It is the loss in cells, averaged over
 * the pairs of outlets that light joins. A splitter's branches count by their total power, and a missed {@link
 * ExtentTarget} counts far more.
 */
final class LossBound {
    /**
     * Paths that count together, each with a constant.
     *
     * @param isTied whether retiming adds the same to all, so that the worst bound holds for each. The constants are then
     *     their written lengths, and otherwise their shares of the power
     */
    private record PathGroup(boolean isTied, LightPath[] paths, double[] constants) {}

    final List<ExtentTarget> extents;

    private final OccupancyGrid grid;
    private final Fabric fabric;
    private final MixerGraph graph;
    private final PathGroup[] terms;
    private final int pathCount;
    private final double minCell;
    private final double nepersPerCell;

    // The distances to a spare port on the empty grid, to one that is still free, and to each named outlet.
    private final DistanceMap anyPort;
    private final DistanceMap freePort;
    private final @Nullable DistanceMap[] named;

    LossBound(OccupancyGrid grid) {
        this.grid = grid;
        fabric = grid.fabric;
        graph = grid.graph;
        List<LightPath> all = LightPath.all(graph);
        pathCount = Math.max(1, all.size());
        Map<List<Integer>, List<LightPath>> byTerm =
                all.stream().collect(Collectors.groupingBy(this::termKey, LinkedHashMap::new, Collectors.toList()));
        terms = byTerm.values().stream().map(this::term).toArray(PathGroup[]::new);
        extents = graph.extents.stream()
                .map(each -> ExtentTarget.of(each, fabric))
                .toList();
        minCell = Arrays.stream(fabric.costs, 0, fabric.lattice.cells()).min().orElse(0);
        nepersPerCell = Math.log(10) / 10 * Math.max(1e-3, fabric.lattice.cell().lossDb());
        anyPort = spreadFromPorts(new DistanceMap(grid));
        freePort = spreadFromPorts(new DistanceMap(grid));
        named = new DistanceMap[graph.ends];
        for (int end = graph.firstOutlet; end < graph.ends; end++) {
            if (graph.outlet(end).slot() >= 0) {
                DistanceMap distances = new DistanceMap(grid);
                distances.addTarget(graph.outlet(end).slot(), 0);
                distances.spread(fabric.costs, DistanceMap.FAR);
                named[end] = distances;
            }
        }
    }

    private List<Integer> termKey(LightPath path) {
        if (isTied(path)) {
            return List.of(graph.group(path.source()), graph.group(path.sink()), 0);
        }
        return path.share(graph) < 1 ? List.of(path.source()) : List.of(path.source(), path.sink());
    }

    private boolean isTied(LightPath path) {
        boolean isOnBus = graph.isOnBus(path.source()) || graph.isOnBus(path.sink());
        boolean isForwards = graph.sign(path.source()) == 1 && graph.sign(path.sink()) == 1;
        return fabric.isRegular && isOnBus && isForwards && path.keepsLength(graph);
    }

    private PathGroup term(List<LightPath> paths) {
        boolean isTied = isTied(paths.get(0));
        double total = paths.stream().mapToDouble(path -> path.share(graph)).sum();
        DoubleStream constants =
                paths.stream().mapToDouble(path -> isTied ? path.length(graph) : path.share(graph) / total);
        return new PathGroup(isTied, paths.toArray(LightPath[]::new), constants.toArray());
    }

    /** Measures the way to the ports again, on the grid as it is. The bound then holds for placements that build on it. */
    void refresh() {
        spreadFromPorts(freePort);
    }

    private DistanceMap spreadFromPorts(DistanceMap distances) {
        distances.clear();
        if (graph.outlets.stream().anyMatch(outlet -> outlet.slot() == Outlet.ANY_PORT)) {
            grid.freePorts().forEach(port -> distances.addTarget(port, 0));
            distances.spread(fabric.costs, DistanceMap.FAR);
        }
        return distances;
    }

    double of(PartialPlacement partial) {
        return estimate(partial, 0);
    }

    /**
     * A guess at the final objective, if each mixer that has no place yet takes this many more cells than the minimum.
     * The bound alone draws a half-laid circuit to the chip's edge, where the rest of it has no room.
     */
    double estimate(PartialPlacement partial, double padding) {
        double sum = 0;
        for (PathGroup term : terms) {
            sum += term.paths.length * loss(term, partial, padding);
        }
        double bound = sum / pathCount;
        for (ExtentTarget extent : extents) {
            bound += extent.penalty(partial, grid);
        }
        return bound;
    }

    private double loss(PathGroup term, PartialPlacement partial, double padding) {
        double pooled = term.isTied ? Double.NEGATIVE_INFINITY : 0;
        for (int index = 0; index < term.paths.length; index++) {
            double loss = loss(term.paths[index], partial, padding);
            if (term.paths.length == 1 || loss == DistanceMap.FAR) {
                return loss;
            }
            pooled = term.isTied
                    ? Math.max(pooled, loss - term.constants[index])
                    : pooled + term.constants[index] * Math.exp(Math.min(600, nepersPerCell * loss));
        }
        return term.isTied ? pooled : Math.log(pooled) / nepersPerCell;
    }

    /** What is routed counts as it is. Each gap counts as the longer of its joints' bounds and the way across the chip. */
    private double loss(LightPath path, PartialPlacement partial, double padding) {
        double loss = 0;
        double gap = 0;
        int gapStart = PartialPlacement.NOWHERE;
        boolean hasBranch = false;
        for (int index = 0; index < path.joints().length; index++) {
            int joint = path.joints()[index];
            int end = graph.across(joint, path.starts()[index]);
            if (partial.isRouted(joint)) {
                loss += partial.costs[joint];
            } else {
                gapStart = gapStart == PartialPlacement.NOWHERE ? path.starts()[index] : gapStart;
                gap += partial.costs[joint];
                hasBranch |= graph.isBranch(joint);
                if (!graph.isOutlet(end) && !partial.isPlaced(end)) {
                    gap += minCell + padding;
                    continue;
                }
                loss += Math.max(gap, distance(gapStart, end, hasBranch, partial));
                gap = 0;
                gapStart = PartialPlacement.NOWHERE;
                hasBranch = false;
            }
            loss += graph.isOutlet(end) ? 0 : fabric.costs[Slot.partOf(partial.slots[end])];
        }
        grid.steps += 1 + path.joints().length / 2;
        return loss;
    }

    /** A lower bound on the cost between two ends. It is 0 unless one is an outlet and the other has a place. */
    double distance(int one, int other, boolean hasBranch, PartialPlacement partial) {
        for (int side = 0; side < 2; side++) {
            int outlet = side == 0 ? one : other;
            int start = one + other - outlet;
            if (graph.isOutlet(outlet) && partial.isPlaced(start)) {
                DistanceMap own = named[outlet];
                if (own != null) {
                    return own.from(start, partial);
                }
                if (named[start] == null || !partial.isPlaced(outlet)) {
                    return (hasBranch || partial.isPlaced(outlet) ? anyPort : freePort).from(start, partial);
                }
            }
        }
        return 0;
    }
}
