package org.meshc.report.drawing;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.Role;
import org.meshc.runtime.circuit.model.Terminal;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.text.Wording;

/** What pointing at a part tells: its name on the first line, then its state, and last its light. */
final class Tooltip {
    private Tooltip() {}

    static String of(Circuit circuit, int index, PartNames names, PowerShading shading) {
        Part part = circuit.wiring().part(index);
        String state = switch (part.kind()) {
            case CELL -> cell(circuit, index, names);
            case SHIFTER ->
                part.name() + ", shifter\nphase " + rounded(circuit.settings().theta1()[index]) + " rad";
            case COUPLER -> part.name() + ", coupler\ncoupling " + rounded(part.coupling());
            case WAVEGUIDE ->
                part.name() + ", waveguide\nlength " + rounded(part.guide().length() * 1e6) + " µm, loss "
                        + rounded(part.guide().lossDb()) + " dB";
            case MULTIPORT -> part.name() + ", " + Wording.count(part.model().terminals(), "terminal");
            case PORT -> port(circuit.layout(), index, names);
        };
        String dbm = shading.dbm(index).replace('-', '−');
        return state + (dbm.isEmpty() ? "\ndark" : "\npower " + dbm + " dBm");
    }

    private static String port(Layout layout, int part, PartNames names) {
        Wiring wiring = layout.wiring();
        int port = wiring.portAt(wiring.id(Terminal.in(part, 0)));
        String name = names.ports().getOrDefault(port, wiring.part(part).name());
        return "port " + port + " (" + name + ")"
                + uses(layout, port).stream().map(", "::concat).collect(Collectors.joining());
    }

    /** Whether a port has a laser, a detector or both. */
    static List<String> uses(Layout layout, int port) {
        boolean laser = layout.lasers().stream().anyMatch(each -> each.port() == port);
        boolean detector = layout.detectors().stream().anyMatch(each -> each.port() == port);
        return Stream.of(laser ? "laser" : "", detector ? "detector" : "")
                .filter(use -> !use.isEmpty())
                .toList();
    }

    private static String cell(Circuit circuit, int cell, PartNames names) {
        Role role = circuit.layout().roles().get(cell);
        Phases phases = circuit.settings().phases(cell);
        String title = "cell " + cell + " (" + circuit.wiring().part(cell).name() + "), " + role.label()
                + (names.cells().containsKey(cell)
                        ? "\nimplements " + names.cells().get(cell)
                        : "");
        return role == Role.DEAD
                ? title + "\nits state is unknown"
                : title + "\nθ1 " + rounded(phases.theta1()) + " rad, θ2 " + rounded(phases.theta2())
                        + " rad\ncoupling " + rounded(phases.coupling()) + ", phase " + rounded(phases.phase())
                        + " rad";
    }

    static String rounded(double value) {
        return Double.toString(Math.round(1e3 * value) / 1e3);
    }
}
