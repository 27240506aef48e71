package org.meshc.compiler.place.assign;

import java.util.stream.IntStream;
import org.meshc.compiler.place.floorplan.Slot;
import org.meshc.compiler.place.graph.MixerGraph;

/** The slots that a placement has taken so far, and the count of the steps spent on it. One thread uses it. */
final class Board {
    private static final int EVER = Integer.MAX_VALUE;

    final Fabric fabric;

    /** The work done, by which searches are bounded. */
    long steps;

    /** The part of that work which went into distances, and which grows with the chip. */
    long measuring;

    /** A slot is taken if its stamp is at least the epoch, so that clearing costs nothing. */
    private final int[] stamps;

    private int epoch = 1;

    Board(Fabric fabric, MixerGraph graph) {
        this.fabric = fabric;
        this.stamps = IntStream.range(0, fabric.mates.length)
                .map(slot -> fabric.held[slot] ? EVER : 0)
                .toArray();
        graph.outlets().stream().filter(outlet -> outlet.slot() >= 0).forEach(outlet -> stamps[outlet.slot()] = EVER);
    }

    /** Takes just what this draft has taken. */
    void load(MixerGraph graph, PartialPlacement draft) {
        clear();
        for (int slot : draft.slots) {
            if (slot >= 0 && !isTaken(slot)) {
                take(slot);
            }
        }
        for (int[] walk : draft.walks) {
            for (int hop = 1; hop < walk.length; hop++) {
                take(fabric.mates[walk[hop - 1]]);
                take(walk[hop]);
            }
            steps += 1 + walk.length / 2;
        }
        // The second input of a cell where a tree forks must stay dark.
        for (int joint = 0; joint < draft.walks.length; joint++) {
            int[] walk = draft.walks[joint];
            for (int hop = 1; graph.isBranch(joint) && hop < walk.length; hop++) {
                if (isTaken(walk[hop] ^ 1) && !isTaken(fabric.mates[walk[hop - 1]] ^ 1)) {
                    take(fabric.mates[walk[hop - 1]] ^ 1);
                }
            }
        }
    }

    boolean isTaken(int slot) {
        return stamps[slot] >= epoch;
    }

    void take(int slot) {
        stamps[slot] = epoch;
    }

    void release(int slot) {
        stamps[slot] = 0;
    }

    /** Whether light that has entered by this slot may turn this way. */
    boolean canTurn(int entry, int turn) {
        return fabric.allows(entry, turn)
                && !isTaken(entry ^ turn)
                && !(fabric.leaks[Slot.partOf(entry)] && isTaken(entry ^ 1));
    }

    /** Whether this slot's part is a cell that a mixer may have. */
    boolean isVacant(int slot) {
        return fabric.open[Slot.partOf(slot)]
                && !isTaken(slot)
                && !isTaken(slot ^ 1)
                && !isTaken(slot ^ Slot.BAR)
                && !isTaken(slot ^ Slot.CROSS);
    }

    /** Whether a walk passes a heater that no other light passes. */
    boolean hasOwnHeater(int[] walk) {
        for (int hop = 1; hop < walk.length; hop++) {
            if (fabric.heated[Slot.partOf(walk[hop])] && !isTaken(walk[hop] ^ 1)) {
                return true;
            }
        }
        return false;
    }

    /** The steps spent on all but distances. */
    long walking() {
        return steps - measuring;
    }

    void clear() {
        epoch++;
    }
}
