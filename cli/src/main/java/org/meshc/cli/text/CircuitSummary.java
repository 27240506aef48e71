package org.meshc.cli.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.meshc.compiler.check.RequirementCheck;
import org.meshc.compiler.place.Change;
import org.meshc.compiler.place.Placement;
import org.meshc.engine.result.CircuitResult;
import org.meshc.engine.result.Notation;
import org.meshc.engine.result.ResultField;
import org.meshc.engine.result.YieldReport;
import org.meshc.report.text.ChangeText;
import org.meshc.report.text.CircuitText;
import org.meshc.report.text.FieldText;
import org.meshc.report.text.ResonanceText;
import org.meshc.report.text.SpecificationText;
import org.meshc.runtime.circuit.analysis.Budget;
import org.meshc.runtime.circuit.analysis.Loop;
import org.meshc.runtime.circuit.analysis.Resonance;
import org.meshc.runtime.circuit.analysis.Resonances;
import org.meshc.runtime.circuit.analysis.UnitaryTarget;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.model.Role;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.text.Decimals;
import org.meshc.runtime.text.Wording;

/** A circuit's quantities, resonances, detectors, placement and yield. */
final class CircuitSummary {
    private static final int MAX_DETECTORS = 32;
    private static final int MAX_LOOPS = 10;
    private static final int MAX_LINES = 9;
    private static final int MAX_ITEMS = 16;
    private static final String MORE = " more, which --json lists";

    private final CircuitResult result;
    private final Wiring wiring;
    private final List<String> lines = new ArrayList<>();

    private CircuitSummary(CircuitResult result) {
        this.result = result;
        wiring = result.circuit().wiring();
    }

    static String of(CircuitResult result) {
        CircuitSummary summary = new CircuitSummary(result);
        summary.addAll();
        return CircuitText.title(result.compiled()) + "\n"
                + String.join("\n", summary.lines).indent(2).stripTrailing();
    }

    /** The fields of imperfect chips, and the share of the chips that meet each requirement. */
    static String imperfect(YieldReport yieldReport, List<ResultField> fields) {
        String requirements = yieldReport.requirements().isEmpty() ? "" : "\n" + CircuitText.requirements(yieldReport);
        return "imperfect chips: " + yieldReport.chips().met().size() + "\n" + FieldText.ranges("", fields)
                + requirements;
    }

    private void addAll() {
        if (result.isImperfect()) {
            lines.add("results and files are for the ideal circuit, unless they are marked as imperfect");
        }
        // The title has the number of cells, the list of resonances their number, and the fit its values.
        List<ResultField> fields = new ArrayList<>(result.fields());
        fields.removeIf(field ->
                field.column().matches("cells_used|resonances") || field.group().equals("fit"));
        lines.addAll(FieldText.lines(fields));
        lines.addAll(result.signals().notes());
        lines.addAll(SpecificationText.parts(result));
        addResonances(result.resonances(List.of()));
        Budget budget = result.compiled().analysis().budget();
        if (!budget.isEmpty()) {
            CircuitText.darkness(budget).ifPresent(lines::add);
            List<Budget.Entry> shown =
                    budget.detectors().stream().limit(MAX_DETECTORS).toList();
            lines.add(CircuitText.detectors(shown, entry -> String.valueOf(entry.port()))
                    .toString());
            addCountOfOthers("  ", budget.detectors().size() - MAX_DETECTORS);
        }
        addPlacement(result.compiled().placement());
        lines.addAll(SpecificationText.fit(result));
        lines.addAll(SpecificationText.requirements(result));
        result.drive().ifPresent(drive -> lines.add(drive.summary().strip()));
        result.yieldReport().ifPresent(yieldReport -> lines.add(imperfect(yieldReport, result.fields())));
    }

    private void addCountOfOthers(String indent, int others) {
        if (others > 0) {
            lines.add(indent + "and " + others + MORE);
        }
    }

    private void addResonances(Resonances resonances) {
        int count = resonances.all().size();
        lines.add(count == 0 ? "feed-forward: light enters no loop" : Wording.count(count, "resonance") + ":");
        resonances.all().stream().limit(MAX_LOOPS).forEach(this::addLoop);
        addCountOfOthers("  ", count - MAX_LOOPS);
        ResonanceText.coarseness(resonances).ifPresent(lines::add);
    }

