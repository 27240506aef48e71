package org.meshc.report.page;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.meshc.report.chart.AxisScale;
import org.meshc.report.chart.Chart;
import org.meshc.report.chart.Curve;
import org.meshc.report.chart.Envelope;
import org.meshc.report.chart.EvenSample;
import org.meshc.report.chart.Ink;
import org.meshc.report.drawing.Ellipsis;
import org.meshc.runtime.data.Labels;
import org.meshc.runtime.learn.Metric;
import org.meshc.runtime.learn.Trial;
import org.meshc.runtime.learn.readout.Predictions;

/** The receiver operating characteristic of a task with two classes, beside the baselines'. */
final class RocFigure {
    private RocFigure() {}

    /** Empty unless there are two classes, and the test rows have both. */
    static Optional<PageBlock> of(Trial trial) {
        Labels labels = trial.problem().labels();
        if (labels.classes().size() != 2 || Double.isNaN(trial.outcome().test().get(Metric.ROC_AUC))) {
            return Optional.empty();
        }
        int[] rows = trial.problem().split().test();
        double[] truth = labels.select(labels.values(), rows);
        Function<Predictions, String> area =
                answers -> ", " + Numbers.fixed(Metric.ROC_AUC.measure(labels, rows, answers), 3);
        Chart chart = new Chart(AxisScale.percent("False positives"), AxisScale.percent("True positives"));
        chart.line(
                "optics" + area.apply(trial.tested()),
                Ink.BLUE,
                curve(truth, trial.tested().ranks()));
        List<String> names = List.copyOf(trial.baselines().keySet());
        trial.baselines().forEach((name, answers) -> {
            Ink ink = Ink.ofBaseline(names.indexOf(name));
            chart.dashed(name.replace('_', ' ') + area.apply(answers), ink, curve(truth, answers.ranks()));
        });
        String caption = "The first repeat's true and false positive rates for the class “"
                + Ellipsis.to(labels.classes().get(1), 60)
                + "”, as the threshold decreases. The legend has the area under each curve.";
        return Optional.of(PageBlock.Figure.of("roc", "ROC curve", chart, caption));
    }

    /** In percent, from labels that are 0 or 1. Rows of equal rank pass the threshold together. */
    static Curve curve(double[] truth, double[] ranks) {
        List<Integer> falling = IntStream.range(0, truth.length)
                .boxed()
                .sorted(Comparator.comparingDouble(row -> -ranks[row]))
                .toList();
        double positives = Arrays.stream(truth).sum();
        List<double[]> points = new ArrayList<>();
        points.add(new double[2]);
        double found = 0;
        for (int passed = 1; passed <= truth.length; passed++) {
            found += truth[falling.get(passed - 1)];
            if (passed == truth.length || ranks[falling.get(passed)] != ranks[falling.get(passed - 1)]) {
                points.add(new double[] {100 * (passed - found) / (truth.length - positives), 100 * found / positives});
            }
        }
        return Curve.of(EvenSample.chosen(points, Envelope.MAX_KEPT), point -> point[0], point -> point[1]);
    }
}
