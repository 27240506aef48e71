package org.meshc.engine.output;

import java.util.List;
import java.util.Map;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.io.CsvWriter;

/** Writes the phase of every heater. */
public final class PhaseMapFiles {

    private PhaseMapFiles() {}

    /** Takes the name of the part that each cell implements, where it implements one. */
    public static void list(Circuit circuit, Map<Integer, String> parts, FileSet files) {
        Wiring wiring = circuit.wiring();
        files.add(
                "phases.csv",
                file -> CsvWriter.write(
                        file, List.of("cell", "role", "theta1", "theta2", "coupling", "phase", "part"), csv -> {
                            for (int cell = 0; cell < wiring.cells(); cell++) {
                                Phases phases = circuit.settings().phases(cell);
                                csv.integer(cell)
                                        .text(circuit.layout().roles().get(cell).label());
                                csv.number(phases.theta1())
                                        .number(phases.theta2())
                                        .number(phases.coupling())
                                        .number(phases.phase())
                                        .text(parts.getOrDefault(cell, ""))
                                        .endRow();
                            }
                        }));
        files.addIf(
                wiring.shifters() > 0,
                "shifters.csv",
                file -> CsvWriter.write(file, List.of("shifter", "name", "phase"), csv -> {
                    for (int part = wiring.cells(); part < wiring.tunableParts(); part++) {
                        csv.integer(part - wiring.cells())
                                .text(wiring.part(part).name())
                                .number(circuit.settings().theta1()[part])
                                .endRow();
                    }
                }));
    }
}
