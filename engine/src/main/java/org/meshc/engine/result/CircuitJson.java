package org.meshc.engine.result;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Locale;
import org.meshc.compiler.check.CompiledCircuit;
import org.meshc.compiler.place.Change;
import org.meshc.compiler.place.Placement;
import org.meshc.runtime.circuit.analysis.Budget;
import org.meshc.runtime.circuit.analysis.Loop;
import org.meshc.runtime.circuit.analysis.Resonance;
import org.meshc.runtime.circuit.analysis.Resonances;
import org.meshc.runtime.circuit.analysis.UnitaryTarget;
import org.meshc.runtime.circuit.model.Detector;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.io.Json;

/** The JSON of a circuit's placement, resonances and detectors. */
final class CircuitJson {
    private CircuitJson() {}

    static void describe(CircuitResult result, ObjectNode json) {
        CompiledCircuit compiled = result.compiled();
        Wiring wiring = result.circuit().wiring();
        json.put("cells", wiring.cells()).set("ports", Json.strings(wiring.portNames()));
        if (result.isImperfect()) {
            json.put("ideal", true);
        }
        placement(result, json.putObject("placement"));
        resonances(result.resonances(List.of()), wiring, json.putArray("resonances"));
        budget(compiled.analysis().budget(), json.putObject("budget"));
        ArrayNode routes = json.putArray("routes");
        for (Placement.Route route : compiled.placement().routes()) {
            ObjectNode entry = routes.addObject().put("from", route.from()).put("to", route.to());
            entry.set("cells", Json.integers(route.cells()));
            entry.put("loss_db", route.lossDb()).put("length_m", route.length()).put("delay_s", route.delay());
            entry.putArray("rings")
                    .addAll(route.rings().stream().map(Json::integers).toList());
        }
        ArrayNode unitaries = json.putArray("unitaries");
        for (UnitaryTarget.Realised unitary : compiled.analysis().unitaries()) {
            UnitaryTarget target = unitary.target();
            ObjectNode entry = unitaries.addObject();
            entry.set("from", Json.integers(wiring.portsAt(target.inputs())));
            entry.set("to", Json.integers(wiring.portsAt(target.outputs())));
            entry.put("fidelity", unitary.fidelity()).put("loss_db", unitary.lossDb());
            entry.put("distance", target.distance());
        }
    }

    private static void placement(CircuitResult result, ObjectNode json) {
        Layout layout = result.circuit().layout();
        Placement placement = result.compiled().placement();
        List<Integer> lasers = layout.laserPorts().boxed().toList();
        json.put("laser", lasers.isEmpty() ? null : lasers.get(0)).set("lasers", Json.integers(lasers));
        json.set("encoders", Json.integers(layout.encoders()));
        json.set("references", Json.integers(layout.references()));
        json.set(
                "detectors",
                Json.integers(layout.detectors().stream().map(Detector::port).toList()));
        placement.ports().forEach(json.putObject("ports")::put);
        ArrayNode parts = json.putArray("parts");
        placement
                .parts()
                .forEach(part -> parts.addObject()
                        .put("name", part.name())
                        .put("kind", part.kind().name().toLowerCase(Locale.ROOT))
                        .set("cells", Json.integers(part.cells())));
        json.put("least_loss", placement.hasLeastLoss().orElse(null));
        ArrayNode changes = json.putArray("changes");
        for (Change change : result.changes()) {
            String figure =
                    (change.figure() + " " + change.unit()).replace(' ', '_').toLowerCase(Locale.ROOT);
            ObjectNode entry =
                    changes.addObject().put("subject", change.subject()).put("figure", figure);
            entry.put("written", change.written())
                    .put("placed", change.placed())
                    .put("cause", change.cause());
        }
    }

    private static void budget(Budget budget, ObjectNode json) {
        // These keys are there even where the circuit has no budget to fill them.
        List.of("dynamic_range_db", "loss_db", "effective_bits", "path_imbalance_m")
                .forEach(json::putNull);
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
