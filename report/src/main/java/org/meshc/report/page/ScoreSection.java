package org.meshc.report.page;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.meshc.engine.result.PointResult;
import org.meshc.report.chart.BoxPlot;
import org.meshc.report.chart.Chart;
import org.meshc.report.chart.Curve;
import org.meshc.report.chart.Ink;
import org.meshc.report.text.Figures;
import org.meshc.report.text.TrainingText;
import org.meshc.report.text.VerdictText;
import org.meshc.runtime.data.Task;
import org.meshc.runtime.learn.Metric;
import org.meshc.runtime.learn.Results;
import org.meshc.runtime.learn.Spread;
import org.meshc.runtime.learn.Subject;
import org.meshc.runtime.learn.Verdict;

/** How well the machine did, beside its baselines, and where it went wrong. */
final class ScoreSection {

    private record Row(String name, Ink ink, Function<Metric, Spread> spread) {}

    private ScoreSection() {}

    static Section of(Results results, PointResult point) {
        boolean ideal = point.chips().isPresent();
        List<Row> rows = rows(results);
        List<Metric> metrics = results.metrics();
        List<Block> blocks = new ArrayList<>();
        VerdictText.of(List.of(results), ideal).forEach(sentence -> blocks.add(new Block.Note(sentence)));
        blocks.add(new Block.Listing(Stream.concat(
                        Stream.of(
                                TrainingText.data(results),
                                TrainingText.split(results),
                                TrainingText.readings(results)),
                        point.throughput().map(TrainingText::throughput).stream())
                .collect(Collectors.joining("\n"))));
        Measure.telling(List.of(results)).forEach(metric -> blocks.add(beside(results, rows, metric)));
        results.verdict().ifPresent(verdict -> blocks.add(lead(results, verdict)));
        blocks.addAll(results.task() == Task.CLASSIFY ? ClassFigures.of(results) : RegressionFigures.of(results));
        blocks.add(Block.Table.of(
                Block.Table.row(
                        results.repeats().size() > 1 ? "mean ± standard deviation" : "score",
                        metrics.stream().map(Figures::name)),
                rows,
                row -> Block.Table.row(
                        row.name(),
                        metrics.stream()
                                .map(metric ->
                                        Figures.withDeviation(row.spread().apply(metric), metric))),
                "results.json"));
        return new Section(ideal ? "Learning on the ideal circuit" : "Learning", blocks);
    }

    private static Block beside(Results results, List<Row> rows, Metric metric) {
        Measure measure = Measure.of(metric, results);
        return Block.Figure.of(
                measure.key(),
                measure.title() + " beside the baselines",
                BoxPlot.of(
                        measure.scale(),
                        rows.stream()
                                .map(row -> new BoxPlot.Row(
                                        row.name(),
                                        row.ink(),
                                        measure.shown(row.spread().apply(metric))))
                                .toList()),
                boxes(results) + " The baselines use no optics, and are scored on the same test rows. "
                        + better(metric));
    }

    private static Block lead(Results results, Verdict verdict) {
        Measure measure = Measure.ofLead(results);
        Spread leads = Spread.of(
                results.repeats(),
                repeat -> Objects.requireNonNull(repeat.baselines().get(verdict.baseline()))
                        .lead());
        Chart chart = BoxPlot.of(
                        measure.scale(),
                        List.of(
                                new BoxPlot.Row("each pair", Ink.BLUE, measure.shown(leads)),
                                new BoxPlot.Row("mean", Ink.TEXT, new double[] {measure.shown(verdict.lead())})))
                .line("", Ink.TEXT, new Curve(measure.shown(interval(verdict)), new double[] {1, 1}))
                .upright("", 0);
        return Block.Figure.of(
                "lead",
                "The lead over the " + Words.baseline(verdict.baseline()),
                chart,
                "By how much the optics are better on the same test rows. The bar is the mean's 95% interval, with the"
                        + " luck of the rows. They win where all of it lies right of the dashed line.");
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
        return count == 1
                ? "There was one " + noun + ", so each row has one dot."
                : "Each dot is a " + noun + "."
                        + (count < BoxPlot.MIN_VALUES
                                ? ""
                                : " A box holds the middle half, with a bar at the median and whiskers to the extremes.");
    }

    private static List<Row> rows(Results results) {
        List<Row> rows = new ArrayList<>();
        for (Subject subject : results.subjects()) {
            Ink ink = switch (subject) {
                case TEST -> Ink.BLUE;
                case TRAIN, MEMBERS_TRAIN -> Ink.ORANGE;
                case VALIDATION -> Ink.GREEN;
                case MEMBERS -> Ink.SKY;
            };
            rows.add(new Row(Figures.name(subject, results), ink, metric -> results.spread(subject, metric)));
        }
        results.shuffled()
                .ifPresent(leaky -> rows.add(
                        new Row(Figures.SHUFFLED, Ink.GREY, metric -> new Spread(new double[] {leaky.get(metric)}))));
        results.baselines()
                .forEach(name ->
                        rows.add(new Row(Words.baseline(name), Ink.GREY, metric -> results.baseline(name, metric))));
        return rows;
    }
}
