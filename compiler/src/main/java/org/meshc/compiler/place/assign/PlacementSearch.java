package org.meshc.compiler.place.assign;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.meshc.compiler.place.assign.BeamSearch.Ranking;
import org.meshc.compiler.place.floorplan.Fabric;
import org.meshc.compiler.place.floorplan.SearchHints;
import org.meshc.compiler.place.graph.Embedding;
import org.meshc.compiler.place.graph.MixerGraph;
import org.meshc.compiler.place.graph.Retiming;
import org.meshc.runtime.math.Seed;

/**
 * Looks for the placement of least loss. Beam searches of doubling width go over the whole graph, each bounded by the
 * best placement so far, and between them a large-neighbourhood search lays parts of that placement again. It ends when a
 * beam was exhaustive or the steps are spent, so the result depends on the graph and the chip alone.
 */
public final class PlacementSearch {
    /** The budget, in steps for each joint and each root of the number of slots. */
    private static final long STEPS = 22_000;

    /** How many budgets it may spend while it has no placement at all. */
    private static final int PATIENCE = 16;

    /** The same in a window, once another window has a placement. */
    private static final double LATER_PATIENCE = 0.25;

    /** The same in a quick trial. */
    private static final double TRIAL_PATIENCE = 2;

    /** It goes on for at least this long after each improvement, and for as long again as that took. */
    private static final long MIN_STEPS = 4_000_000;

    private static final long MAX_STEPS = 1_500_000_000;
    private static final int MAX_WIDTH = 1 << 14;
    private static final double[] NOISES = {0.05, 0.5, 0.05, 2};
    private static final double[] PADDINGS = {2, 1, 0, 4, 1};

    /**
     * What a search found.
     *
     * @param furthest the best placement, or with none the attempt that got furthest
     * @param stuckAt the joint for which that attempt found no walk, or a negative number
     * @param isExhaustive whether there is no better placement, or with none found, none at all
     */
    public record SearchResult(boolean isPlaced, Embedding furthest, int stuckAt, boolean isExhaustive) {}

    /** One way of starting a beam, and how far it has been taken. */
    private static final class BeamSchedule {
        int width = 1;
        int passes;
        long spent;
    }

    private final OccupancyGrid grid;
    private final Expansion expansion;
    private final List<Integer> joints;
    private final boolean[] onCycle;
    private final long budget;
    private final double patience;

    /** The objective to beat while there is no placement. */
    private final double ceiling;

    private @Nullable PartialPlacement best;
    private PartialPlacement furthest;
    private long improvedAt;

    private PlacementSearch(Fabric fabric, MixerGraph graph, double patience, double ceiling) {
        SearchHints hints = fabric.floorplan.hints;
        this.patience = hints.isTrial() ? Math.min(patience, TRIAL_PATIENCE) : patience;
        this.ceiling = ceiling;
        grid = new OccupancyGrid(fabric, graph);
        expansion = new Expansion(grid);
        joints = graph.allJoints().boxed().toList();
        onCycle = Retiming.onCycles(graph);
        furthest = new PartialPlacement(graph);
        budget = hints.scaled(
                (long) Math.min(MAX_STEPS / 4.0, STEPS * (joints.size() + 8) * Math.sqrt(fabric.usableSlots + 100)));
    }

    /** Searches the windows of a very large chip, and the whole chip if none of them has room. */
    public static SearchResult run(Fabric fabric, MixerGraph graph) {
        List<BitSet> windows = SearchWindow.around(graph, fabric);
        PartialPlacement local = null;
        for (BitSet window : windows) {
            double patience = local == null ? PATIENCE / (double) windows.size() : LATER_PATIENCE;
            PlacementSearch search = new PlacementSearch(
                    fabric.within(window::get), graph, patience, local == null ? DistanceMap.FAR : local.bound);
            search.widen();
            local = search.best == null ? local : search.best;
        }
        if (local != null) {
            return new SearchResult(true, local.embedding(), Move.NONE, false);
        }
        PlacementSearch search = new PlacementSearch(fabric, graph, PATIENCE, DistanceMap.FAR);
        boolean isExhaustive = search.widen();
        PartialPlacement found = Objects.requireNonNullElse(search.best, search.furthest);
        return new SearchResult(search.best != null, found.embedding(), found.stuckAt, isExhaustive);
    }

    private long limit() {
        return best == null
                ? (long) Math.min(MAX_STEPS, patience * budget)
                : Math.min(budget, improvedAt + Math.max(improvedAt, Math.max(MIN_STEPS, budget / 12)));
    }

    private double incumbent() {
        return (best == null ? ceiling : best.bound) - Fabric.ROUNDING;
    }

