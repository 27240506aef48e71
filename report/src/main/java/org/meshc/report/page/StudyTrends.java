package org.meshc.report.page;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.meshc.compiler.place.Placement;
import org.meshc.engine.result.PointResult;
import org.meshc.report.chart.Chart;
import org.meshc.runtime.circuit.analysis.FigureOfMerit;
import org.meshc.runtime.circuit.analysis.Requirement;
import org.meshc.runtime.circuit.analysis.Resonance;
import org.meshc.runtime.lab.drive.Throughput;
import org.meshc.runtime.learn.Results;

/** Those figures of the circuit or bench that change from point to point of a study. */
final class StudyTrends {

    private final Variation variation;
    private final List<Block> blocks = new ArrayList<>();

    private StudyTrends(Variation variation) {
        this.variation = variation;
    }

    static List<Block> of(Variation variation) {
        StudyTrends trends = new StudyTrends(variation);
        trends.merits();
        trends.add(
                Measure.of("free spectral range", "nm", 1e9),
                "The spacing of the first loop's resonances.",
                point -> point.firstLoop().map(Resonance::freeSpectralRange));
        trends.add(
                Measure.of("round-trip loss", "dB", 1),
                "What light loses on one turn of the first loop, with what is coupled out.",
                point -> point.firstLoop().map(Resonance::roundTripLossDb));
        trends.add(
                Measure.of("Q", "", 1),
                "Of the first loop's middle line.",
                point -> point.firstLoop()
                        .flatMap(loop -> loop.nearest(1).stream().findFirst())
                        .map(Resonance.Line::quality));
        trends.add(
                Measure.of("route loss", "dB", 1),
                "Of the worst route, without what rings take.",
                point -> point.circuit()
                        .flatMap(circuit -> circuit.compiled().placement().routes().stream()
                                .map(Placement.Route::lossDb)
                                .max(Double::compare)));
        trends.add(
                Measure.of("independent readings", "", 1),
                "More readings than these only average the noise. Where the rows are too few to tell, it is a lower bound.",
                point -> point.results().flatMap(Results::independence).map(found -> (double) found.independent()));
        trends.add(
                Measure.of("energy a row", "µJ", 1e6),
                "Of the light and the heaters, over all of a row's frames.",
                point -> point.throughput().map(Throughput::joulesARow));
        return trends.blocks;
    }

    private void merits() {
        Function<PointResult, Collection<FigureOfMerit>> figures = point -> point.circuit().stream()
                .flatMap(circuit -> Stream.<FigureOfMerit>concat(
                        Stream.of(Requirement.Figure.values()), circuit.figures().stream()))
                .toList();
        MeritNames.among(variation.points(), figures)
                .forEach((name, measure) -> add(
                        name,
                        measure,
                        measure.equals(Measure.of(Requirement.Figure.DYNAMIC_RANGE))
                                ? "How far the worst detector's power lies above its floor."
                                : "As a requirement judges it.",
                        point -> Optional.ofNullable(
                                        MeritNames.of(figures.apply(point)).get(name))
                                .map(figure -> point.circuit()
                                        .orElseThrow()
                                        .figure(figure)
                                        .orElse(Double.NaN))));
    }

    private void add(Measure measure, String caption, Function<PointResult, Optional<Double>> figure) {
        add(measure.key(), measure, caption, figure);
    }

    private void add(String name, Measure measure, String caption, Function<PointResult, Optional<Double>> figure) {
        ToDoubleFunction<PointResult> value =
                point -> measure.shown(figure.apply(point).orElse(Double.NaN));
        variation.showing(value).ifPresent(layout -> {
            Chart chart = new Chart(layout.scale(), measure.scale());
            layout.draw(chart, "", layout.place(), value);
            blocks.add(Block.Figure.of("study-" + name, layout.title(measure), chart, caption + layout.remark()));
        });
    }
}
