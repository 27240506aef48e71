package org.meshc.report.page;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.meshc.engine.result.CircuitResult;
import org.meshc.engine.result.ImperfectChips;
import org.meshc.engine.result.PointResult;
import org.meshc.engine.result.ResultField;
import org.meshc.engine.result.TrainingFields;
import org.meshc.engine.result.YieldReport;
import org.meshc.report.chart.BoxPlot;
import org.meshc.report.chart.Chart;
import org.meshc.report.chart.Ink;
import org.meshc.report.text.CircuitText;
import org.meshc.report.text.FieldText;
import org.meshc.report.text.SpecificationText;
import org.meshc.runtime.learn.Metric;
import org.meshc.runtime.learn.Results;
import org.meshc.runtime.learn.Spread;
import org.meshc.runtime.learn.Subject;
import org.meshc.runtime.learn.Verdict;

/** How a circuit and its readout perform on many imperfect chips. */
final class ImperfectSection {
    private static final int MAX_FIGURES = 8;

    private ImperfectSection() {}

    static Section of(CircuitResult circuit, PointResult point) {
        return circuit.yieldReport()
                .map(yieldReport -> of(circuit, yieldReport, point))
                .orElse(Section.NONE);
    }

    private static Section of(CircuitResult circuit, YieldReport yieldReport, PointResult point) {
        String boxes = ScoreSection.boxes("chip", yieldReport.chips().met().size());
        List<PageBlock> blocks = new ArrayList<>();
        point.chips()
                .ifPresent(study -> blocks.add(scores(study, point.results().orElseThrow(), boxes)));
        SpecificationText.refitLimit(circuit).map(PageBlock.Note::sentence).ifPresent(blocks::add);
        circuit.fields().stream()
                .filter(field ->
                        field.subject().equals("imperfect") && !field.caption().isEmpty())
                .limit(MAX_FIGURES)
                .forEach(field ->
                        blocks.add(merit(ChartMeasure.of(field.name(), field.notation()), circuit.fields(), boxes)));
        blocks.add(PageBlock.Table.of(FieldText.ranges("over the chips", point.fields()), "--json"));
        blocks.add(PageBlock.Table.of(CircuitText.requirements(yieldReport), "--json"));
        return new Section("Imperfect chips", blocks);
    }

    /** One figure of merit: on the ideal circuit, on the chips, and once they are fitted again. */
    private static PageBlock merit(ChartMeasure measure, List<ResultField> fields, String boxes) {
        List<BoxPlot.Row> rows = fields.stream()
                .filter(field -> field.name().equals(measure.name()))
                .sorted(Comparator.comparing(ResultField::subject))
                .map(field -> switch (field.subject()) {
                    case "" -> new BoxPlot.Row("ideal", Ink.GREY, measure.shown(field.spread()));
                    case "imperfect" -> new BoxPlot.Row("imperfect", Ink.BLUE, measure.shown(field.spread()));
                    default -> new BoxPlot.Row("refitted", Ink.GREEN, measure.shown(field.spread()));
                })
                .toList();
        Chart chart = BoxPlot.of(measure.scale(), rows);
        return PageBlock.Figure.of("imperfect-" + measure.key(), measure.title() + " of imperfect chips", chart, boxes);
    }

    static PageBlock scores(ImperfectChips study, Results results, String boxes) {
        Metric metric = study.scores().metric();
        ChartMeasure measure = ChartMeasure.of(metric, results);
        Function<Spread, double[]> first = repeats -> Arrays.copyOf(measure.shown(repeats), 1);
        List<BoxPlot.Row> rows = new ArrayList<>();
        rows.add(new BoxPlot.Row("ideal optics", Ink.TEXT, first.apply(results.spread(Subject.TEST, metric))));
        for (ChipReadout readout : ChipReadout.ALL) {
            rows.add(new BoxPlot.Row(readout.label(), readout.ink(), measure.shown(readout.of(study))));
        }
        for (Verdict verdict : results.verdict().stream().toList()) {
            double[] best = first.apply(results.baseline(verdict.baseline(), metric));
            rows.add(new BoxPlot.Row(TrainingFields.baselineName(verdict.baseline()), Ink.GREY, best));
        }
        String caption = "The first repeat's test score, " + ChipReadout.ALL_MEANINGS + ". " + boxes;
        Chart chart = BoxPlot.of(measure.scale(), rows);
        return PageBlock.Figure.of(
                "imperfect-" + measure.key(), measure.title() + " on imperfect copies", chart, caption);
    }
}