    private void addLoop(Resonance resonance) {
        Loop loop = resonance.loop();
        String name = "  " + RequirementCheck.describe(loop, wiring)
                + (loop.cells().isEmpty()
                        ? ""
                        : " (" + Wording.count(loop.cells().size(), "cell") + ")");
        double lossDb = resonance.roundTripLossDb();
        String loss = Double.isNaN(lossDb) ? "" : ", " + Notation.DECIBELS.text(lossDb) + " per round trip";
        if (loop.delay() == 0) {
            lines.add(name + ": no length" + loss);
            return;
        }
        lines.add(name);
        lines.add("    " + Notation.LENGTH.text(loop.length()) + " long, free spectral range "
                + ResonanceText.freeSpectralRange(resonance) + loss);
        for (Resonance.Line line : resonance.nearest(MAX_LINES)) {
            lines.add("    resonant at " + Decimals.fixed(line.wavelength() * 1e9, 4) + " nm: "
                    + ResonanceText.width(line) + " wide, Q " + ResonanceText.quality(line)
                    + line.depth()
                            .map(depth -> ", " + ResonanceText.depth(depth, wiring))
                            .orElse(""));
        }
        addCountOfOthers("    ", resonance.lines().size() - MAX_LINES);
        ResonanceText.omission(resonance).ifPresent(remark -> lines.add("    " + remark));
    }

    private void addPlacement(Placement placement) {
        Layout layout = result.circuit().layout();
        List<String> ports = new ArrayList<>();
        placement.ports().forEach((name, port) -> ports.add(name + " at " + port));
        addList("declared ports", ports);
        Stream<String> couplers = placement.parts().stream()
                .filter(part -> part.kind() == Placement.PlacedPart.Kind.COUPLER)
                .filter(part -> layout.roles().get(part.cells().get(0)) == Role.SPLITTER)
                .map(part -> part.name() + " at cell " + part.cells().get(0));
        addList("couplers", couplers.toList());
        placement
                .hasLeastLoss()
                .ifPresent(least -> lines.add(
                        least ? "no placement has a lower loss" : "this is the lowest loss that the search found"));
        result.changes().stream().map(Change::cause).distinct().forEach(this::addChanges);
        placement.routes().stream().limit(MAX_ITEMS).forEach(this::addRoute);
        addCountOfOthers("", placement.routes().size() - MAX_ITEMS);
        result.compiled().analysis().unitaries().forEach(this::addUnitary);
        boolean placed = !result.compiled().design().schematic().nodes().isEmpty();
        if (placed && !layout.encoders().isEmpty() && !layout.lasers().isEmpty()) {
            lines.add("laser at port " + layout.lasers().get(0).port() + ", encoders at cells "
                    + Wording.runs(layout.encoders()) + ", "
                    + Wording.count(layout.cellsWith(Role.FREE).length, "free cell"));
        }
    }

    private void addList(String heading, List<String> items) {
        if (!items.isEmpty()) {
            int others = items.size() - MAX_ITEMS;
            lines.add(heading + ": "
                    + String.join(", ", items.stream().limit(MAX_ITEMS).toList())
                    + (others > 0 ? " and " + others + MORE : ""));
        }
    }

    private void addChanges(String cause) {
        List<Change> changes = result.changes().stream()
                .filter(change -> change.cause().equals(cause))
                .toList();
        lines.add("changed by placement, since " + cause + ":");
        changes.stream().limit(MAX_ITEMS).forEach(change -> {
            ChangeText text = ChangeText.of(change);
            lines.add("  " + change.subject() + ": " + change.figure() + " " + text.written() + " as written, "
                    + text.placed() + " as placed");
        });
        addCountOfOthers("  ", changes.size() - MAX_ITEMS);
    }

    private void addRoute(Placement.Route route) {
        lines.add("port " + route.from() + " to port " + route.to() + ": "
                + Wording.count(route.cells().size(), "cell") + ", " + Notation.DECIBELS.text(route.lossDb()) + ", "
                + Notation.LENGTH.text(route.length()) + ", " + Decimals.fixed(route.delay() * 1e12, 1) + " ps"
                + route.rings().stream()
                        .map(ring -> ", a ring at cell " + ring.get(0))
                        .collect(Collectors.joining()));
    }

    private void addUnitary(UnitaryTarget.Realised unitary) {
        List<Integer> from = wiring.portsAt(unitary.target().inputs());
        List<Integer> to = wiring.portsAt(unitary.target().outputs());
        String ports = " from ports " + Wording.runs(from) + " to ports " + Wording.runs(to);
        double distance = unitary.target().distance();
        String nearest = String.format(
                Locale.ROOT, "; it is the nearest unitary to the matrix, at a distance of %.1e", distance);
        lines.add("unitary" + (from.isEmpty() || to.isEmpty() ? "" : ports) + (result.isImperfect() ? ": ideal" : ":")
                + " fidelity " + Decimals.fixed(unitary.fidelity(), 6) + ", mean loss "
                + Notation.DECIBELS.text(unitary.lossDb()) + (distance > 0 ? nearest : ""));
    }
}
