package org.meshc.compiler.design;

import java.util.EnumMap;
import java.util.Map;
import org.meshc.compiler.value.Opaque;
import org.meshc.compiler.value.Unknown;
import org.meshc.compiler.value.Value;
import org.meshc.runtime.circuit.model.Modulation;
import org.meshc.runtime.circuit.model.PartModel;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.Role;
import org.meshc.runtime.math.Formula;

/**
 * What a {@code set} statement gives a cell. Only an encoder has a use for the modulation.
 *
 * @param part the name of the part that the cell implements, if it is given one
 * @param free the phases that depend on unknowns, until a netlist takes them over
 */
public record CellState(
        Role role, Phases phases, Modulation modulation, String part, Map<PartModel.Parameter, Formula<Unknown>> free) {
    // Their phases come later, from the seed or the data. Until then they are in cross.
    public static final CellState FREE = of(Role.FREE, Phases.CROSS);
    public static final CellState REFERENCE = of(Role.REFERENCE, Phases.CROSS);

    public static CellState of(Role role, Phases phases) {
        return new CellState(role, phases, Modulation.PLAIN, "", Map.of());
    }

    public static CellState encoder(Modulation modulation) {
        return new CellState(Role.ENCODER, Phases.CROSS, modulation, "", Map.of());
    }

    public static CellState fixed(Phases phases) {
        return of(Role.FIXED, phases);
    }

    public static CellState ofShifter(double phase) {
        return fixed(new Phases(phase, 0));
    }

    /** With the phases where their unknowns stand. A shifter has only the first. */
    public static CellState fixed(Formula<Unknown> theta1, Formula<Unknown> theta2) {
        Map<PartModel.Parameter, Formula<Unknown>> free =
                new EnumMap<>(Map.of(PartModel.Parameter.THETA1, theta1, PartModel.Parameter.THETA2, theta2));
        free.values().removeIf(Formula::isConstant);
        return new CellState(
                Role.FIXED,
                new Phases(theta1.value(Unknown::standing), theta2.value(Unknown::standing)),
                Modulation.PLAIN,
                "",
                free);
    }

    /** Without its unknowns. */
    public CellState standing() {
        return free.isEmpty() ? this : new CellState(role, phases, modulation, part, Map.of());
    }

    /** As a value of a program, which shows it as this text. */
    public Value shownAs(String text) {
        return new Opaque("a cell state", text, this);
    }
}
