package org.meshc.report.page;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.meshc.report.chart.AxisScale;
import org.meshc.report.chart.Chart;
import org.meshc.report.chart.Curve;
import org.meshc.report.chart.EvenSample;
import org.meshc.report.chart.Ink;
import org.meshc.report.drawing.Ellipsis;
import org.meshc.report.text.TrainingText;
import org.meshc.runtime.data.Labels;
import org.meshc.runtime.learn.Results;
import org.meshc.runtime.learn.Trial;
import org.meshc.runtime.text.Decimals;

/** The first repeat's test predictions beside the truth, for each target. */
final class RegressionFigures {
    private static final int MAX_DOTS = 2000;
    private static final int MAX_TARGETS = 4;
    private static final int MAX_STEPS = 400;

    private final Trial trial;
    private final int target;
    private final String name;
    private final double[] truth;
    private final double[] predicted;
    private final List<Integer> test;

    private RegressionFigures(Trial trial, int target) {
        Labels labels = trial.problem().labels();
        this.trial = trial;
        this.target = target;
        String label = trial.model().label();
        name = Ellipsis.to(labels.width() > 1 ? labels.targets().get(target) : label, 24);
        truth = labels.column(labels.values(), target);
        predicted = labels.column(trial.predictions(), target);
        test = Arrays.stream(trial.problem().split().test()).boxed().toList();
    }

    static List<PageBlock> of(Results results) {
        int width = results.first().problem().labels().width();
        List<RegressionFigures> targets = IntStream.range(0, Math.min(MAX_TARGETS, width))
                .mapToObj(target -> new RegressionFigures(results.first(), target))
                .toList();
        List<PageBlock> blocks = new ArrayList<>();
        targets.forEach(target -> blocks.add(target.scatter()));
        if (results.splitting().ordered()) {
            targets.forEach(target -> blocks.add(target.series()));
        }
        blocks.add(PageBlock.Table.of(TrainingText.targets(results), "results.json"));
        return blocks;
    }

    private PageBlock scatter() {
        Curve dots = Curve.of(EvenSample.chosen(test, MAX_DOTS), row -> truth[row], row -> predicted[row]);
        DoubleSummaryStatistics extent = Arrays.stream(dots.x()).summaryStatistics();
        double[] ends = {extent.getMin(), extent.getMax()};
        Chart chart = new Chart(AxisScale.linear("True " + name), AxisScale.linear("Predicted " + name))
                .dashed("", Ink.TEXT, new Curve(ends, ends))
                .dots("", Ink.BLUE, dots);
        String caption = "Each dot is a test row of the first repeat" + part(", ", dots.size())
                + ", in the label's own units. A perfect prediction lies on the dashed line.";
        return PageBlock.Figure.of(
                PageBlock.Figure.nth("predictions", target), "Predicted against true values", chart, caption);
    }

    private PageBlock series() {
        List<Integer> rows = test.stream().limit(MAX_STEPS).toList();
        ToDoubleFunction<Integer> place = trial.problem()::rowInFile;
        Chart chart = new Chart(AxisScale.whole("Row"), AxisScale.linear(name))
                .wide(Chart.HEIGHT)
                .line("predicted", Ink.ORANGE, Curve.of(rows, place, row -> predicted[row]))
                .line("true", Ink.BLUE, Curve.of(rows, place, row -> truth[row]));
        String caption = "The first repeat's predictions for the test rows" + part(": the first ", rows.size());
        return PageBlock.Figure.of(
                PageBlock.Figure.nth("series", target), "The test rows in their order", chart, caption + ".");
    }

    /** Says that only so many of the test rows are drawn, if that is so. */
    private String part(String opening, int drawn) {
        return drawn < test.size() ? opening + Decimals.whole(drawn) + " of " + Decimals.whole(test.size()) : "";
    }
}
