package org.meshc.compiler.place.assign;

import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.meshc.compiler.place.floorplan.Fabric;
import org.meshc.compiler.place.floorplan.Slot;
import org.meshc.runtime.math.Seed;

/** Finds the walks of one move whose sizes suit the current depth, and goes on to the next move from each of them. */
final class MoveSearch {
    private final DepthFirstPass pass;
    private final Expansion expansion;
    private final OccupancyGrid grid;
    private final int index;
    private final Move move;
    private final PartialPlacement partial;
    private final WalkEnumerator enumerator;

    /** Whether the goal's places are known, so that distances can guide the walks. */
    private final boolean isGuided;

    /** The extent that this move completes. */
    private final @Nullable ExtentTarget extent;

    /** What each part adds to the size of a walk. */
    private final double[] sizes;

    private int walks;

    MoveSearch(DepthFirstPass pass, int index, PartialPlacement partial) {
        this.pass = pass;
        this.index = index;
        this.partial = partial;
        expansion = pass.ear.expansion;
        grid = expansion.grid;
        move = pass.ear.moves.get(index);
        enumerator = expansion.enumerator(index);
        isGuided = grid.graph.isOutlet(move.goal()) || partial.isPlaced(move.goal());
        ExtentTarget own = expansion.extents[move.joint()];
        extent = own != null && own.unroutedJoints(partial) == 1 ? own : null;
        boolean isOnCycle = move.isExact() || move.shift() != null;
        sizes = isOnCycle ? grid.fabric.lengths : extent != null ? extent.sizes() : grid.fabric.costs;
    }

    /** Takes the excess of the moves before it. */
    void run(double excess) {
        grid.steps += 4;
        Slack.LengthRange allowed = expansion.lengths.allowed(move, partial);
        if (allowed.max() < Math.max(0, allowed.min())) {
            return;
        }
        List<WalkPrefix> prefixes = WalkPrefix.all(grid, partial, move.start(), sizes);
        double shortest = isGuided ? shortest(prefixes, allowed) : 0;
        if (shortest > allowed.max() || shortest == DistanceMap.FAR) {
            return;
        }
        pass.allowFor(index, shortest, prefixes.size());
        SizeWindow window = window(allowed, shortest, excess);
        double stride = partial.isPlaced(move.goal()) ? expansion.periodicity.period : grid.fabric.step;
        boolean hasSteps = sizes == grid.fabric.lengths && grid.fabric.isDiscrete() && grid.fabric.step > 0;
        double longest = hasSteps ? window.largest(shortest, stride) : window.upper();
        boolean pruned = longest < 0 || enumerate(prefixes, window, longest);
        if (!pass.ear.isWorthDeepening && window.upper() < allowed.max()) {
            pass.ear.isWorthDeepening = extent == null
                    ? pruned && mayImproveAt(window.upper())
                    : (pruned || window.lower() > shortest) && mayImproveByMissing(window);
        }
    }

    /** The least size from any prefix to the goal, found within ever larger radii. */
    private double shortest(List<WalkPrefix> prefixes, Slack.LengthRange allowed) {
        DistanceMap distances = enumerator.distances;
        expansion.goals.setTargets(distances, move, (allowed.min() + allowed.max()) / 2, partial);
        for (double radius = move.isExact() ? allowed.max() : 2; ; radius += 1 + radius / 4) {
            distances.spread(sizes, radius);
            double shortest = DistanceMap.FAR;
            double shortestPrefix = DistanceMap.FAR;
            for (WalkPrefix prefix : prefixes) {
                shortest = Math.min(shortest, prefix.size() + distances.from(prefix.lastExit()));
                shortestPrefix = Math.min(shortestPrefix, prefix.size());
            }
            if (shortest <= shortestPrefix + radius || radius >= allowed.max() || distances.isComplete()) {
                return shortest;
            }
        }
    }

    private SizeWindow window(Slack.LengthRange allowed, double shortest, double excess) {
        EarSearch ear = pass.ear;
        if (move.isExact()) {
            return new SizeWindow(
                    allowed, (allowed.min() + allowed.max()) / 2, DistanceMap.FAR, excess, -1, ear.maxExcess);
        }
        if (extent == null) {
            double minExcess = index == ear.lastFree ? ear.minExcess : -1;
            return new SizeWindow(allowed, Math.max(shortest, allowed.min()), 0, excess, minExcess, ear.maxExcess);
        }
        int from = grid.graph.from(move.joint());
        double cell = grid.graph.isOutput(from) && partial.isPlaced(from) ? sizes[Slot.partOf(partial.slots[from])] : 0;
        double wanted = Math.min(expansion.capacity, extent.shortfall(partial, grid) - cell);
        return new SizeWindow(allowed, Math.max(shortest, wanted), 0.5, excess, -1, ear.maxExcess);
    }

