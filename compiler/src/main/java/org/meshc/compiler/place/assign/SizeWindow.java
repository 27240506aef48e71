package org.meshc.compiler.place.assign;

import org.meshc.compiler.place.floorplan.Fabric;

/**
 * The sizes that one depth of an {@link EarSearch} accepts for the walk of a move.
 *
 * @param allowed by the graph's cycles
 * @param ideal the size that adds no excess
 * @param margin how far from it a size may be and still add none
 * @param before the excess of the ear's earlier moves
 * @param minExcess the total must be above this, since a shallower depth has listed the other walks
 */
record SizeWindow(
        Slack.LengthRange allowed, double ideal, double margin, double before, double minExcess, double maxExcess) {
    double excess(double size) {
        return before + Math.max(0, Math.abs(size - ideal) - margin);
    }

    boolean contains(double size) {
        return size >= allowed.min()
                && size <= allowed.max()
                && excess(size) <= maxExcess + Fabric.ROUNDING
                && excess(size) > minExcess + Fabric.ROUNDING;
    }

    /** No larger size lies in the window. */
    double upper() {
        return Math.min(allowed.max(), ideal + margin + maxExcess - before + Fabric.ROUNDING);
    }

    /** No smaller one does. */
    double lower() {
        return 2 * ideal - upper();
    }

    /** The largest size in the window that is the shortest plus a multiple of the stride, or −1. */
    double largest(double shortest, double stride) {
        if (stride == 0) {
            return contains(shortest) ? shortest + Fabric.ROUNDING : -1;
        }
        double lowest = Math.max(shortest, Math.max(allowed.min(), lower())) - Fabric.ROUNDING;
        for (double size = shortest + stride * Math.floor((upper() - shortest) / stride);
                size >= lowest;
                size -= stride) {
            if (contains(size)) {
                return size + Fabric.ROUNDING;
            }
        }
        return -1;
    }
}
