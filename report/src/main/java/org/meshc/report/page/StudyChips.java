package org.meshc.report.page;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.meshc.engine.result.CircuitResult;
import org.meshc.engine.result.PointResult;
import org.meshc.engine.result.Verdicts;
import org.meshc.report.chart.AxisScale;
import org.meshc.report.chart.Chart;
import org.meshc.runtime.circuit.analysis.FigureOfMerit;
import org.meshc.runtime.lab.imperfect.Yield;
import org.meshc.runtime.learn.Metric;
import org.meshc.runtime.learn.Spread;

/** How a study's points fare on imperfect chips. */
final class StudyChips {
    private final Variation variation;
    private final List<Block> blocks = new ArrayList<>();

    private StudyChips(Variation variation) {
        this.variation = variation;
    }

    /** @param scored whether every point is trained, for one task */
    static List<Block> of(Variation variation, boolean scored) {
        StudyChips study = new StudyChips(variation);
        variation.points().stream()
                .filter(point -> scored && point.chips().isPresent())
                .findFirst()
                .ifPresent(study::scores);
        study.chips("imperfect", "imperfect chips", verdicts -> Optional.of(verdicts.chips()));
        study.chips("refitted", "chips that are fitted again", Verdicts::refitted);
        return study.blocks;
    }

    /** One figure with every readout, or where the lines are taken by another parameter, one for each readout. */
    private void scores(PointResult example) {
        Metric metric = example.chips().orElseThrow().scores().metric();
        Measure measure = Measure.of(metric, example.results().orElseThrow());
        Function<ChipReadout, Function<PointResult, double[]>> scores = readout -> point -> point.chips()
                .map(chips -> measure.shown(readout.scores().apply(chips.scores())))
                .orElseGet(() -> new double[0]);
        ToDoubleFunction<PointResult> baseline = point -> Headlines.bestBaseline(point, metric)
                .map(repeats -> measure.shown(repeats)[0])
                .orElse(Double.NaN);
        String title = measure.title() + " on imperfect chips";
        String caption = "The first repeat's test score, as a mean over the chips, ";
        if (variation.soleLine().isPresent()) {
            Chart chart = new Chart(variation.scale(), measure.scale());
            ChipReadout.ALL.forEach(readout -> SpreadCurve.draw(
                    chart,
                    readout.label(),
                    readout.ink(),
                    variation.soleLine().orElseThrow(),
                    variation.place(),
                    scores.apply(readout)));
            variation.drawDashed(chart, Headlines.bestBaselines(variation.points(), metric), baseline);
            blocks.add(Block.Figure.of(
                    "study-imperfect",
                    title,
                    chart,
                    caption + ChipReadout.ALL_MEANINGS + "." + variation.bands("chip")));
            return;
        }
        for (ChipReadout readout : ChipReadout.ALL) {
            Chart chart = new Chart(variation.scale(), measure.scale());
            variation.drawSpreads(chart, "", scores.apply(readout));
            variation.drawDashed(chart, Headlines.bestBaselines(variation.points(), metric), baseline);
            blocks.add(Block.Figure.of(
                    "study-" + Words.hyphenated(readout.label()),
                    title + ", " + readout.label(),
                    chart,
                    caption + "with " + readout.meaning() + "." + variation.remark()));
        }
    }

    /** The yield, and each figure of merit. */
    private void chips(String key, String noun, Function<Verdicts, Optional<Yield>> state) {
        Function<PointResult, Optional<Yield>> chips =
                point -> point.circuit().flatMap(CircuitResult::verdicts).flatMap(state);
        Function<PointResult, double[]> percent = point -> chips.apply(point).stream()
                .flatMapToDouble(each -> each.shareMeetingAll().stream())
                .map(share -> 100 * share)
                .toArray();
        if (variation.points().stream().anyMatch(point -> percent.apply(point).length > 0)) {
            Chart chart = new Chart(variation.scale(), AxisScale.percent("Yield")).spanning(0, 100);
            variation.drawSpreads(chart, "", percent);
            blocks.add(Block.Figure.of(
                    "study-" + key + "-yield",
                    "Yield of " + noun,
                    chart,
                    "The share that meets every requirement." + variation.remark()));
        }
        Function<PointResult, Map<FigureOfMerit, Spread>> figures =
                point -> chips.apply(point).map(Yield::figures).orElse(Map.of());
        MeritNames.among(variation.points(), point -> figures.apply(point).keySet())
                .forEach((name, measure) -> {
                    Chart chart = new Chart(variation.scale(), measure.scale());
                    variation.drawSpreads(
                            chart,
                            "",
                            point -> Optional.ofNullable(
                                            MeritNames.of(figures.apply(point).keySet())
                                                    .get(name))
                                    .map(figures.apply(point)::get)
                                    .map(measure::shown)
                                    .orElseGet(() -> new double[0]));
                    blocks.add(Block.Figure.of(
                            "study-" + key + "-" + name,
                            measure.title() + " of " + noun,
                            chart,
                            "The mean over the chips." + variation.bands("chip") + variation.remark()));
                });
    }
}
