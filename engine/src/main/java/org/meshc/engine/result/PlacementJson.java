package org.meshc.engine.result;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Locale;
import org.meshc.compiler.check.CompiledCircuit;
import org.meshc.compiler.place.Change;
import org.meshc.compiler.place.Placement;
import org.meshc.runtime.circuit.analysis.UnitaryTarget;
import org.meshc.runtime.io.Json;

/** What the placer made of a circuit's stages, for scripts. */
final class PlacementJson {
    private PlacementJson() {}

    static void describe(CompiledCircuit compiled, List<Change> changed, ObjectNode json) {
        ObjectNode placement = json.withObjectProperty("placement");
        compiled.placement().ports().forEach(placement.putObject("ports")::put);
        ArrayNode parts = placement.putArray("parts");
        compiled.placement()
                .parts()
                .forEach(part -> parts.addObject()
                        .put("name", part.name())
                        .put("kind", part.kind().name().toLowerCase(Locale.ROOT))
                        .set("cells", Json.integers(part.cells())));
        placement.put("least_loss", compiled.placement().hasLeastLoss().orElse(null));
        ArrayNode changes = placement.putArray("changes");
        for (Change change : changed) {
            changes.addObject()
                    .put("subject", change.subject())
                    .put(
                            "figure",
                            (change.figure() + " " + change.unit())
                                    .replace(' ', '_')
                                    .toLowerCase(Locale.ROOT))
                    .put("written", change.written())
                    .put("placed", change.placed())
                    .put("cause", change.cause());
        }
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
            ObjectNode entry = unitaries.addObject();
            entry.set(
                    "from",
                    Json.integers(
                            compiled.circuit().wiring().portsAt(unitary.target().inputs())));
            entry.set(
                    "to",
                    Json.integers(
                            compiled.circuit().wiring().portsAt(unitary.target().outputs())));
            entry.put("fidelity", unitary.fidelity())
                    .put("loss_db", unitary.lossDb())
                    .put("distance", unitary.target().distance());
        }
    }
}
