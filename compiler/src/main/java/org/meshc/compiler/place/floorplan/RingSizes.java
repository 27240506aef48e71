package org.meshc.compiler.place.floorplan;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;

/** Which sizes of closed track the free links of a chip have, by depth-first search. */
public final class RingSizes {
    /** Rings of up to this many cells are looked for. Longer ones are taken to exist. */
    private static final int MAX_PROBED = 12;

    /** No set of closed walks that share no waveguide is longer than this. */
    public final double capacity;

    private final Fabric fabric;
    private final boolean[] onRing;

    /** Removes the links from which light can only leave, in either direction, until only rings and what joins them remain. */
    public RingSizes(Fabric fabric) {
        this.fabric = fabric;
        onRing = new boolean[fabric.outside];
        Deque<Integer> queue = new ArrayDeque<>();
        for (int slot = 0; slot < onRing.length; slot++) {
            onRing[slot] = !fabric.held[slot] && fabric.mates[slot] != fabric.outside;
            queue.add(slot);
        }
        while (!queue.isEmpty()) {
            int slot = queue.remove();
            if (onRing[slot] && !goesOn(slot, Slot.BAR) && !goesOn(slot, Slot.CROSS)) {
                onRing[slot] = false;
                onRing[fabric.mates[slot]] = false;
                queue.addAll(List.of(fabric.mates[slot] ^ Slot.BAR, fabric.mates[slot] ^ Slot.CROSS));
            }
        }
        capacity = fabric.capacity(slot -> onRing[slot]);
    }

    private boolean goesOn(int entry, int turn) {
        return fabric.allows(entry, turn) && onRing[entry ^ turn];
    }

    /** False if the chip, which has this period, is known to have no free closed track of this length. */
    public boolean mayExist(double length, double period) {
        if (length <= Fabric.ROUNDING || length >= capacity + Fabric.ROUNDING) {
            return false;
        }
        boolean isProbed = length <= MAX_PROBED * fabric.step;
        return !fabric.isDiscrete()
                || (Fabric.isMultiple(length, period) && (!isProbed || exists(fabric.lengths, length)));
    }

    /** No closed track is smaller than this, where the parts have these whole sizes. */
    public double min(double[] sizes) {
        IntStream probed = IntStream.rangeClosed(1, MAX_PROBED);
        return probed.filter(size -> exists(sizes, size)).findFirst().orElse(0);
    }

    private boolean exists(double[] sizes, double size) {
        boolean[] used = new boolean[onRing.length];
        return IntStream.range(0, used.length).anyMatch(exit -> onRing[exit] && closes(exit, exit, sizes, size, used));
    }

    /** Whether a walk through no exit below {@code first} gets back to it with this much left to go. */
    private boolean closes(int first, int exit, double[] sizes, double left, boolean[] used) {
        int entry = fabric.mates[exit];
        double rest = left - sizes[Slot.partOf(entry)];
        if (rest < -Fabric.ROUNDING || used[fabric.link(exit)]) {
            return false;
        }
        used[fabric.link(exit)] = true;
        boolean closes = false;
        for (int turn = Slot.BAR; turn <= Slot.CROSS && !closes; turn++) {
            int next = entry ^ turn;
            if (goesOn(entry, turn) && next >= first) {
                closes = next == first ? rest < Fabric.ROUNDING : closes(first, next, sizes, rest, used);
            }
        }
        used[fabric.link(exit)] = false;
        return closes;
    }
}
