package org.meshc.cli.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import org.meshc.compiler.check.CompiledCircuit;
import org.meshc.compiler.check.FigureText;
import org.meshc.compiler.check.RequirementCheck;
import org.meshc.engine.result.CircuitResult;
import org.meshc.engine.result.Verdicts;
import org.meshc.report.text.CircuitText;
import org.meshc.report.text.ResonanceText;
import org.meshc.report.text.SpecificationText;
import org.meshc.report.text.TextTable;
import org.meshc.runtime.circuit.analysis.Analysis;
import org.meshc.runtime.circuit.analysis.Budget;
import org.meshc.runtime.circuit.analysis.Loop;
import org.meshc.runtime.circuit.analysis.Requirement;
import org.meshc.runtime.circuit.analysis.Resonance;
import org.meshc.runtime.circuit.analysis.Resonances;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.lab.imperfect.Yield;
import org.meshc.runtime.text.Wording;

/** A circuit's resonances, loss budget and yield. */
final class CircuitSummary {
    private static final int SHOWN_DETECTORS = 32;
    private static final int SHOWN_LOOPS = 10;
    private static final int SHOWN_LINES = 9;

    private CircuitSummary() {}

    static String of(CircuitResult result) {
        CompiledCircuit compiled = result.compiled();
        List<String> lines = new ArrayList<>(List.of(CircuitText.title(compiled)));
        Analysis analysis = compiled.analysis();
        if (result.isImperfect()) {
            lines.add("  figures and files are the ideal circuit's, unless they name the imperfect chips");
        }
        SpecificationText.parts(result).forEach(line -> lines.add("  " + line));
        lines.addAll(lines(result.resonances(List.of()), compiled.circuit().wiring()));
        if (!analysis.budget().isEmpty()) {
            lines.add("  " + CircuitText.headline(analysis.budget()));
            lines.add(table(analysis.budget()).indent(2).stripTrailing());
        }
        lines.addAll(PlacementSummary.lines(compiled, result.changes()));
        SpecificationText.fit(result).forEach(line -> lines.add("  " + line));
        result.drive().ifPresent(drive -> lines.add(drive.summary()));
        result.verdicts().ifPresent(verdicts -> lines.addAll(lines(verdicts)));
        return String.join("\n", lines);
    }

    private static String table(Budget budget) {
        TextTable table = new TextTable(
                List.of("detector port", "cells", "path budget (dB)", "power (dBm)", "dynamic range (dB)"));
        budget.detectors().stream()
                .limit(SHOWN_DETECTORS)
                .forEach(entry -> table.add(List.of(
                        String.valueOf(entry.port()),
                        entry.path().isEmpty() ? "-" : String.valueOf(entry.cells()),
                        TextTable.fixed(entry.pathBudgetDb(), 1),
                        TextTable.fixed(entry.powerDbm(), 2),
                        TextTable.fixed(entry.dynamicRangeDb(), 1))));
        int hidden = budget.detectors().size() - SHOWN_DETECTORS;
        return table + (hidden > 0 ? "\n  and " + hidden + " more, which --json lists" : "");
    }

    private static List<String> lines(Resonances resonances, Wiring wiring) {
        List<Resonance> all = resonances.all();
        if (all.isEmpty()) {
            return List.of("  feed-forward: light enters no loop");
        }
        List<String> lines = new ArrayList<>(List.of("  " + Wording.count(all.size(), "resonance") + ":"));
        all.stream().limit(SHOWN_LOOPS).forEach(resonance -> describe(resonance, wiring, lines));
        if (all.size() > SHOWN_LOOPS) {
            lines.add("    and " + (all.size() - SHOWN_LOOPS) + " more, which --json lists");
        }
        ResonanceText.coarseness(resonances).ifPresent(remark -> lines.add("  " + remark));
        return lines;
    }

    private static void describe(Resonance resonance, Wiring wiring, List<String> lines) {
        Loop loop = resonance.loop();
        String name = "    " + RequirementCheck.describe(loop, wiring)
                + (loop.cells().isEmpty()
                        ? ""
                        : " (" + Wording.count(loop.cells().size(), "cell") + ")");
        String loss = Double.isNaN(resonance.roundTripLossDb())
                ? ""
                : ", " + TextTable.fixed(resonance.roundTripLossDb(), 2) + " dB a round trip";
        if (loop.delay() == 0) {
            lines.add(name + ": no length" + loss);
            return;
        }
        lines.add(name);
        lines.add("      " + CircuitText.length(loop.length()) + " long, free spectral range "
                + ResonanceText.interval(resonance.freeSpectralRange(), resonance.centre()) + loss);
        for (Resonance.Line line : resonance.nearest(SHOWN_LINES)) {
            lines.add("      resonant at " + TextTable.fixed(line.wavelength() * 1e9, 4) + " nm: "
                    + ResonanceText.interval(line.width(), line.wavelength()) + " wide, Q "
                    + ResonanceText.quality(line)
                    + line.depth()
                            .map(depth -> ", " + ResonanceText.depth(depth, wiring))
                            .orElse(""));
        }
        if (resonance.lines().size() > SHOWN_LINES) {
            lines.add("      and " + Wording.count(resonance.lines().size() - SHOWN_LINES, "more line")
                    + ", which --json lists");
        }
        ResonanceText.omission(resonance).ifPresent(remark -> lines.add("      " + remark));
    }

    static List<String> lines(Verdicts verdicts) {
        Yield chips = verdicts.chips();
        List<String> lines = new ArrayList<>();
        lines.add("  imperfect chips: " + chips.met().size()
                + chips.spread(Requirement.Figure.DYNAMIC_RANGE)
                        .map(range -> ", with a dynamic range of " + TextTable.fixed(range.mean(), 1) + " ± "
                                + TextTable.fixed(range.deviation(), 1) + " dB")
                        .orElse(""));
        describe(chips, verdicts.requirements(), lines);
        verdicts.refitted().ifPresent(refitted -> {
            lines.add("  the same chips, each fitted again:");
            describe(refitted, verdicts.requirements(), lines);
        });
        return lines;
    }

    private static void describe(Yield chips, List<String> requirements, List<String> lines) {
        chips.figures().forEach((figure, spread) -> {
            DoubleSummaryStatistics extent = Arrays.stream(spread.values()).summaryStatistics();
            if (figure != Requirement.Figure.DYNAMIC_RANGE && figure != Requirement.Figure.LOSS) {
                lines.add("    " + FigureText.name(figure) + " " + FigureText.value(figure, spread.mean()) + " ± "
                        + FigureText.value(figure, spread.deviation()) + ", from "
                        + FigureText.value(figure, extent.getMin()) + " to "
                        + FigureText.value(figure, extent.getMax()));
            }
        });
        for (int index = 0; index < requirements.size(); index++) {
            lines.add("    " + TextTable.fixed(100 * chips.share(index), 1) + "% meet " + requirements.get(index));
        }
    }
}
