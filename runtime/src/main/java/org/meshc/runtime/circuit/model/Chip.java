package org.meshc.runtime.circuit.model;

import java.util.Map;
import java.util.Set;

/**
 * The hardware, before any cell is set. A purpose-built circuit is a chip of its own.
 *
 * @param dead cells whose state is unknown, so that no reading may depend on them
 * @param unusablePorts ports that no fibre reaches
 * @param couplingLossDb the loss between a fibre and a port
 * @param sketch where to draw parts, by index; empty when the chip's author gave no positions
 */
public record Chip(
        String name,
        Wiring wiring,
        Set<Integer> dead,
        Set<Integer> unusablePorts,
        double couplingLossDb,
        Map<Integer, Segment> sketch) {

    /** The line along which a part is drawn, from its {@code in} end to its {@code out} end. Only pictures use it. */
    public record Segment(double inX, double inY, double outX, double outY) {}

    public Chip {
        dead = Set.copyOf(dead);
        unusablePorts = Set.copyOf(unusablePorts);
        sketch = Map.copyOf(sketch);
    }

    /** A chip with nothing wrong with it and no coupling loss. */
    public static Chip of(String name, Wiring wiring) {
        return new Chip(name, wiring, Set.of(), Set.of(), 0, Map.of());
    }

    Chip with(Wiring other) {
        return new Chip(name, other, dead, unusablePorts, couplingLossDb, sketch);
    }
}
