package org.meshc.compiler.design;

import java.util.Optional;
import org.meshc.compiler.value.Opaque;
import org.meshc.compiler.value.Value;
import org.meshc.runtime.circuit.model.Modulation;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.Role;

/**
 * What a {@code set} statement gives a cell. Only an encoder has a use for the modulation.
 *
 * @param part the name of the part that the cell plays, if it is given one
 */
public record CellState(Role role, Phases phases, Modulation modulation, String part) {
    // Their phases come later, from the seed or the data. Until then they are in cross.
    public static final CellState FREE = of(Role.FREE, Phases.CROSS);
    public static final CellState REFERENCE = of(Role.REFERENCE, Phases.CROSS);

    public static CellState of(Role role, Phases phases) {
        return new CellState(role, phases, Modulation.PLAIN, "");
    }

    public static CellState encoder(Modulation modulation) {
        return new CellState(Role.ENCODER, Phases.CROSS, modulation, "");
    }

    public static CellState fixed(Phases phases) {
        return of(Role.FIXED, phases);
    }

    public static CellState ofShifter(double phase) {
        return fixed(new Phases(phase, 0));
    }

    /** Whether a value is {@code free}, which a coupling or a shifter's phase may be too. */
    public static boolean isFree(Value value) {
        return Opaque.content(value, CellState.class).equals(Optional.of(FREE));
    }

    /** As a value of a program, which shows it as this text. */
    public Value shownAs(String text) {
        return new Opaque("a cell state", text, this);
    }
}
