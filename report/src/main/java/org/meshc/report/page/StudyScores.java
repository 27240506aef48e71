package org.meshc.report.page;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.meshc.engine.result.PointResult;
import org.meshc.engine.result.TrainingFields;
import org.meshc.report.chart.AxisScale;
import org.meshc.report.chart.BoxPlot;
import org.meshc.report.chart.Chart;
import org.meshc.report.chart.Curve;
import org.meshc.report.chart.Ink;
import org.meshc.runtime.learn.Metric;
import org.meshc.runtime.learn.Results;
import org.meshc.runtime.learn.Spread;
import org.meshc.runtime.learn.Subject;
import org.meshc.runtime.learn.Trial;
import org.meshc.runtime.learn.Verdict;

/** A study's scores against its parameter, beside the baselines. Every point is trained, for one task. */
final class StudyScores {
    private static final int MAX_BOXES = 12;

    private final StudyLayout layout;
    private final Metric metric;
    private final ChartMeasure measure;

    private StudyScores(StudyLayout layout, Metric metric) {
        this.layout = layout;
        this.metric = metric;
        measure = ChartMeasure.of(metric, results(layout.points().get(0)));
    }

    static List<PageBlock> of(StudyLayout usual) {
        List<Results> all = usual.points().stream().map(StudyScores::results).toList();
        List<Metric> metrics = new ArrayList<>(TrainingFields.informative(all));
        if (all.stream().allMatch(results -> results.metrics().contains(Metric.ROC_AUC))) {
            metrics.add(Metric.ROC_AUC);
        }
        StudyLayout layout = usual.showing(point ->
                        results(point).spread(Subject.TEST, metrics.get(0)).mean())
                .orElse(usual);
        List<PageBlock> blocks = new ArrayList<>();
        usual.points().stream()
                .flatMap(point -> point.chips().stream())
                .findFirst()
                .ifPresent(chips ->
                        blocks.addAll(new StudyScores(usual, chips.scores().metric()).onChips()));
        metrics.forEach(metric -> blocks.add(new StudyScores(layout, metric).scores()));
        StudyScores main = new StudyScores(layout, metrics.get(0));
        boolean compared = all.stream()
                .allMatch(each -> each.verdict().isPresent() && each.metrics().get(0) == main.metric);
        if (compared && all.stream().map(Results::verdict).distinct().count() > 1) {
            blocks.add(main.lead());
        }
        new StudyScores(usual, metrics.get(0)).doubleDescent().ifPresent(blocks::add);
        main.boxes().ifPresent(blocks::add);
        return blocks;
    }

    private static Results results(PointResult point) {
        return point.results().orElseThrow();
    }

    private double mean(PointResult point, Subject subject) {
        Results results = results(point);
        return results.subjects().contains(subject)
                ? measure.shown(results.spread(subject, metric).mean())
                : Double.NaN;
    }

    private double[] tests(PointResult point) {
        return measure.shown(results(point).spread(Subject.TEST, metric));
    }

    private PageBlock scores() {
        Chart chart = layout.chart(measure);
        layout.drawSpreads(chart, "test", this::tests);
        layout.soleLine().ifPresentOrElse(line -> addContext(chart, line), () -> drawBestBaseline(chart, Spread::mean));
        boolean repeated = layout.points().stream()
                .anyMatch(point -> results(point).repeats().size() > 1);
        String what = repeated ? "Means over the repeats." + layout.bands("test score") : "The score on the test rows.";
        String caption = what + " Dashed lines are baselines, which use no optics.";
        return layout.figure(measure.key(), layout.title(measure), chart, caption);
    }

    /** One figure with every readout, or one for each readout where another parameter needs the lines. */
    private List<PageBlock> onChips() {
        Function<ChipReadout, Function<PointResult, double[]>> scores = readout -> point ->
                point.chips().map(chips -> measure.shown(readout.of(chips))).orElse(new double[0]);
        String title = measure.title() + " on imperfect chips";
        String caption = "The first repeat's test score, as a mean over the chips, ";
        if (layout.soleLine().isPresent()) {
            Chart chart = layout.chart(measure);
            List<PointResult> line = layout.soleLine().orElseThrow();
            ChipReadout.ALL.forEach(readout ->
                    chart.meanAndRange(readout.label(), readout.ink(), line, layout.place(), scores.apply(readout)));
            drawBestBaseline(chart, repeats -> repeats.values()[0]);
            String lines = ChipReadout.ALL_MEANINGS + "." + layout.bands("chip");
            return List.of(layout.figure("imperfect", title, chart, caption + lines));
        }
        List<PageBlock> blocks = new ArrayList<>();
        for (ChipReadout readout : ChipReadout.ALL) {
            Chart chart = layout.chart(measure);
            layout.drawSpreads(chart, "", scores.apply(readout));
            drawBestBaseline(chart, repeats -> repeats.values()[0]);
            String key = readout.label().replace(' ', '-');
            blocks.add(layout.figure(
                    key, title + ", " + readout.label(), chart, caption + "with " + readout.meaning() + "."));
        }
        return blocks;
    }