    /** Returns whether a beam was exhaustive. The strategy that has had less of the work goes next. */
    private boolean widen() {
        RigidCore core = RigidCore.of(grid, onCycle).orElse(null);
        BeamSchedule whole = new BeamSchedule();
        BeamSchedule copying = new BeamSchedule();
        while (grid.steps < limit()) {
            long before = grid.steps;
            long until = Math.min(limit() + limit() / 8, before + Math.max(budget / 4, before / 2));
            BeamSchedule next = whole;
            if (core != null && copying.spent < whole.spent * Math.max(1, core.joints.size() / 6)) {
                next = copying;
                layCopies(core, copying, until);
            } else if (layWhole(whole, until)) {
                return true;
            }
            long spent = grid.steps - before;
            improve(grid.steps + spent);
            next.spent += spent;
            if ((next.passes++ % 2 == 1 || next.passes <= 4) && 2 * spent < limit() - grid.steps) {
                next.width = Math.min(MAX_WIDTH, 2 * next.width);
            }
        }
        return false;
    }

    /** Completes a placement with a beam, keeps what that finds, and returns whether it was exhaustive. */
    private boolean complete(PartialPlacement start, List<List<Move>> ears, BeamSearch beam) {
        beam.complete(start, ears).ifPresent(found -> {
            improvedAt = found.bound < incumbent() ? grid.steps : improvedAt;
            best = found;
        });
        furthest = beam.furthest.routedJoints() >= furthest.routedJoints() ? beam.furthest : furthest;
        return beam.isExhaustive;
    }

    /** While nothing has been placed, the best bounds lead to dead ends, so the ranks get more and more noise. */
    private boolean layWhole(BeamSchedule schedule, long until) {
        double noise = Math.max(NOISES[schedule.passes % NOISES.length], best == null ? schedule.passes : 0);
        Ranking ranking = new Ranking(schedule.width, noise, PADDINGS[schedule.passes % PADDINGS.length], false);
        BeamSearch beam = new BeamSearch(expansion, ranking, incumbent(), until);
        PartialPlacement empty = new PartialPlacement(grid.graph);
        return complete(empty, ears(empty, joints, schedule.passes % 3 == 2), beam);
    }

    /**
     * Copies some compact cores, and that of the best placement, and tries to complete the copies one by one. Those with
     * the best bounds are too near the edge to be completed, so their order is largely random.
     */
    private void layCopies(RigidCore core, BeamSchedule schedule, long until) {
        long before = grid.steps;
        List<PartialPlacement> originals = new ArrayList<>();
        List<PartialPlacement> roots = core.roots(6 + schedule.width);
        if (!roots.isEmpty()) {
            emptyGrid();
            BeamSearch beam =
                    new BeamSearch(expansion, new Ranking(12 * schedule.width, 0.5, 0, true), DistanceMap.FAR, until);
            List<PartialPlacement> compact = beam.advance(roots, ears(roots.get(0), core.joints, schedule.passes > 0));
            compact.stream().limit(2 + schedule.width).forEach(originals::add);
        }
        Optional.ofNullable(best).ifPresent(originals::add);
        double reach = Math.sqrt(core.joints.size());
        Ranking ranking = new Ranking(schedule.width, 2 * reach, 0, false);
        ChildPool copies = new ChildPool(expansion, ranking, 8 * ranking.capacity(), incumbent());
        emptyGrid();
        originals.forEach(original -> core.copy(original, copies::offer));
        long end = Math.min(limit(), grid.steps + 3 * (grid.steps - before));
        for (PartialPlacement copy : copies.bestFirst()) {
            if (grid.steps < Math.min(end, limit()) && copy.bound < incumbent()) {
                double allowed = copy.bound + reach * (0.5 + grid.random.nextDouble() * (1 + schedule.passes));
                BeamSearch greedy = new BeamSearch(
                        expansion, new Ranking(1, 0.2, 0, false), Math.min(incumbent(), allowed), limit());
                complete(copy, ears(copy, joints, true), greedy);
            }
        }
    }

    private void emptyGrid() {
        grid.undoTo(0);
        expansion.bound.refresh();
    }

    /** The large-neighbourhood search. It takes placements of equal loss too, so that it can cross a plateau. */
    private void improve(long until) {
        for (int failures = 0; best != null && grid.steps < Math.min(until, limit()) && failures < 20; ) {
            PartialPlacement rest = new RipUp(grid, onCycle, best).remainder().orElse(null);
            grid.steps += 20L * joints.size();
            failures = rest == null ? failures + 1 : 0;
            if (rest != null) {
                List<List<Move>> ears = ears(rest, joints, true);
                Ranking ranking = new Ranking(1 << grid.random.nextInt(4), 0.2, 0, false);
                complete(rest, ears, new BeamSearch(expansion, ranking, best.bound + Fabric.ROUNDING / 100, limit()));
            }
        }
    }

    private List<List<Move>> ears(PartialPlacement start, List<Integer> some, boolean shuffled) {
        List<Integer> order = some;
        if (shuffled) {
            int[] permutation = new Seed(grid.random.nextLong()).permutation(some.size(), some.size());
            order = Arrays.stream(permutation).mapToObj(some::get).toList();
        }
        List<List<Move>> ears = EarDecomposition.of(start, onCycle, order);
        grid.steps += 100L * ears.size() * (4 + ears.size());
        return ears;
    }
}