    /** Lists the walks from each prefix, and returns whether any may have been left out for its size. */
    private boolean enumerate(List<WalkPrefix> prefixes, SizeWindow window, double longest) {
        DistanceMap distances = enumerator.distances;
        if (isGuided) {
            distances.spread(sizes, longest);
        }
        if (pass.isNegotiated && index == 0) {
            pass.agreed = expansion.busRouter.route(
                    pass.ear.moves, partial, longest, at -> expansion.enumerator(at).distances);
            if (pass.agreed == null) {
                return true;
            }
        }
        if (isGuided && pass.walksPerMove == DepthFirstPass.ALL_WALKS) {
            // The latest fork takes the fewest cells.
            prefixes.sort(Comparator.comparingDouble(prefix -> distances.from(prefix.lastExit())));
        }
        int[] only = pass.agreed == null ? null : pass.agreed[index];
        boolean pruned = pass.isNegotiated;
        for (int at = 0; at < prefixes.size() && !pass.mustStop(walks); at++) {
            WalkPrefix prefix = prefixes.get(at);
            pruned |= (isGuided && prefix.size() + distances.from(prefix.lastExit()) > longest)
                    || enumerator.enumerate(prefix, sizes, longest, isGuided, only, new Arrivals(prefix, window));
        }
        return pruned;
    }

    /** Whether a walk just longer than this could still beat the incumbent. */
    private boolean mayImproveAt(double size) {
        Fabric fabric = grid.fabric;
        if (!pass.ear.children.hasIncumbent() || sizes != fabric.costs) {
            return true;
        }
        PartialPlacement longer = new PartialPlacement(partial);
        longer.costs[move.joint()] = fabric.isRegular ? fabric.step * (1 + Math.floor(size / fabric.step)) : size;
        return expansion.bound.of(longer) < pass.ear.children.incumbent;
    }

    /** Whether one that misses its extent by more than the window allows could. */
    private boolean mayImproveByMissing(SizeWindow window) {
        double miss = window.margin() + window.maxExcess() - window.before();
        return ExtentTarget.MISS_PENALTY * miss < pass.ear.children.incumbent;
    }

    /** Makes a child of each walk from one prefix that reaches the goal at a size in the window. */
    private final class Arrivals implements WalkEnumerator.WalkVisitor {
        private final WalkPrefix prefix;
        private final SizeWindow window;

        Arrivals(WalkPrefix prefix, SizeWindow window) {
            this.prefix = prefix;
            this.window = window;
        }

        @Override
        public boolean isDone() {
            return pass.mustStop(walks);
        }

        @Override
        public void visit(int exit, double size) {
            if (expansion.goals.isReached(move.goal(), exit, partial) && window.contains(size)) {
                arrive(grid.fabric.mates[exit], size);
            }
        }

        private void arrive(int entry, double size) {
            if (entry == prefix.exits()[0]) {
                // The goal is the start's neighbour, and this slot is the start's own.
                return;
            }
            PartialPlacement child = new PartialPlacement(partial);
            int mark = grid.mark();
            child.place(move.start(), prefix.exits()[0]);
            if (!grid.graph.isDrain(move.goal())) {
                child.place(move.goal(), entry);
                grid.takeFor(move.goal(), entry);
            }
            addWalk(child);
            expansion.lengths.retime(move, size, child);
            walks++;
            pass.descend(index + 1, child, window.excess(size));
            grid.undoTo(mark);
        }

        private void addWalk(PartialPlacement child) {
            boolean isForwards = move.start() == grid.graph.from(move.joint());
            int[] walk = isForwards ? enumerator.walk() : grid.fabric.reversed(enumerator.walk());
            // Branches of one kind hash alike, so that a tree is kept once.
            Seed kind = new Seed(expansion.trees.kinds[move.joint()]);
            double cost = 0;
            for (int hop = 0; hop < walk.length; hop++) {
                child.hash += kind.split(walk[hop]).key();
                cost += hop == 0 ? 0 : grid.fabric.costs[Slot.partOf(walk[hop])];
            }
            child.walks[move.joint()] = walk;
            child.costs[move.joint()] = cost;
            child.hops += walk.length - prefix.exits().length;
            grid.steps += 2 + walk.length / 2;
        }
    }
}
