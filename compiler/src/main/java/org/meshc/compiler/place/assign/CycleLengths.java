package org.meshc.compiler.place.assign;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import org.meshc.compiler.place.floorplan.Fabric;
import org.meshc.compiler.place.floorplan.Slot;
import org.meshc.compiler.place.graph.MixerGraph;
import org.meshc.compiler.place.graph.Retiming;

/** The lengths that a graph's cycles allow for the walk of a move, given the offsets that the earlier moves have set. */
final class CycleLengths {
    /** How far a cycle may be from its written length, on a chip whose lengths have no common step. */
    private static final double TOLERANCE = 0.02;

    private final OccupancyGrid grid;
    private final Fabric fabric;
    private final MixerGraph graph;
    private final LossBound bound;
    private final DoubleSummaryStatistics cells;

    CycleLengths(OccupancyGrid grid, LossBound bound) {
        this.grid = grid;
        this.bound = bound;
        fabric = grid.fabric;
        graph = grid.graph;
        cells = Arrays.stream(fabric.lengths, 0, fabric.lattice.cells()).summaryStatistics();
    }

    Slack.LengthRange allowed(Move move, PartialPlacement partial) {
        if (move.isExact()) {
            double length = wanted(move.joint(), partial, 0);
            double tolerance = Fabric.ROUNDING + tolerance(move.joint());
            return new Slack.LengthRange(length - tolerance, length + tolerance);
        }
        Slack slack = move.slack();
        if (slack == null) {
            return new Slack.LengthRange(0, DistanceMap.FAR);
        }
        double[] growths = new double[slack.joints().length];
        Arrays.setAll(growths, at -> minGrowth(slack.joints()[at], partial));
        Slack.LengthRange growth = slack.range(growths, grid);
        double min = wanted(move.joint(), partial, cells.getMax()) + growth.min() - Fabric.ROUNDING / 2;
        double max = wanted(move.joint(), partial, cells.getMin()) + growth.max() + Fabric.ROUNDING;
        return new Slack.LengthRange(Math.max(0, min), max);
    }

    /** By how much a joint must at least grow, to reach its port. */
    private double minGrowth(int joint, PartialPlacement partial) {
        double shortest = fabric.costs == fabric.lengths
                ? bound.distance(graph.from(joint), graph.to(joint), graph.isBranch(joint), partial)
                : 0;
        return shortest
                - wanted(joint, partial, cells.getMin())
                - (fabric.isDiscrete() ? 0 : Fabric.ROUNDING + tolerance(joint));
    }

    private double tolerance(int joint) {
        return fabric.isDiscrete() ? 0 : TOLERANCE * graph.joint(joint).length();
    }

    /** Moves a placement's offsets so that they ask for this length of a move's walk. The move's ends must be placed. */
    void retime(Move move, double length, PartialPlacement partial) {
        Retiming.Shift shift = move.shift();
        if (shift != null) {
            shift.apply(partial.offsets, length - wanted(move.joint(), partial, 0));
        }
    }

    /** The length that the offsets ask of a joint's walk, with a guess at the length of a cell that is not chosen yet. */
    double wanted(int joint, PartialPlacement partial, double guess) {
        double ends = cellAt(graph.from(joint), partial, guess) + cellAt(graph.to(joint), partial, guess);
        return graph.length(joint, partial.offsets) - ends;
    }

    private double cellAt(int end, PartialPlacement partial, double guess) {
        return !graph.isOutput(end)
                ? 0
                : partial.isPlaced(end) ? fabric.lengths[Slot.partOf(partial.slots[end])] : guess;
    }
}
