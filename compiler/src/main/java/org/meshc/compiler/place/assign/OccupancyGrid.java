package org.meshc.compiler.place.assign;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.meshc.compiler.place.floorplan.Fabric;
import org.meshc.compiler.place.floorplan.Slot;
import org.meshc.compiler.place.graph.MixerGraph;
import org.meshc.runtime.math.Seed;

/**
 * The slots that a partial placement of a graph has taken, with a trail for backtracking. It also holds the random
 * numbers and the count of steps that the parts of one search share. One thread uses it.
 */
final class OccupancyGrid {
    final Fabric fabric;
    final MixerGraph graph;

    /** Placing is a function of the program, so it does not take the user's seed. */
    final SplittableRandom random = new Seed(0).split("placing").split(0).stream();

    /** The work done, by which searches are bounded. */
    long steps;

    /** The part of that work which went into distances, and which grows with the chip. */
    private long distanceSteps;

    private final boolean[] taken;
    private final int[] trail;
    private int trailSize;

    OccupancyGrid(Fabric fabric, MixerGraph graph) {
        this.fabric = fabric;
        this.graph = graph;
        taken = fabric.held.clone();
        trail = new int[taken.length];
        graph.outlets.stream().filter(outlet -> outlet.slot() >= 0).forEach(outlet -> taken[outlet.slot()] = true);
    }

    /** Takes just what this placement has taken. */
    void load(PartialPlacement partial) {
        undoTo(0);
        for (int slot : partial.slots) {
            if (slot >= 0) {
                take(slot);
            }
        }
        for (int[] walk : partial.walks) {
            for (int hop = 1; hop < walk.length; hop++) {
                take(fabric.mates[walk[hop - 1]]);
                take(walk[hop]);
            }
            steps += 1 + walk.length / 2;
        }
        // The second input of a cell where a tree forks must stay dark.
        for (int joint = 0; joint < partial.walks.length; joint++) {
            int[] walk = partial.walks[joint];
            for (int hop = 1; hop < walk.length && graph.isBranch(joint); hop++) {
                if (taken[walk[hop] ^ 1]) {
                    take(fabric.mates[walk[hop - 1]] ^ 1);
                }
            }
        }
    }

    boolean isTaken(int slot) {
        return taken[slot];
    }

    void take(int slot) {
        if (!taken[slot]) {
            taken[slot] = true;
            trail[trailSize++] = slot;
        }
    }

    /** Takes the slot of an outlet, or the whole cell of a mixer's end. */
    void takeFor(int end, int slot) {
        for (int turn = 0; turn < (graph.isOutlet(end) ? 1 : Slot.PER_PART); turn++) {
            take(slot ^ turn);
        }
    }

    /** Takes or releases two free slots without the trail, for the innermost loop, which has a stack of its own. */
    void setPassage(int entry, int exit, boolean isTaken) {
        taken[entry] = isTaken;
        taken[exit] = isTaken;
    }

    /** A point to backtrack to. At 0 nothing is placed. */
    int mark() {
        return trailSize;
    }

    /** Releases all that was taken since a mark. */
    void undoTo(int mark) {
        while (trailSize > mark) {
            taken[trail[--trailSize]] = false;
        }
    }

    /** Whether light that has entered by this slot may turn this way. */
    boolean canTurn(int entry, int turn) {
        return fabric.allows(entry, turn)
                && !taken[entry ^ turn]
                && !(fabric.leaks[Slot.partOf(entry)] && taken[entry ^ 1]);
    }

    /** Whether this slot's part is a cell that a mixer may have. */
    boolean isVacant(int slot) {
        return fabric.open[Slot.partOf(slot)]
                && !(taken[slot] || taken[slot ^ 1] || taken[slot ^ 2] || taken[slot ^ 3]);
    }

    /** Whether a tree may fork in the cell that one of its walks leaves by this exit. */
    boolean canFork(int exit) {
        return fabric.open[Slot.partOf(exit)] && !taken[exit ^ 1];
    }

    IntStream vacantSlots() {
        return IntStream.range(0, Slot.in(fabric.lattice.cells(), 0)).filter(this::isVacant);
    }

    IntStream freePorts() {
        return Arrays.stream(fabric.sparePorts).filter(port -> !taken[port]);
    }

    /** Whether a walk passes a heater that no other light passes. */
    boolean hasOwnHeater(int[] walk) {
        for (int hop = 1; hop < walk.length; hop++) {
            if (!taken[walk[hop] ^ 1] && fabric.floorplan.hasFreeHeater(Slot.partOf(walk[hop]))) {
                return true;
            }
        }
        return false;
    }

    void countDistanceStep() {
        steps++;
        distanceSteps++;
    }

    /** The steps spent on all but distances. */
    long walkSteps() {
        return steps - distanceSteps;
    }
}