    /** Draws each point's best baseline, under a label such as "linear or elm baseline". */
    private void drawBestBaseline(Chart chart, ToDoubleFunction<Spread> score) {
        Function<PointResult, Optional<String>> best =
                point -> TrainingFields.bestBaseline(results(point), metric, baseline -> true);
        String names = layout.points().stream()
                .map(best)
                .flatMap(Optional::stream)
                .distinct()
                .collect(Collectors.joining(" or "));
        ToDoubleFunction<PointResult> value =
                point -> baseline(point, best.apply(point).orElse(""), score);
        layout.drawDashed(chart, TrainingFields.baselineName(names), value);
    }

    /** NaN if the point has no such baseline. */
    private double baseline(PointResult point, String name, ToDoubleFunction<Spread> score) {
        boolean ran = results(point).baselines().contains(name);
        return ran ? measure.shown(score.applyAsDouble(results(point).baseline(name, metric))) : Double.NaN;
    }

    private void addContext(Chart chart, List<PointResult> line) {
        Function<ToDoubleFunction<PointResult>, Curve> along = value -> Curve.of(line, layout.place(), value);
        chart.line("train", Ink.ORANGE, along.apply(point -> mean(point, Subject.TRAIN)));
        if (line.stream().anyMatch(point -> results(point).subjects().contains(Subject.MEMBERS))) {
            chart.line("one wavelength", Ink.SKY, along.apply(point -> mean(point, Subject.MEMBERS)));
        }
        List<String> baselines = line.stream()
                .flatMap(point -> results(point).baselines().stream())
                .distinct()
                .toList();
        for (String name : baselines) {
            Curve curve = along.apply(point -> baseline(point, name, Spread::mean));
            chart.dashed(name.replace('_', ' '), Ink.ofBaseline(baselines.indexOf(name)), curve);
        }
    }

    private PageBlock lead() {
        ChartMeasure lead = ChartMeasure.ofLead(results(layout.points().get(0)));
        Chart chart = layout.chart(lead);
        Function<PointResult, Verdict> verdict =
                point -> results(point).verdict().orElseThrow();
        layout.drawSpreads(chart, "", verdict.andThen(ScoreSection::interval).andThen(lead::shown));
        layout.drawDashed(chart, "", point -> 0);
        String band = " The band is the 95% confidence interval. The optics are significantly better where all of"
                + " it is above the dashed line.";
        String caption = "The improvement of the optics over every baseline that ran, on the same test rows.";
        return layout.figure("lead", layout.title(lead), chart, caption + (layout.settings() == 1 ? band : ""));
    }

    private static double channelsPerRow(PointResult point) {
        Trial first = results(point).first();
        return (double) first.model().head().last().weights().getNumCols()
                / first.problem().split().training().length;
    }

    /** Drawn where some line goes from fewer channels than training rows to more. */
    private Optional<PageBlock> doubleDescent() {
        if (layout.lines().values().stream()
                .noneMatch(line -> line.stream().anyMatch(point -> channelsPerRow(point) < 1)
                        && line.stream().anyMatch(point -> channelsPerRow(point) > 1))) {
            return Optional.empty();
        }
        boolean share = measure.isPercent();
        Function<Subject, ToDoubleFunction<PointResult>> error =
                subject -> point -> share ? 100 - mean(point, subject) : mean(point, subject);
        Chart chart = new Chart(
                AxisScale.logarithmic("Channels ÷ training rows"),
                share ? AxisScale.percent("Error") : measure.scale());
        layout.draw(chart, "test", StudyScores::channelsPerRow, error.apply(Subject.TEST));
        layout.soleLine()
                .ifPresent(line -> chart.line(
                        "train", Ink.ORANGE, Curve.of(line, StudyScores::channelsPerRow, error.apply(Subject.TRAIN))));
        String caption = "At the dashed line there are as many channels as training rows, so the readout can just fit"
                + " them all. With little regularisation the test error peaks there, and falls again beyond it."
                + layout.remark();
        return Optional.of(PageBlock.Figure.of("double-descent", "Double descent", chart.verticalLine("", 1), caption));
    }

    private Optional<PageBlock> boxes() {
        List<PointResult> points = layout.points();
        if (points.size() > MAX_BOXES || points.stream().anyMatch(point -> tests(point).length == 1)) {
            return Optional.empty();
        }
        Function<PointResult, BoxPlot.Row> row =
                point -> new BoxPlot.Row(point.point().toString(), Ink.BLUE, tests(point));
        Chart chart = BoxPlot.of(measure.scale(), points.stream().map(row).toList());
        String caption = ScoreSection.boxes(results(points.get(0))) + " " + ScoreSection.better(metric);
        return Optional.of(
                PageBlock.Figure.of("study-repeats", "Test " + measure.name() + " of every repeat", chart, caption));
    }
}
