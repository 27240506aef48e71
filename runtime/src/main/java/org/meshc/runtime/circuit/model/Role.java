package org.meshc.runtime.circuit.model;

import java.util.Locale;

/** What a cell is there for. */
public enum Role {
    /** Nothing sets or uses it, so it rests in cross. */
    UNUSED,
    /** Its state is unknown. The model holds it at rest. */
    DEAD,
    /** Set by the program, or at rest on the way through a circuit that it sets. */
    FIXED,
    ROUTE,
    SPLITTER,
    RING,
    UNITARY,
    /** Multiplies the light on its cross path by one feature. */
    ENCODER,
    /** An encoder that always holds the value 1. */
    REFERENCE,
    /** Part of the random region: each repeat draws its state anew. */
    FREE,
    /** Dark in this state of a device. It keeps the phases of the last state that used it, so that its heaters stay still. */
    HELD,
    /** Set by a fit. */
    FITTED;

    /** Whether the cell keeps one state through every row and repeat. */
    public boolean isConstant() {
        return this != ENCODER && this != FREE && this != DEAD;
    }

    /** Whether the circuit, in this state, would do without the cell. */
    public boolean isSpare() {
        return this == UNUSED || this == HELD;
    }

    /** The name in files and messages. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
