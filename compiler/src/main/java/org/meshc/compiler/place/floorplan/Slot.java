package org.meshc.compiler.place.floorplan;

import java.util.stream.IntStream;
import org.meshc.runtime.circuit.model.Terminal;

/**
 * Numbers the up to four places where a part of a chip can be joined. Bit 0 of a slot is its side, bit 1 its end, and
 * the rest its part. Light that enters at one end leaves at the other: at {@code slot ^ BAR}, on the same side, or at
 * {@code slot ^ CROSS}.
 */
public final class Slot {
    public static final int PER_PART = 4;
    public static final int BAR = 2;
    public static final int CROSS = 3;

    private Slot() {}

    public static int in(int part, int side) {
        return PER_PART * part + side;
    }

    public static int of(Terminal terminal) {
        return in(terminal.part(), terminal.side()) ^ (terminal.isOut() ? BAR : 0);
    }

    public static IntStream all(int part) {
        return IntStream.range(in(part, 0), in(part + 1, 0));
    }

    public static int partOf(int slot) {
        return slot >> 2;
    }

    public static Terminal terminal(int slot) {
        return new Terminal(partOf(slot), (slot & BAR) != 0, slot & 1);
    }
}
