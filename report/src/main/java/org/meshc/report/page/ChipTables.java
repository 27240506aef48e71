package org.meshc.report.page;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.meshc.compiler.place.Change;
import org.meshc.compiler.place.Placement;
import org.meshc.engine.result.CircuitResult;
import org.meshc.engine.result.Notation;
import org.meshc.report.drawing.ChipDrawing;
import org.meshc.report.drawing.PartNames;
import org.meshc.report.drawing.PowerShading;
import org.meshc.report.text.ChangeText;
import org.meshc.report.text.TextTable;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Detector;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.Role;
import org.meshc.runtime.text.Decimals;
import org.meshc.runtime.text.Wording;

/** A circuit's placement as text and tables. */
final class ChipTables {
    private ChipTables() {}

    /** @param withCells whether the circuit is small enough for tables of its cells */
    static List<PageBlock> of(CircuitResult result, boolean withCells) {
        Placement placement = result.compiled().placement();
        List<PageBlock> blocks =
                new ArrayList<>(PageBlock.Note.paragraph(places(result.circuit().layout(), placement)));
        if (withCells) {
            TextTable parts = TextTable.of(
                    List.of("part", "cells, in path order"),
                    placement.parts(),
                    part -> List.of(part.name(), Wording.runs(part.cells())));
            blocks.add(new PageBlock.Folded(
                    "The cells that implement each part of the program", PageBlock.Table.of(parts, "phases.csv")));
            blocks.add(new PageBlock.Folded("The role and phases of each cell in use", cells(result.circuit())));
        }
        List<String> changes = List.of("changed by placement", "as written", "as placed", "cause");
        blocks.add(PageBlock.Table.of(TextTable.of(changes, result.changes(), ChipTables::row), "--json"));
        PartNames names = PartNames.of(placement);
        List<String> routes = List.of("route", "cells", "loss (dB)", "length", "delay (ps)");
        blocks.add(PageBlock.Table.of(TextTable.of(routes, placement.routes(), route -> row(route, names)), "--json"));
        return blocks;
    }

    private static List<String> row(Change change) {
        ChangeText text = ChangeText.of(change);
        return List.of(change.subject() + ": " + change.figure(), text.written(), text.placed(), change.cause());
    }

    private static List<String> row(Placement.Route route, PartNames names) {
        return List.of(
                names.numbered(route.from()) + " → " + names.numbered(route.to()),
                Decimals.whole(route.cells().size()),
                Decimals.fixed(route.lossDb(), 2),
                Notation.LENGTH.text(route.length()),
                Decimals.fixed(route.delay() * 1e12, 1));
    }

    /** Where the lasers, the encoders, the detectors and the declared ports are. */
    private static List<String> places(Layout layout, Placement placement) {
        List<String> sentences = new ArrayList<>();
        List<Integer> lasers = layout.laserPorts().boxed().toList();
        List<Integer> detectors =
                layout.detectors().stream().map(Detector::port).toList();
        addPlace("laser", "at port", lasers, sentences);
        addPlace("encoder", "in cell", layout.encoders(), sentences);
        addPlace("reference", "in cell", layout.references(), sentences);
        addPlace("detector", "at port", detectors, sentences);
        List<String> ports = placement.ports().entrySet().stream()
                .map(port -> port.getKey() + " at port " + port.getValue())
                .toList();
        if (!ports.isEmpty()) {
            sentences.add("the declared ports are " + Wording.listed(ports));
        }
        return sentences;
    }

    private static void addPlace(String noun, String site, List<Integer> numbers, List<String> sentences) {
        if (!numbers.isEmpty()) {
            sentences.add("the " + noun + (numbers.size() == 1 ? " is " : "s are ") + Wording.numbered(site, numbers));
        }
    }

    private static PageBlock.Table cells(Circuit circuit) {
        Layout layout = circuit.layout();
        PowerShading light = new PowerShading(circuit);
        List<Integer> used = IntStream.range(0, layout.wiring().cells())
                .filter(cell -> layout.roles().get(cell) != Role.UNUSED)
                .boxed()
                .toList();
        List<String> header = List.of("cell", "role", "θ1 (rad)", "θ2 (rad)", "coupling", "phase (rad)", "power (dBm)");
        TextTable table = TextTable.of(header, used, cell -> {
            Role role = layout.roles().get(cell);
            Phases phases = circuit.settings().phases(cell);
            String name = role == Role.ENCODER
                    ? " " + ChipDrawing.encoderName(layout.encoders().indexOf(cell))
                    : "";
            List<String> row = new ArrayList<>(List.of(cell.toString(), role.label() + name));
            DoubleStream.of(phases.theta1(), phases.theta2(), phases.coupling(), phases.phase())
                    .forEach(value -> row.add(role == Role.DEAD ? "-" : Decimals.fixed(value, 3)));
            row.add(Decimals.fixed(light.dbmAtPart(cell), 1));
            return row;
        });
        return PageBlock.Table.of(table, "phases.csv");
    }
}
