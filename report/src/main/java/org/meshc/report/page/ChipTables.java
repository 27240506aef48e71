package org.meshc.report.page;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.compiler.check.CompiledCircuit;
import org.meshc.compiler.place.Change;
import org.meshc.compiler.place.Placement;
import org.meshc.report.drawing.ChipDrawing;
import org.meshc.report.drawing.PowerShading;
import org.meshc.report.text.ChangeText;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Detector;
import org.meshc.runtime.circuit.model.Laser;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.Role;
import org.meshc.runtime.text.Wording;

/** What the drawing of a chip shows, as text. */
final class ChipTables {
    private ChipTables() {}

    static List<Block> of(CompiledCircuit compiled) {
        List<Block> blocks = new ArrayList<>(places(compiled));
        List<Placement.Played> parts = compiled.placement().parts();
        if (!parts.isEmpty()) {
            blocks.add(new Block.Folded(
                    "The cells that play each written part",
                    Block.Table.of(
                            List.of("part", "cells, in the order of the light"),
                            parts,
                            part -> List.of(part.name(), Wording.runs(part.cells())),
                            "phases.csv")));
        }
        Layout layout = compiled.circuit().layout();
        List<Integer> cells = IntStream.range(0, layout.wiring().cells())
                .filter(cell -> layout.roles().get(cell) != Role.UNUSED)
                .boxed()
                .toList();
        if (!cells.isEmpty()) {
            blocks.add(new Block.Folded("The role and phases of each cell in use", cells(compiled.circuit(), cells)));
        }
        return blocks;
    }

    static List<Block> changes(List<Change> changes) {
        if (changes.isEmpty()) {
            return List.of();
        }
        return List.of(Block.Table.of(
                List.of("changed by placing", "as written", "as placed", "cause"),
                changes,
                change -> {
                    ChangeText text = ChangeText.of(change);
                    return List.of(
                            change.subject() + ": " + change.figure(), text.written(), text.placed(), change.cause());
                },
                "--json"));
    }

    /** Where light enters, takes on the data and leaves. */
    static List<Block> places(CompiledCircuit compiled) {
        Layout layout = compiled.circuit().layout();
        List<String> sentences = new ArrayList<>();

        List<Integer> lasers =
                layout.lasers().stream().map(Laser::port).distinct().toList();
        place("laser", "at", "port", lasers).ifPresent(sentences::add);
        place("encoder", "in", "cell", layout.encoders()).ifPresent(sentences::add);
        place("reference", "in", "cell", layout.references()).ifPresent(sentences::add);
        place(
                        "detector",
                        "at",
                        "port",
                        layout.detectors().stream().map(Detector::port).toList())
                .ifPresent(sentences::add);
        if (!compiled.placement().ports().isEmpty()) {
            sentences.add("The declared ports are "
                    + Wording.listed(compiled.placement().ports().entrySet().stream()
                            .map(port -> port.getKey() + " at port " + port.getValue())
                            .toList())
                    + ".");
        }
        return sentences.isEmpty() ? List.of() : List.of(new Block.Note(String.join(" ", sentences)));
    }

    private static Optional<String> place(String thing, String preposition, String site, List<Integer> numbers) {
        return Optional.of(numbers)
                .filter(some -> !some.isEmpty())
                .map(some -> "The " + Wording.plural(some.size(), thing) + (some.size() == 1 ? " is " : " are ")
                        + preposition + " " + Wording.numbered(site, some) + ".");
    }

    private static Block.Table cells(Circuit circuit, List<Integer> cells) {
        Layout layout = circuit.layout();
        PowerShading light = new PowerShading(circuit);
        return Block.Table.of(
                List.of("cell", "role", "θ1 (rad)", "θ2 (rad)", "coupling", "phase (rad)", "power (dBm)"),
                cells,
                cell -> {
                    Role role = layout.roles().get(cell);
                    Phases phases = circuit.settings().phases(cell);
                    Stream<String> state = DoubleStream.of(
                                    phases.theta1(), phases.theta2(), phases.coupling(), phases.phase())
                            .mapToObj(value -> Numbers.fixed(role == Role.DEAD ? Double.NaN : value, 3));
                    return Stream.of(
                                    Stream.of(
                                            cell.toString(),
                                            role == Role.ENCODER
                                                    ? "encoder "
                                                            + ChipDrawing.encoderName(layout.encoders()
                                                                    .indexOf(cell))
                                                    : role.label()),
                                    state,
                                    Stream.of(Numbers.fixed(light.dbmAtPart(cell), 1)))
                            .flatMap(Function.identity())
                            .toList();
                },
                "phases.csv");
    }
}
