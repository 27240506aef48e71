package org.meshc.engine.result;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import org.meshc.compiler.check.CompiledCircuit;
import org.meshc.runtime.circuit.analysis.Budget;
import org.meshc.runtime.circuit.analysis.Loop;
import org.meshc.runtime.circuit.analysis.Resonance;
import org.meshc.runtime.circuit.analysis.Resonances;
import org.meshc.runtime.circuit.model.Detector;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Laser;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.io.Json;

/** A circuit's placement, resonances and loss budget, for scripts. */
final class CircuitJson {
    private CircuitJson() {}

    static void describe(CompiledCircuit compiled, Resonances resonances, ObjectNode json) {
        Layout layout = compiled.circuit().layout();
        json.put("cells", layout.wiring().cells()).put("cells_used", layout.cellsInUse());
        compiled.design().options().imperfections().ifPresent(flaws -> json.put("ideal", true));
        json.set("ports", Json.strings(layout.wiring().portNames()));
        placement(layout, json.putObject("placement"));
        resonances(resonances, layout.wiring(), json.putArray("resonances"));
        budget(compiled.analysis().budget(), json.putObject("budget"));
    }

    private static void placement(Layout layout, ObjectNode json) {
        List<Integer> lasers =
                layout.lasers().stream().map(Laser::port).distinct().toList();
        json.put("laser", lasers.isEmpty() ? null : lasers.get(0));
        json.set("lasers", Json.integers(lasers));
        json.set("encoders", Json.integers(layout.encoders()));
        json.set("references", Json.integers(layout.references()));
        json.set(
                "detectors",
                Json.integers(layout.detectors().stream().map(Detector::port).toList()));
    }

    private static void budget(Budget budget, ObjectNode json) {
        boolean known = !budget.isEmpty();
        json.put("dynamic_range_db", known ? budget.dynamicRangeDb() : Double.NaN)
                .put("loss_db", known ? budget.lossDb() : Double.NaN)
                .put("effective_bits", known ? budget.effectiveBits() : Double.NaN)
                .put("path_imbalance_m", known ? budget.imbalance() : Double.NaN);
        ArrayNode detectors = json.putArray("detectors");
        for (Budget.Entry entry : budget.detectors()) {
            detectors
                    .addObject()
                    .put("port", entry.port())
                    .put("cells", entry.cells())
                    .put("path_budget_db", entry.pathBudgetDb())
                    .put("power_dbm", entry.powerDbm())
                    .put("wavelength_m", entry.wavelength())
                    .put("noise_dbm", entry.noiseDbm())
                    .put("dynamic_range_db", entry.dynamicRangeDb())
                    .put("cancelled", entry.cancelled())
                    .put("path_imbalance_m", entry.imbalance());
        }
    }

    private static void resonances(Resonances resonances, Wiring wiring, ArrayNode array) {
        for (Resonance resonance : resonances.all()) {
            Loop loop = resonance.loop();
            ObjectNode json = array.addObject();
            json.set("cells", Json.integers(loop.cells()));
            json.set(
                    "parts",
                    Json.strings(loop.parts().stream()
                            .map(part -> wiring.part(part).name())
                            .toList()));
            json.put("length_m", loop.length())
                    .put("fsr_m", resonance.freeSpectralRange())
                    .put("fsr_hz", 1 / loop.delay())
                    .put("round_trip_loss_db", resonance.roundTripLossDb())
                    .put("complete", resonance.complete());
            ArrayNode wavelengths = json.putArray("resonant_wavelengths_m");
            ArrayNode lines = json.putArray("lines");
            for (Resonance.Line line : resonance.lines()) {
                wavelengths.add(line.wavelength());
                ObjectNode entry = lines.addObject()
                        .put("wavelength_m", line.wavelength())
                        .put("width_m", line.width())
                        .put("width_hz", Guide.SPEED_OF_LIGHT / line.wavelength() / line.quality())
                        .put("q", line.quality())
                        .put("round_trip_loss_db", line.roundTripLossDb())
                        .put("resolved", resonances.resolves(line))
                        .put(
                                "depth_db",
                                line.depth().map(Resonance.Depth::decibels).orElse(Double.NaN));
                line.depth()
                        .ifPresent(depth -> entry.put("from", depth.path().in())
                                .put("to", depth.path().out()));
            }
        }
    }
}
