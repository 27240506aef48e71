package org.meshc.report.page;

import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.meshc.compiler.train.OptimizeSetting;
import org.meshc.compiler.train.TrainSettings;
import org.meshc.engine.result.PointResult;
import org.meshc.report.chart.AxisScale;
import org.meshc.report.chart.Chart;
import org.meshc.report.chart.Envelope;
import org.meshc.report.chart.EvenSample;
import org.meshc.report.chart.Ink;
import org.meshc.runtime.learn.Optimizer.Generation;
import org.meshc.runtime.learn.Results;
import org.meshc.runtime.text.Wording;

/** The course of the search for better phases, by evolution or by gradient descent. */
final class SearchSection {
    private SearchSection() {}

    static Section of(Results results, PointResult point) {
        if (results.first().outcome().curve().isEmpty()) {
            return Section.NONE;
        }
        boolean gradient = point.compilation()
                .training()
                .flatMap(training -> training.settings().find(TrainSettings.OPTIMIZE))
                .filter(OptimizeSetting::isGradient)
                .isPresent();
        boolean masks = point.bench().isPresent();
        String step = masks ? "epoch" : gradient ? "step" : "generation";
        AxisScale steps = AxisScale.whole(Wording.capitalised(step));
        ChartMeasure measure = ChartMeasure.of(results.metrics().get(0), results);
        Chart cost = new Chart(steps, AxisScale.linear("Cost"));
        draw(cost, masks ? "mean of the batches" : "best candidate", Ink.BLUE, results, Generation::bestCost);
        if (!masks) {
            draw(
                    cost,
                    gradient ? "mean of the starts" : "mean of the population",
                    Ink.GREY,
                    results,
                    Generation::meanCost);
        }
        Chart score = new Chart(steps, measure.scale());
        draw(score, "train", Ink.ORANGE, results, state -> measure.shown(state.training()));
        draw(score, "validation", Ink.GREEN, results, state -> measure.shown(state.validation()));
        String repeats = results.repeats().size() == 1
                ? ""
                : " Lines are means over the repeats, and bands span the minimum to the maximum.";
        String falling = "Lower is better. If a line is still falling at the end, use more " + step + "s." + repeats;
        String biased = "These rows guide the search, so only the test score is unbiased." + repeats;
        PageBlock costs = PageBlock.Figure.of("evolution-cost", "The cost of the search", cost, falling);
        PageBlock scores = PageBlock.Figure.of(
                "evolution-score",
                measure.title() + (masks ? " during each epoch" : " of the best candidate"),
                score,
                biased);
        return new Section(gradient ? "Gradient descent" : "Evolution", List.of(costs, scores));
    }

    /** A repeat that stopped early stays where it ended. */
    private static void draw(Chart chart, String name, Ink ink, Results results, ToDoubleFunction<Generation> figure) {
        List<List<Generation>> curves =
                results.repeats().stream().map(repeat -> repeat.curve()).toList();
        int generations = curves.stream().mapToInt(List::size).max().orElse(0);
        Function<Integer, double[]> values = at -> curves.stream()
                .map(curve -> curve.get(Math.min(at, curve.size() - 1)))
                .mapToDouble(figure)
                .toArray();
        chart.meanAndRange(name, ink, EvenSample.indices(generations, Envelope.MAX_KEPT / 2), at -> at, values);
    }
}
