package org.meshc.compiler.place.route;

import java.util.Arrays;
import java.util.List;
import org.meshc.compiler.place.floorplan.Floorplan;
import org.meshc.compiler.place.floorplan.Slot;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.Role;

/**
 * One way to carry light from one port to another.
 *
 * @param walk the slots by which its light leaves, from the source port on
 * @param links those that no other route may use
 */
public record NetRoute(int source, int sink, int[] walk, int[] links, double lossDb) {
    /** The parts that it passes, in order. */
    public List<Integer> parts() {
        return Arrays.stream(walk).skip(1).mapToObj(Slot::partOf).toList();
    }

    /** Sets its cells and holds its links. Returns the share of the power that cells which are set to split leave to it. */
    public double settle(Floorplan floorplan) {
        double share = 1;
        for (int hop = 1; hop < walk.length; hop++) {
            int entry = floorplan.lattice().mate(walk[hop - 1]);
            Phases state = (entry ^ walk[hop]) == Slot.CROSS ? Phases.CROSS : Phases.BAR;
            floorplan.settle(Slot.partOf(entry), Role.ROUTE, state);
            share *= floorplan.share(entry, walk[hop]);
        }
        Arrays.stream(walk).forEach(floorplan::hold);
        return share;
    }
}
