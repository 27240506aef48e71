package org.meshc.compiler.place.assign;

import java.util.Arrays;
import org.meshc.compiler.place.floorplan.Fabric;
import org.meshc.compiler.place.floorplan.RingSizes;
import org.meshc.compiler.place.floorplan.Slot;
import org.meshc.compiler.place.graph.Extent;

/**
 * An {@link Extent} in units of cells.
 *
 * @param sizes of each part, in the extent's measure
 */
record ExtentTarget(int[] joints, double[] sizes, double target) {
    /** What missing it by one cell adds to the objective. */
    static final double MISS_PENALTY = 1e5;

    /** How far from a whole size a target is put that lies between two. */
    private static final double OFF_WHOLE = 1e-3;

    static ExtentTarget of(Extent extent, Fabric fabric) {
        double[] sizes = fabric.sizes(extent.measure());
        double max = 2 * Arrays.stream(sizes).sum();
        double target = extent.target() == 0 && extent.isRing()
                ? new RingSizes(fabric).min(sizes)
                : Math.min(extent.target() / fabric.unit(extent.measure()), max);
        if (Arrays.stream(sizes).allMatch(size -> size == 0 || size == 1) && !Fabric.isMultiple(target, 1)) {
            // Every target within half a cell ranks the lengths alike, and this one's bound can be reached.
            target = Math.rint(target) + Math.signum(target - Math.rint(target)) * OFF_WHOLE;
        }
        int[] joints = extent.joints().stream().mapToInt(joint -> joint).toArray();
        return new ExtentTarget(joints, fabric.isLength(sizes) ? fabric.lengths : sizes, target);
    }

    int unroutedJoints(PartialPlacement partial) {
        int count = 0;
        for (int joint : joints) {
            count += partial.isRouted(joint) ? 0 : 1;
        }
        return count;
    }

    /** By how much the joints that have a walk fall short of the target. */
    double shortfall(PartialPlacement partial, OccupancyGrid grid) {
        double size = 0;
        for (int joint : joints) {
            int[] walk = partial.walks[joint];
            for (int hop = grid.graph.isOutput(grid.graph.from(joint)) ? 0 : 1; hop < walk.length; hop++) {
                size += sizes[Slot.partOf(walk[hop])];
            }
            grid.steps += walk.length / 4;
        }
        return target - size;
    }

    /** A lower bound on what it will add to the objective. */
    double penalty(PartialPlacement partial, OccupancyGrid grid) {
        double over = -shortfall(partial, grid);
        double off = Math.abs(target - Math.rint(target));
        double minMiss = Math.abs(off - OFF_WHOLE) < 1e-9 ? off : 0;
        return MISS_PENALTY * (unroutedJoints(partial) == 0 ? Math.abs(over) : Math.max(over, minMiss));
    }
}
