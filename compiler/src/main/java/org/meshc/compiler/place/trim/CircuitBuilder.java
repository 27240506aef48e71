package org.meshc.compiler.place.trim;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.meshc.runtime.circuit.model.Chip;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.Role;
import org.meshc.runtime.circuit.model.Settings;
import org.meshc.runtime.circuit.model.Terminal;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.circuit.model.WiringBuilder;

/** Builds a circuit that is only there to be solved: it has parts in their states, and no lasers or detectors. */
public final class CircuitBuilder {
    private final WiringBuilder builder = new WiringBuilder();
    private final List<Phases> states = new ArrayList<>();

    /** Returns the part's index in this builder. A part with no heaters ignores its state. */
    public int add(Part part, Phases state) {
        states.add(state);
        return builder.add(part);
    }

    public int add(Part part) {
        return add(part, Phases.CROSS);
    }

    public void link(Terminal one, Terminal other) {
        builder.link(one, other);
    }

    public Circuit build() {
        Wiring wiring = builder.build();
        Settings settings = Settings.atRest(wiring);
        int[] numbering = builder.numbering();
        IntStream.range(0, numbering.length)
                .filter(part -> numbering[part] < wiring.tunableParts())
                .forEach(part -> settings.set(numbering[part], states.get(part)));
        return circuit(Chip.of("", wiring), settings);
    }

    static Circuit circuit(Chip chip, Settings settings) {
        List<Role> roles = Collections.nCopies(chip.wiring().cells(), Role.FIXED);
        return new Circuit(new Layout(chip, roles, List.of(), Map.of(), List.of(), List.of(), List.of()), settings);
    }
}
