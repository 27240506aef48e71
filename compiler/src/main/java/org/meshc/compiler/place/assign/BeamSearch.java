package org.meshc.compiler.place.assign;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.meshc.compiler.place.floorplan.Fabric;
import org.meshc.compiler.place.graph.MixerGraph;
import org.meshc.compiler.place.trim.Trimmer;

/**
 * One beam search along the ears of a graph: after each ear, only the placements with the best ranks go on. If none was
 * ever dropped, the search was exhaustive.
 */
final class BeamSearch {
    /** How many placements are kept for each that is expanded, in case those before them have no children. */
    private static final int RESERVE = 6;

    /** Once its steps are spent, a beam still tries this many parents for each ear, so that it can finish. */
    private static final int LAST_TRIES = 2;

    /**
     * How a beam ranks its placements, and how many of them it expands.
     *
     * @param noise how much randomness each ear adds to the ranks, in cells
     * @param padding as {@link LossBound#estimate} takes it
     * @param isCompact whether only the cells in use count, and not the loss
     */
    record Ranking(int width, double noise, double padding, boolean isCompact) {
        int capacity() {
            return RESERVE * (width + 2);
        }
    }

    boolean isExhaustive = true;

    /** The best placement after the last ear that had any. */
    PartialPlacement furthest;

    private final Expansion expansion;
    private final OccupancyGrid grid;
    private final Ranking ranking;
    private final double incumbent;
    private final long stepLimit;

    /** The joints that have closed a cycle so far. */
    private final List<Integer> closing = new ArrayList<>();

    BeamSearch(Expansion expansion, Ranking ranking, double incumbent, long stepLimit) {
        this.expansion = expansion;
        this.ranking = ranking;
        this.incumbent = incumbent;
        this.stepLimit = stepLimit;
        grid = expansion.grid;
        furthest = new PartialPlacement(grid.graph);
    }

    /** The best complete placement below the incumbent whose phases can be set. */
    Optional<PartialPlacement> complete(PartialPlacement start, List<List<Move>> ears) {
        List<PartialPlacement> complete = new ArrayList<>(advance(List.of(start), ears));
        complete.sort(Comparator.comparingDouble(partial -> partial.bound + Fabric.ROUNDING * partial.hops));
        for (PartialPlacement partial : complete) {
            grid.load(partial);
            if (hasHeaters(partial) && canTrim(partial)) {
                return Optional.of(partial);
            }
        }
        return Optional.empty();
    }

    /** The placements that got through every ear, best first. */
    List<PartialPlacement> advance(List<PartialPlacement> starts, List<List<Move>> ears) {
        IntStream joints = ears.stream().flatMap(List::stream).mapToInt(Move::joint);
        int[] order = joints.filter(joint -> joint != Move.NONE).toArray();
        List<PartialPlacement> beam = starts;
        for (List<Move> ear : ears) {
            furthest = beam.get(0);
            beam = nextLevel(beam, ear, order);
            if (beam.isEmpty()) {
                furthest.stuckAt = ear.get(ear.size() - 1).joint();
                return beam;
            }
            ear.stream().filter(Move::isExact).forEach(move -> closing.add(move.joint()));
        }
        furthest = beam.get(0);
        return beam;
    }

    private List<PartialPlacement> nextLevel(List<PartialPlacement> parents, List<Move> ear, int[] order) {
        int width = ranking.width;
        boolean isSeed = ear.get(0).kind() == Move.Kind.SEED;
        int capacity = ranking.capacity() * (isSeed && parents.size() == 1 ? 8 : 1);
        int evenShare = capacity / Math.min(width, parents.size()) / (isSeed ? 1 : 2);
        // The ways to lay a bus are costly to find, and differ little in what they leave for the rest.
        boolean isBus = ear.size() > 1 && ear.stream().allMatch(move -> grid.graph.isOutlet(move.goal()));
        int childLimit = isBus ? 1 + width / 4 : Math.max(3 + (int) Math.sqrt(width), evenShare);
        ChildPool children = new ChildPool(expansion, ranking, capacity, incumbent);
        Queue<PartialPlacement> queue = new PriorityQueue<>(ChildPool.BY_RANK);
        queue.addAll(parents);
        for (int expandedParents = 0; expandedParents < width && !queue.isEmpty(); ) {
            if (grid.steps >= stepLimit && (expandedParents > 0 || parents.size() - queue.size() >= LAST_TRIES)) {
                break;
            }
            PartialPlacement parent = queue.remove();
            grid.load(parent);
            boolean worsened = !ranking.isCompact && tighten(parent, order, children);
            if (worsened && !queue.isEmpty() && parent.rank > queue.element().rank) {
                queue.add(parent);
            } else if (parent.bound < incumbent && isViable(parent)) {
                int before = children.offered;
                isExhaustive &= expansion.expand(parent, ear, childLimit, children);
                expandedParents += children.offered > before ? 1 : 0;
            }
        }
        isExhaustive &= queue.isEmpty() && !children.hasOverflowed();
        return children.bestFirst();
    }

    /** Bounds a parent again on the grid that holds it. Returns whether the bound rose, but stayed below the incumbent. */
    private boolean tighten(PartialPlacement parent, int[] order, ChildPool pool) {
        double before = parent.bound;
        expansion.bound.refresh();
        expansion.trees.tighten(parent, order);
        parent.bound = expansion.bound.of(parent);
        pool.rank(parent);
        return parent.bound > before + Fabric.ROUNDING && parent.bound < incumbent;
    }

    /** A cycle with a heater of its own can always be trimmed. Only where one has none is the whole system solved. */
    private boolean isViable(PartialPlacement partial) {
        return hasHeaters(partial)
                && (closing.stream().allMatch(joint -> grid.hasOwnHeater(partial.walks[joint])) || canTrim(partial));
    }

    /** Whether each walk with a free shifter has a heater to itself. */
    private boolean hasHeaters(PartialPlacement partial) {
        MixerGraph graph = grid.graph;
        IntPredicate hasHeater = joint -> graph.isBranch(joint)
                ? partial.embedding().ownParts(joint).anyMatch(grid.fabric.floorplan::hasFreeHeater)
                : grid.hasOwnHeater(partial.walks[joint]);
        IntStream free = graph.allJoints().filter(joint -> graph.joint(joint).hasFreeShifters());
        return free.filter(partial::isRouted).allMatch(hasHeater);
    }

    private boolean canTrim(PartialPlacement partial) {
        grid.steps += 30L * (partial.hops + partial.walks.length);
        return new Trimmer(grid.fabric.floorplan, partial.embedding()).canTrim();
    }
}
