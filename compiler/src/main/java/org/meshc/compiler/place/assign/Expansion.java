package org.meshc.compiler.place.assign;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.meshc.compiler.place.floorplan.Periodicity;
import org.meshc.runtime.math.Seed;

/**
 * Makes the children of a partial placement: the ways to add one ear to it. It tries every place for a seed. For any
 * other ear an {@link EarSearch} deepens step by step, each depth makes some {@link DepthFirstPass}es, and each pass
 * calls a {@link MoveSearch} for one move after the other. This class holds what all of those share.
 */
final class Expansion {
    final OccupancyGrid grid;
    final LossBound bound;
    final TreeBound trees;
    final Periodicity periodicity;
    final WalkGoals goals;
    final CycleLengths lengths;
    final BusRouter busRouter;
    final double capacity;

    /** For each joint, the extent that it counts towards. */
    final @Nullable ExtentTarget[] extents;

    private final List<WalkEnumerator> enumerators = new ArrayList<>();

    Expansion(OccupancyGrid grid) {
        this.grid = grid;
        bound = new LossBound(grid);
        trees = new TreeBound(grid);
        periodicity = new Periodicity(grid.fabric);
        goals = new WalkGoals(grid, periodicity);
        lengths = new CycleLengths(grid, bound);
        busRouter = new BusRouter(grid, goals, lengths);
        capacity = grid.fabric.capacity();
        extents = new ExtentTarget[grid.graph.joints.size()];
        bound.extents.forEach(extent -> Arrays.stream(extent.joints()).forEach(joint -> extents[joint] = extent));
    }

    /** The one for the move at this index of an ear. Each has its own, since the moves' walks are listed one inside another. */
    WalkEnumerator enumerator(int index) {
        while (enumerators.size() <= index) {
            enumerators.add(new WalkEnumerator(grid));
        }
        return enumerators.get(index);
    }

    /**
     * Adds up to so many children that might beat the pool's incumbent, and returns whether those were all that there
     * are. The grid must hold the parent.
     */
    boolean expand(PartialPlacement parent, List<Move> ear, int childLimit, ChildPool children) {
        return ear.get(0).kind() == Move.Kind.SEED
                ? seed(parent, ear.get(0).start(), childLimit, children)
                : new EarSearch(this, parent, ear, childLimit, children).run();
    }

    private boolean seed(PartialPlacement parent, int end, int childLimit, ChildPool children) {
        record Seeding(int slot, double bound, double rank) {}
        // A mixer that the placer sets is the same upside down, so it needs only half of the slots.
        IntStream slots = grid.graph.isOutlet(end)
                ? grid.freePorts()
                : grid.vacantSlots().filter(slot -> slot % 2 == 0 || !grid.graph.isTrimmed(end));
        List<Seeding> seedings = new ArrayList<>();
        for (int slot : slots.toArray()) {
            PartialPlacement child = seeded(parent, end, slot);
            int mark = grid.mark();
            grid.takeFor(end, slot);
            double loss = goals.haveWaysOut(child) ? bound.of(child) : DistanceMap.FAR;
            grid.undoTo(mark);
            if (loss < children.incumbent) {
                seedings.add(new Seeding(slot, loss, loss + grid.random.nextDouble() / 4));
            }
        }
        seedings.sort(Comparator.comparingDouble(Seeding::rank));
        seedings.stream().limit(childLimit).forEach(best -> children.offer(seeded(parent, end, best.slot), best.bound));
        return seedings.size() <= childLimit;
    }

    private static PartialPlacement seeded(PartialPlacement parent, int end, int slot) {
        PartialPlacement child = new PartialPlacement(parent);
        child.place(end, slot);
        child.relax(end);
        child.hash += new Seed(-1 - end).split(slot).key();
        return child;
    }
}
