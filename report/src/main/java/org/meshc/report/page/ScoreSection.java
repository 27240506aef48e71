package org.meshc.report.page;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.meshc.engine.result.PointResult;
import org.meshc.engine.result.ResultField;
import org.meshc.engine.result.TrainingFields;
import org.meshc.report.chart.BoxPlot;
import org.meshc.report.chart.Chart;
import org.meshc.report.chart.Curve;
import org.meshc.report.chart.Ink;
import org.meshc.report.text.FieldText;
import org.meshc.report.text.TrainingText;
import org.meshc.report.text.VerdictText;
import org.meshc.runtime.data.Task;
import org.meshc.runtime.learn.Metric;
import org.meshc.runtime.learn.Results;
import org.meshc.runtime.learn.Spread;
import org.meshc.runtime.learn.Verdict;

/** How well the machine did, beside its baselines, and where it went wrong. */
final class ScoreSection {

    private ScoreSection() {}

    static Section of(Results results, PointResult point) {
        boolean ideal = point.chips().isPresent();
        List<ResultField> fields = point.trainingFields();
        List<PageBlock> blocks = new ArrayList<>();
        VerdictText.of(List.of(results), ideal).forEach(sentence -> blocks.add(new PageBlock.Note(sentence)));
        blocks.add(new PageBlock.Listing(String.join(
                "\n", TrainingText.data(results), TrainingText.split(results), TrainingText.optics(point))));
        TrainingFields.informative(List.of(results)).forEach(metric -> blocks.add(beside(results, fields, metric)));
        results.verdict().ifPresent(verdict -> blocks.add(lead(results, verdict)));
        blocks.addAll(results.task() == Task.CLASSIFY ? ClassFigures.of(results) : RegressionFigures.of(results));
        String corner = results.repeats().size() > 1 ? "mean ± standard deviation" : "score";
        blocks.add(PageBlock.Table.of(FieldText.grid(corner, fields), "results.json"));
        return new Section(ideal ? "Learning on the ideal optics" : "Learning", blocks);
    }

    private static PageBlock beside(Results results, List<ResultField> fields, Metric metric) {
        ChartMeasure measure = ChartMeasure.of(metric, results);
        Map<String, BoxPlot.Row> rows = new LinkedHashMap<>();
        fields.stream()
                .filter(field -> field.name().equals(measure.name()) && !field.isOfImperfectChips())
                .forEach(field -> rows.putIfAbsent(
                        field.subject(), new BoxPlot.Row(field.subject(), ink(field), measure.shown(field.spread()))));
        Chart chart = BoxPlot.of(measure.scale(), List.copyOf(rows.values()));
        String caption = boxes(results) + " The baselines use no optics, and are scored on the same test rows. ";
        return PageBlock.Figure.of(
                measure.key(), measure.title() + " compared with the baselines", chart, caption + better(metric));
    }

    private static PageBlock lead(Results results, Verdict verdict) {
        ChartMeasure measure = ChartMeasure.ofLead(results);
        Spread leads = Spread.of(
                results.repeats(),
                repeat -> Objects.requireNonNull(repeat.baselines().get(verdict.baseline()))
                        .lead());
        BoxPlot.Row pairs = new BoxPlot.Row("each pair", Ink.BLUE, measure.shown(leads));
        BoxPlot.Row mean = new BoxPlot.Row("mean", Ink.TEXT, new double[] {measure.shown(verdict.lead())});
        Chart chart = BoxPlot.of(measure.scale(), List.of(pairs, mean));
        chart.line("", Ink.TEXT, new Curve(measure.shown(interval(verdict)), new double[] {1, 1}))
                .verticalLine("", 0);
        String caption = "The improvement of the optics on the same test rows. The bar is the 95% confidence interval"
                + " of the mean, including the variation between rows. The optics are significantly better if"
                + " the whole bar is right of the dashed line.";
        return PageBlock.Figure.of(
                "lead", "The improvement over the " + TrainingFields.baselineName(verdict.baseline()), chart, caption);
    }

    static Spread interval(Verdict verdict) {
        return new Spread(new double[] {verdict.lead() - verdict.margin(), verdict.lead() + verdict.margin()});
    }

    static String better(Metric metric) {
        return metric.merit(1) > 0 ? "Further right is better." : "Further left is better.";
    }

    static String boxes(Results results) {
        return boxes(
                results.splitting().folds() > 1 ? "fold" : "repeat",
                results.repeats().size());
    }

    /** How to read a box plot of this many repeats or chips. */
    static String boxes(String noun, int count) {
        String box = " A box spans the interquartile range, with a bar at the median and whiskers to the extremes.";
        String dots = "Each dot is a " + noun + "." + (count < BoxPlot.MIN_VALUES ? "" : box);
        return count == 1 ? "There was one " + noun + ", so each row has one dot." : dots;
    }

    private static Ink ink(ResultField score) {
        return switch (score.group()) {
            case "test" -> Ink.BLUE;
            case "train", "members_train" -> Ink.ORANGE;
            case "validation" -> Ink.GREEN;
            case "members" -> Ink.SKY;
            default -> Ink.GREY;
        };
    }
}
