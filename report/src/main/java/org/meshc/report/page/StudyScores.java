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

/** A study's scores against its parameter, beside the baselines. Every point is trained, for one task. */
final class StudyScores {
    private static final int MAX_BOXES = 12;

    private final Variation variation;
    private final Metric metric;
    private final Measure measure;

    private StudyScores(Variation variation, Metric metric) {
        this.variation = variation;
        this.metric = metric;
        measure = Measure.of(metric, results(variation.points().get(0)));
    }

    static List<Block> of(Variation usual) {
        List<Results> all = usual.points().stream().map(StudyScores::results).toList();
        List<Metric> metrics = new ArrayList<>(TrainingFields.informative(all));
        if (all.stream().allMatch(results -> results.metrics().contains(Metric.ROC_AUC))) {
            metrics.add(Metric.ROC_AUC);
        }
        Variation variation = usual.showing(point ->
                        results(point).spread(Subject.TEST, metrics.get(0)).mean())
                .orElse(usual);
        List<Block> blocks = new ArrayList<>();
        usual.points().stream()
                .flatMap(point -> point.chips().stream())
                .findFirst()
                .ifPresent(chips ->
                        blocks.addAll(new StudyScores(usual, chips.scores().metric()).onChips()));
        metrics.forEach(metric -> blocks.add(new StudyScores(variation, metric).scores()));
        StudyScores main = new StudyScores(variation, metrics.get(0));
        if (all.stream()
                        .allMatch(results -> results.verdict().isPresent()
                                && results.metrics().get(0) == metrics.get(0))
                && all.stream().map(Results::verdict).distinct().count() > 1) {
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

    private Block scores() {
        Chart chart = variation.chart(measure);
        variation.drawSpreads(chart, "test", this::tests);
        variation
                .soleLine()
                .ifPresentOrElse(line -> addContext(chart, line), () -> drawBestBaseline(chart, Spread::mean));
        boolean repeated = variation.points().stream()
                .anyMatch(point -> results(point).repeats().size() > 1);
        return Block.Figure.of(
                "study-" + measure.key(),
                variation.title(measure),
                chart,
                (repeated ? "Means over the repeats." + variation.bands("test score") : "The score on the test rows.")
                        + " Dashed lines are baselines, which use no optics." + variation.remark());
    }

    /** One figure with every readout, or one for each readout where another parameter needs the lines. */
    private List<Block> onChips() {
        Function<ChipReadout, Function<PointResult, double[]>> scores = readout -> point -> point.chips()
                .map(chips -> measure.shown(readout.scores().apply(chips.scores())))
                .orElse(new double[0]);
        String title = measure.title() + " on imperfect chips";
        String caption = "The first repeat's test score, as a mean over the chips, ";
        if (variation.soleLine().isPresent()) {
            Chart chart = variation.chart(measure);
            List<PointResult> line = variation.soleLine().orElseThrow();
            ChipReadout.ALL.forEach(readout ->
                    chart.meanAndRange(readout.label(), readout.ink(), line, variation.place(), scores.apply(readout)));
            drawBestBaseline(chart, repeats -> repeats.values()[0]);
            return List.of(Block.Figure.of(
                    "study-imperfect",
                    title,
                    chart,
                    caption + ChipReadout.ALL_MEANINGS + "." + variation.bands("chip")));
        }
        List<Block> blocks = new ArrayList<>();
        for (ChipReadout readout : ChipReadout.ALL) {
            Chart chart = variation.chart(measure);
            variation.drawSpreads(chart, "", scores.apply(readout));
            drawBestBaseline(chart, repeats -> repeats.values()[0]);
            blocks.add(Block.Figure.of(
                    "study-" + readout.label().replace(' ', '-'),
                    title + ", " + readout.label(),
                    chart,
                    caption + "with " + readout.meaning() + "." + variation.remark()));
        }
        return blocks;
    }

    /** Draws each point's best baseline, under a label such as "linear or elm baseline". */
    private void drawBestBaseline(Chart chart, ToDoubleFunction<Spread> score) {
        Function<PointResult, Optional<String>> best =
                point -> TrainingFields.bestBaseline(results(point), metric, baseline -> true);
        String names = variation.points().stream()
                .map(best)
                .flatMap(Optional::stream)
                .distinct()
                .collect(Collectors.joining(" or "));
        variation.drawDashed(
                chart,
                TrainingFields.baselineName(names),
                point -> best.apply(point)
                        .map(name ->
                                measure.shown(score.applyAsDouble(results(point).baseline(name, metric))))
                        .orElse(Double.NaN));
    }

    private void addContext(Chart chart, List<PointResult> line) {
        chart.line("train", Ink.ORANGE, Curve.of(line, variation.place(), point -> mean(point, Subject.TRAIN)));
        if (line.stream().anyMatch(point -> results(point).subjects().contains(Subject.MEMBERS))) {
            chart.line(
                    "one wavelength",
                    Ink.SKY,
                    Curve.of(line, variation.place(), point -> mean(point, Subject.MEMBERS)));
        }
        List<String> baselines = line.stream()
                .flatMap(point -> results(point).baselines().stream())
                .distinct()
                .toList();
        for (String name : baselines) {
            chart.dashed(
                    name.replace('_', ' '),
                    Ink.ofBaseline(baselines.indexOf(name)),
                    Curve.of(
                            line,
                            variation.place(),
                            point -> results(point).baselines().contains(name)
                                    ? measure.shown(results(point)
                                            .baseline(name, metric)
                                            .mean())
                                    : Double.NaN));
        }
    }

    private Block lead() {
        Measure lead = Measure.ofLead(results(variation.points().get(0)));
        Chart chart = variation.chart(lead);
        variation.drawSpreads(
                chart,
                "",
                point -> lead.shown(
                        ScoreSection.interval(results(point).verdict().orElseThrow())));
        variation.drawDashed(chart, "", point -> 0);
        return Block.Figure.of(
                "study-lead",
                variation.title(lead),
                chart,
                "By how much the optics are better than every baseline that ran, on the same test rows."
                        + (variation.soleLine().isPresent()
                                ? " The band is the 95% interval, and they win where all of it lies above the dashed line."
                                : "")
                        + variation.remark());
    }

    private static double channelsPerRow(PointResult point) {
        Trial first = results(point).first();
        return (double) first.model().head().last().weights().getNumCols()
                / first.problem().split().training().length;
    }

    /** Drawn where some line goes from fewer channels than training rows to more. */
    private Optional<Block> doubleDescent() {
        if (variation.lines().values().stream()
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
        variation.draw(chart, "test", StudyScores::channelsPerRow, error.apply(Subject.TEST));
        variation
                .soleLine()
                .ifPresent(line -> chart.line(
                        "train", Ink.ORANGE, Curve.of(line, StudyScores::channelsPerRow, error.apply(Subject.TRAIN))));
        return Optional.of(Block.Figure.of(
                "double-descent",
                "Double descent",
                chart.upright("", 1),
                "At the dashed line there are as many channels as training rows, so the readout can just fit them all."
                        + " With little regularisation the test error peaks there, and falls again beyond it."
                        + variation.remark()));
    }

    private Optional<Block> boxes() {
        List<PointResult> points = variation.points();
        if (points.size() > MAX_BOXES || points.stream().anyMatch(point -> tests(point).length == 1)) {
            return Optional.empty();
        }
        Chart chart = BoxPlot.of(
                measure.scale(),
                points.stream()
                        .map(point -> new BoxPlot.Row(point.point().toString(), Ink.BLUE, tests(point)))
                        .toList());
        return Optional.of(Block.Figure.of(
                "study-repeats",
                "Test " + measure.name() + " of every repeat",
                chart,
                ScoreSection.boxes(results(points.get(0))) + " " + ScoreSection.better(metric)));
    }
}
