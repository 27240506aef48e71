package org.meshc.cli.text;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import org.meshc.compiler.check.CompiledCircuit;
import org.meshc.compiler.place.Change;
import org.meshc.compiler.place.Placement;
import org.meshc.report.text.ChangeText;
import org.meshc.report.text.CircuitText;
import org.meshc.report.text.TextTable;
import org.meshc.runtime.circuit.analysis.UnitaryTarget;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.model.Role;
import org.meshc.runtime.text.Wording;

/** What the placer has to say. */
final class PlacementSummary {

    private static final int SHOWN_ITEMS = 16;

    private PlacementSummary() {}

    static List<String> lines(CompiledCircuit compiled, List<Change> changed) {
        List<String> lines = new ArrayList<>();
        Placement placement = compiled.placement();
        listed(
                        "declared ports",
                        placement.ports().entrySet().stream()
                                .map(port -> port.getKey() + " at " + port.getValue())
                                .toList())
                .ifPresent(lines::add);
        listed(
                        "couplers",
                        placement.parts().stream()
                                .filter(part -> part.kind() == Placement.Played.Kind.COUPLER)
                                .filter(part -> compiled.circuit()
                                                .layout()
                                                .roles()
                                                .get(part.cells().get(0))
                                        == Role.SPLITTER)
                                .map(part ->
                                        part.name() + " at cell " + part.cells().get(0))
                                .toList())
                .ifPresent(lines::add);
        placement
                .hasLeastLoss()
                .ifPresent(least -> lines.add(
                        least ? "  no placement loses less" : "  this is the least loss that the search found"));
        lines.addAll(changes(changed));
        List<Placement.Route> routes = placement.routes();
        routes.stream().limit(SHOWN_ITEMS).forEach(route -> lines.add("  " + describe(route)));
        if (routes.size() > SHOWN_ITEMS) {
            lines.add("  and " + Wording.count(routes.size() - SHOWN_ITEMS, "more route") + ", which --json lists");
        }
        compiled.analysis().unitaries().forEach(unitary -> lines.add("  " + describe(unitary, compiled)));
        Layout layout = compiled.circuit().layout();
        if (!compiled.design().schematic().nodes().isEmpty()
                && !layout.encoders().isEmpty()
                && !layout.lasers().isEmpty()) {
            lines.add("  laser at port " + layout.lasers().get(0).port() + ", encoders at cells "
                    + Wording.runs(layout.encoders()) + ", "
                    + Wording.count(layout.cellsWith(Role.FREE).length, "free cell"));
        }
        return lines;
    }

    /** Grouped by their cause, which is given once. */
    private static List<String> changes(List<Change> changes) {
        List<String> lines = new ArrayList<>();
        changes.stream()
                .collect(Collectors.groupingBy(Change::cause, LinkedHashMap::new, Collectors.toList()))
                .forEach((cause, alike) -> {
                    lines.add("  changed by placing, since " + cause + ":");
                    for (Change change : alike.subList(0, Math.min(SHOWN_ITEMS, alike.size()))) {
                        ChangeText text = ChangeText.of(change);
                        lines.add("    " + change.subject() + ": " + change.figure() + " " + text.written()
                                + " as written, " + text.placed() + " as placed");
                    }
                    if (alike.size() > SHOWN_ITEMS) {
                        lines.add("    and " + (alike.size() - SHOWN_ITEMS) + " more, which --json lists");
                    }
                });
        return lines;
    }

    private static String describe(Placement.Route route) {
        StringBuilder text = new StringBuilder("port " + route.from() + " to port " + route.to() + ": "
                + Wording.count(route.cells().size(), "cell") + ", " + TextTable.fixed(route.lossDb(), 2) + " dB, "
                + CircuitText.length(route.length()) + ", " + TextTable.fixed(route.delay() * 1e12, 1) + " ps");
        route.rings().forEach(ring -> text.append(", a ring at cell ").append(ring.get(0)));
        return text.toString();
    }

    private static String describe(UnitaryTarget.Realised unitary, CompiledCircuit compiled) {
        List<Integer> from =
                compiled.circuit().wiring().portsAt(unitary.target().inputs());
        List<Integer> to = compiled.circuit().wiring().portsAt(unitary.target().outputs());
        double distance = unitary.target().distance();
        return "unitary"
                + (from.isEmpty() || to.isEmpty()
                        ? ""
                        : " from ports " + Wording.runs(from) + " to ports " + Wording.runs(to))
                + (compiled.design().options().imperfections().isPresent() ? ": ideal fidelity " : ": fidelity ")
                + TextTable.fixed(unitary.fidelity(), 6) + ", mean loss " + TextTable.fixed(unitary.lossDb(), 2) + " dB"
                + (distance > 0
                        ? String.format(
                                Locale.ROOT,
                                "; it is the nearest unitary to the matrix, at a distance of %.1e",
                                distance)
                        : "");
    }

    private static Optional<String> listed(String heading, List<String> items) {
        return items.isEmpty()
                ? Optional.empty()
                : Optional.of("  " + heading + ": "
                        + items.stream().limit(SHOWN_ITEMS).collect(Collectors.joining(", "))
                        + (items.size() > SHOWN_ITEMS
                                ? " and " + (items.size() - SHOWN_ITEMS) + " more, which --json lists"
                                : ""));
    }
}
