package org.meshc.report.page;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.meshc.compiler.check.CompiledCircuit;
import org.meshc.engine.result.CircuitResult;
import org.meshc.report.chart.Artwork;
import org.meshc.report.chart.AxisScale;
import org.meshc.report.chart.Chart;
import org.meshc.report.chart.Curve;
import org.meshc.report.chart.Ink;
import org.meshc.report.drawing.ChipDrawing;
import org.meshc.report.text.CircuitText;
import org.meshc.report.text.TextTable;
import org.meshc.runtime.circuit.analysis.UnitaryTarget;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.model.Role;
import org.meshc.runtime.circuit.solve.PowerMap;
import org.meshc.runtime.math.Decibels;
import org.meshc.runtime.text.Decimals;

/** The circuit with its light, and what the placer made of its routes and unitaries. */
final class ChipSection {
    private static final int MAX_UNITARIES_DRAWN = 4;

    private ChipSection() {}

    /** @param maxParts the largest drawing that the page has room for */
    static Section of(CircuitResult result, int maxParts) {
        CompiledCircuit compiled = result.compiled();
        Circuit circuit = compiled.circuit();
        List<PageBlock> blocks = new ArrayList<>(List.of(PageBlock.Note.sentence(CircuitText.title(compiled))));
        if (result.isImperfect()) {
            blocks.add(new PageBlock.Note("Results are for the ideal circuit, unless they are marked as imperfect."));
        }
        boolean drawn = circuit.wiring().parts().size() <= maxParts;
        if (drawn) {
            blocks.add(drawing(compiled));
        } else {
            blocks.addAll(summary(circuit));
        }
        blocks.addAll(ChipTables.of(result, drawn));
        List<UnitaryTarget.Realised> unitaries = compiled.analysis().unitaries();
        for (int index = 0; index < Math.min(MAX_UNITARIES_DRAWN, unitaries.size()); index++) {
            blocks.addAll(UnitaryFigures.of(circuit.wiring(), unitaries.get(index), index));
        }
        return new Section("Chip", blocks);
    }

    static PageBlock.Figure drawing(CompiledCircuit compiled) {
        Layout layout = compiled.circuit().layout();
        String light = layout.lasers().isEmpty()
                ? "The program has no laser, so no light is drawn."
                : "Red lines are light, thicker where there is more power"
                        + (layout.encoders().isEmpty() ? "" : ", with every encoder at full scale")
                        + (layout.wavelengths().length > 1 ? ", at the first wavelength." : ".");
        String loops = compiled.analysis().loops().isEmpty() ? "" : " Yellow marks the loops that resonate.";
        String pointing = layout.wiring().cells() > 0
                ? " Point at a cell, or use the arrow keys, for its role, its phases and the power that enters it."
                : " Point at a part, or use the arrow keys, for its details.";
        String title = layout.lasers().isEmpty() ? "The circuit" : "The circuit and its light";
        return new PageBlock.Figure(
                "chip", title, light + loops + pointing, Artwork.ofDrawing(ChipDrawing.of(compiled)));
    }

    private static List<PageBlock> summary(Circuit circuit) {
        Layout layout = circuit.layout();
        List<PageBlock> blocks = new ArrayList<>();
        blocks.add(new PageBlock.Note("It has too many parts to draw on this page. "
                + (ChipDrawing.canDraw(circuit) ? "The drawing is in chip.svg, and every" : "Every")
                + " cell is listed in phases.csv."));
        if (circuit.wiring().cells() == 0) {
            return blocks;
        }
        List<Role> roles = layout.roles().stream().distinct().sorted().toList();
        TextTable counts = TextTable.of(
                List.of("role", "cells"),
                roles,
                role -> List.of(role.label(), Decimals.whole(layout.cellsWith(role).length)));
        blocks.add(PageBlock.Table.of(counts, "phases.csv"));
        PowerMap light = new PowerMap(circuit);
        List<Double> descending = IntStream.range(0, circuit.wiring().cells())
                .mapToObj(cell -> Decibels.dbm(light.wattsInto(cell)))
                .sorted(Comparator.reverseOrder())
                .toList();
        double floor = descending.get(0) - Traces.DEPTH_DB;
        double[] powers = descending.stream()
                .mapToDouble(dbm -> dbm)
                .filter(dbm -> dbm > floor)
                .toArray();
        if (powers.length > 1) {
            Chart chart = new Chart(AxisScale.whole("Cells, brightest first"), AxisScale.linear("Power (dBm)"));
            String caption = "The power that enters each cell. Cells more than " + Traces.DEPTH_DB
                    + " dB below the brightest are left out.";
            blocks.add(PageBlock.Figure.of(
                    "cell-power", "Power in the cells", chart.line("", Ink.BLUE, Curve.of(powers)), caption));
        }
        return blocks;
    }
}
