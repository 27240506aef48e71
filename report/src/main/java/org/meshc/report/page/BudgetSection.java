package org.meshc.report.page;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.meshc.compiler.check.CompiledCircuit;
import org.meshc.report.chart.AxisScale;
import org.meshc.report.chart.Chart;
import org.meshc.report.chart.Curve;
import org.meshc.report.chart.Ink;
import org.meshc.report.text.CircuitText;
import org.meshc.runtime.circuit.analysis.Budget;
import org.meshc.runtime.circuit.model.Circuit;

/** Where the light goes on its way to the detector that gets the least. */
final class BudgetSection {
    private static final int MAX_NAMED = 28;
    private static final int ROW = 21;

    /** More detectors than are seen without scrolling are listed worst first. */
    private static final int MAX_IN_ORDER = 16;

    /** A null further below the floor is left as a gap. */
    private static final int DEPTH_DB = 60;

    private BudgetSection() {}

    static Section of(CompiledCircuit compiled) {
        Budget budget = compiled.analysis().budget();
        if (budget.isEmpty()) {
            return Section.NONE;
        }
        List<Block> blocks = new ArrayList<>();
        blocks.add(Block.Note.sentence(CircuitText.headline(budget).replace(" um", " µm")));
        Budget.Entry worst = budget.worst();
        if (!worst.path().isEmpty() && Double.isFinite(worst.powerDbm())) {
            blocks.add(figure(compiled.circuit(), worst));
        }
        List<Budget.Entry> entries = new ArrayList<>(budget.detectors());
        if (entries.size() > MAX_IN_ORDER) {
            entries.sort(Comparator.comparingDouble(Budget.Entry::dynamicRangeDb));
        }
        int marked = entries.size() > 1 ? entries.indexOf(worst) : -1;
        blocks.add(Block.Table.of(
                        List.of("detector", "cells", "path budget (dB)", "power (dBm)", "dynamic range (dB)"),
                        entries,
                        entry -> List.of(
                                "port " + entry.port() + (marked >= 0 && entry.equals(worst) ? " (worst)" : ""),
                                entry.path().isEmpty() ? "–" : Numbers.whole(entry.cells()),
                                Numbers.fixed(entry.pathBudgetDb(), 1),
                                Numbers.fixed(entry.powerDbm(), 2),
                                Numbers.fixed(entry.dynamicRangeDb(), 1)),
                        "--json")
                .marking(marked));
        return new Section("Loss budget", blocks);
    }

    private static Block figure(Circuit circuit, Budget.Entry worst) {
        List<BudgetStep> steps = BudgetStep.along(circuit, worst);
        List<Integer> places = IntStream.range(0, steps.size()).boxed().toList();
        double floor = worst.noiseDbm();
        Curve solved = Curve.of(
                places,
                place -> steps.get(place).solvedDbm() > floor - DEPTH_DB
                        ? steps.get(place).solvedDbm()
                        : Double.NaN,
                place -> place);
        AxisScale path = steps.size() <= MAX_NAMED
                ? AxisScale.named("", steps.stream().map(BudgetStep::name).toList())
                : AxisScale.steps("Steps from the laser to port " + worst.port());
        Chart chart = new Chart(AxisScale.linear("Power (dBm)"), path)
                .dots("detector", Ink.ORANGE, new Curve(new double[] {worst.powerDbm()}, new double[] {steps.size() - 1
                }))
                .line("solved", Ink.BLUE, solved)
                .line(
                        "losses only",
                        Ink.GREEN,
                        Curve.of(places, place -> steps.get(place).lossesOnlyDbm(), place -> place))
                .upright("noise", floor)
                .sized(Chart.NARROW, steps.size() <= MAX_NAMED ? Math.max(240, 90 + ROW * steps.size()) : Chart.HEIGHT);
        return Block.Figure.of(
                "budget",
                "Power along the worst path",
                chart,
                "The power after each part, on the path of least loss to the detector with the least dynamic range"
                        + (circuit.layout().wavelengths().length > 1
                                ? ", at " + CircuitText.significant(worst.wavelength() * 1e9, 8) + " nm"
                                : "")
                        + ". Green pays only the losses. Blue falls where light splits off, and rises where more joins"
                        + (circuit.layout().arms().size() > 1 ? "; the arms add up without interference" : "")
                        + ". From the noise to the detector is the dynamic range.");
    }
}
