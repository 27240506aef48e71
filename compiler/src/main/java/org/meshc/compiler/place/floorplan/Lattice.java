package org.meshc.compiler.place.floorplan;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.Terminal;
import org.meshc.runtime.circuit.model.Wiring;

/**
 * A chip's wiring with four {@link Slot}s for each part, so that the placers can step through it by flipping bits. A
 * multiport has no such slots, so its links are open here and nothing is placed through it. Immutable.
 */
public final class Lattice {
    /** The mate of a slot that is joined to nothing. */
    public static final int OPEN = Wiring.OPEN;

    private final Wiring wiring;
    private final int[] mates;

    public Lattice(Wiring wiring) {

        this.wiring = wiring;
        this.mates = new int[Slot.PER_PART * wiring.parts().size()];
        Arrays.fill(mates, OPEN);
        List<Terminal> ends = wiring.linkEnds();
        for (int end = 0; end < ends.size(); end++) {
            Terminal one = ends.get(end);
            Terminal other = ends.get(end ^ 1);
            if (part(one.part()).kind() != Part.Kind.MULTIPORT
                    && part(other.part()).kind() != Part.Kind.MULTIPORT) {
                mates[Slot.of(one)] = Slot.of(other);
            }
        }
    }

    public List<Part> parts() {
        return wiring.parts();
    }

    public Part part(int index) {
        return wiring.part(index);
    }

    public Guide guide(int part) {
        return wiring.part(part).guide();
    }

    public int cells() {
        return wiring.cells();
    }

    public int ports() {
        return wiring.ports();
    }

    /** One more than the largest slot. */
    public int slots() {
        return mates.length;
    }

    /** The slot joined to this one, or {@link #OPEN}. */
    public int mate(int slot) {
        return mates[slot];
    }

    /** The inner face of a port. */
    public int portSlot(int port) {
        return Slot.of(wiring.portTerminal(port));
    }

    /** The number of the port that owns this slot; negative for any other part's slot and for {@link #OPEN}. */
    public int portAt(int slot) {
        return Slot.partOf(slot) - (wiring.parts().size() - wiring.ports());
    }

    /** What messages call the part that owns this slot. */
    public String name(int slot) {
        int part = Slot.partOf(slot);
        if (portAt(slot) >= 0) {
            return "port " + portAt(slot);
        }
        return slot == OPEN
                ? "an open end"
                : part < cells() ? "cell " + part : part(part).name();
    }

    public double meanCellLossDb() {
        return IntStream.range(0, cells())
                .mapToDouble(cell -> guide(cell).lossDb())
                .average()
                .orElse(0);
    }

    public Guide cell() {
        return cellOf(wiring);
    }

    /** The guide of a chip's first cell, which is its lattice's step. */
    public static Guide cellOf(Wiring wiring) {
        return wiring.cells() == 0 ? Guide.IDEAL : wiring.part(0).guide();
    }
}
