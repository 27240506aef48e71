package org.meshc.compiler.netlist;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import org.meshc.compiler.design.CellState;
import org.meshc.compiler.design.CircuitCode;
import org.meshc.compiler.value.CompileError;
import org.meshc.grammar.source.Diagnostic;
import org.meshc.grammar.source.Located;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.circuit.model.Chip;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Detector;
import org.meshc.runtime.circuit.model.Laser;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.model.Modulation;
import org.meshc.runtime.circuit.model.Role;
import org.meshc.runtime.circuit.model.Settings;
import org.meshc.runtime.circuit.model.Wiring;

/** The states that a program has given to cells and shifters, in the order that it gave them. */
final class Pins {
    private final Map<Integer, Located<CellState>> states = new LinkedHashMap<>();

    /** A shifter's phase is its state's first. */
    void put(int part, CellState state, Span span) {
        Located<CellState> earlier = states.putIfAbsent(part, new Located<>(state, span));
        if (earlier != null) {
            Diagnostic twice = CircuitCode.SET_TWICE.at(span, "a cell or shifter here is set twice");
            throw CompileError.repeated(
                    twice.withHelp("set it in one place only"), earlier.span(), "it was first set here");
        }
    }

    /** The chip in these states. The numbering takes a pinned part's index to its index in the chip. */
    Circuit applyTo(Chip chip, IntUnaryOperator numbering, List<Laser> lasers, List<Detector> detectors) {
        Wiring wiring = chip.wiring();
        Settings settings = Settings.atRest(wiring);
        List<Role> roles = new ArrayList<>(Collections.nCopies(wiring.cells(), Role.UNUSED));
        List<Integer> encoders = new ArrayList<>();
        Map<Integer, Modulation> modulations = new HashMap<>();
        List<Integer> references = new ArrayList<>();
        chip.dead().forEach(cell -> roles.set(cell, Role.DEAD));
        states.forEach((index, pin) -> {
            int part = numbering.applyAsInt(index);
            CellState state = pin.value();
            if (chip.dead().contains(part)) {
                String message = "cell " + part + " is dead, and cannot be set";
                throw new CompileError(CircuitCode.DEAD_CELL, pin.span(), message, "route the light around it");
            }
            if (part < wiring.tunableParts()) {
                settings.set(part, state.phases());
            }
            if (part < wiring.cells()) {
                roles.set(part, state.role());
            }
            if (state.role() == Role.ENCODER || state.role() == Role.REFERENCE) {
                (state.role() == Role.ENCODER ? encoders : references).add(part);
            }
            if (!state.modulation().equals(Modulation.PLAIN)) {
                modulations.put(part, state.modulation());
            }
        });
        return new Circuit(new Layout(chip, roles, encoders, modulations, references, lasers, detectors), settings);
    }

    boolean has(int part) {
        return states.containsKey(part);
    }

    /** Removes a part's state, and gives it. */
    Optional<CellState> take(int part) {
        return Optional.ofNullable(states.remove(part)).map(Located::value);
    }

    /** The name of the part that each cell implements, where the program gives one. */
    Map<Integer, String> partNames() {
        Map<Integer, String> names = new TreeMap<>();
        states.forEach((cell, state) -> names.put(cell, state.value().part()));
        names.values().removeIf(String::isEmpty);
        return names;
    }
}
