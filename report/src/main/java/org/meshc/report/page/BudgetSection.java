package org.meshc.report.page;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.meshc.engine.result.CircuitResult;
import org.meshc.engine.result.ResultField;
import org.meshc.report.chart.AxisScale;
import org.meshc.report.chart.Chart;
import org.meshc.report.chart.Curve;
import org.meshc.report.chart.Ink;
import org.meshc.report.text.CircuitText;
import org.meshc.report.text.FieldText;
import org.meshc.report.text.TextTable;
import org.meshc.runtime.circuit.analysis.Budget;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.text.Decimals;

/** Where the light goes on its way to the detector that gets the least. */
final class BudgetSection {
    private static final int MAX_NAMED = 28;
    private static final int ROW_PIXELS = 21;

    /** More detectors than are seen without scrolling are listed worst first. */
    private static final int MAX_IN_ORDER = 16;

    /** A null further below the floor is left as a gap. */
    private static final int DEPTH_DB = 60;

    private BudgetSection() {}

    static Section of(CircuitResult result) {
        Budget budget = result.compiled().analysis().budget();
        if (budget.isEmpty()) {
            return Section.NONE;
        }
        List<ResultField> fields = new ArrayList<>(result.fields());
        fields.removeIf(field -> !field.group().equals("budget"));
        List<String> summary = CircuitText.darkness(budget).map(List::of).orElse(FieldText.lines(fields));
        List<PageBlock> blocks = new ArrayList<>(PageBlock.Note.paragraph(summary));
        Budget.Entry worst = budget.worst();
        if (!worst.path().isEmpty() && Double.isFinite(worst.powerDbm())) {
            blocks.add(figure(result.circuit(), worst));
        }
        List<Budget.Entry> entries = new ArrayList<>(budget.detectors());
        if (entries.size() > MAX_IN_ORDER) {
            entries.sort(Comparator.comparingDouble(Budget.Entry::dynamicRangeDb));
        }
        int marked = entries.size() > 1 ? entries.indexOf(worst) : -1;
        TextTable table = CircuitText.detectors(
                entries, entry -> entry.port() + (marked >= 0 && entry.equals(worst) ? " (worst)" : ""));
        blocks.add(new PageBlock.Table(table, "--json", marked));
        return new Section("Loss budget", blocks);
    }

    private static PageBlock figure(Circuit circuit, Budget.Entry worst) {
        List<BudgetStep> steps = BudgetStep.along(circuit, worst);
        int count = steps.size();
        double floor = worst.noiseDbm();
        DoubleUnaryOperator visible = dbm -> dbm > floor - DEPTH_DB ? dbm : Double.NaN;
        AxisScale path = count <= MAX_NAMED
                ? AxisScale.named("", steps.stream().map(BudgetStep::name).toList())
                : AxisScale.steps("Steps from the laser to port " + worst.port());
        Chart chart = new Chart(AxisScale.linear("Power (dBm)"), path)
                .dots("detector", Ink.ORANGE, Curve.of(1, only -> worst.powerDbm(), only -> count - 1))
                .line(
                        "solved",
                        Ink.BLUE,
                        Curve.of(
                                count, at -> visible.applyAsDouble(steps.get(at).solvedDbm()), at -> at))
                .line(
                        "losses only",
                        Ink.GREEN,
                        Curve.of(count, at -> steps.get(at).lossesOnlyDbm(), at -> at))
                .verticalLine("noise", floor)
                .sized(Chart.NARROW, count <= MAX_NAMED ? Math.max(240, 90 + ROW_PIXELS * count) : Chart.HEIGHT);
        String wavelength = ", at " + Decimals.significant(worst.wavelength() * 1e9, 8) + " nm";
        String caption =
                "The power after each part, on the lowest-loss path to the detector with the lowest dynamic range"
                        + (circuit.layout().wavelengths().length > 1 ? wavelength : "")
                        + ". Green includes only the losses. Blue also falls where light is split off, and rises where"
                        + " paths combine"
                        + (circuit.layout().arms().size() > 1 ? "; the arms add up without interference" : "")
                        + ". The dynamic range is the distance from the noise level to the detector's power.";
        return PageBlock.Figure.of("budget", "Power along the worst path", chart, caption);
    }
}
