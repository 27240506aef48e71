package org.meshc.compiler.place;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Role;
import org.meshc.runtime.circuit.model.Settings;
import org.meshc.runtime.lab.drive.Driver;

/** Lets each cell that is dark in a state keep its phases from the state before, so that a heater moves only when it must. */
final class HeldCells {
    private HeldCells() {}

    /** The first state follows the last. */
    static List<Placement> of(List<Placement> states) {
        Optional<Settings> previous = Optional.empty();
        for (Placement state : states) {
            previous = Optional.of(after(previous, state));
        }
        List<Placement> held = new ArrayList<>();
        for (Placement state : states) {
            Circuit circuit = state.circuit();
            Settings settings = after(previous, state);
            List<Role> roles = new ArrayList<>(circuit.layout().roles());
            IntStream.range(0, roles.size())
                    .filter(cell ->
                            !settings.phases(cell).equals(circuit.settings().phases(cell)))
                    .forEach(cell -> roles.set(cell, Role.HELD));
            held.add(state.with(new Circuit(circuit.layout().withRoles(roles), settings)));
            previous = Optional.of(settings);
        }
        return held;
    }

    /** A state's settings, with the previous ones in the unused cells that no light from its own ports reaches. */
    static Settings after(Optional<Settings> previous, Placement state) {
        Settings settings = state.circuit().settings().copy();
        IntStream lit = state.circuit().layout().lasers().isEmpty()
                ? state.usedPorts()
                : IntStream.concat(
                        state.circuit().layout().laserPorts(),
                        state.ports().values().stream().mapToInt(port -> port));
        previous.ifPresent(before ->
                Driver.idle(state.circuit(), lit).stream().forEach(cell -> settings.set(cell, before.phases(cell))));
        return settings;
    }
}
