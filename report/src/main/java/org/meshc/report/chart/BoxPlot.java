package org.meshc.report.chart;

import java.awt.BasicStroke;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.jfree.chart.annotations.XYLineAnnotation;

/** Horizontal box plots, one below another, with each value as a dot. */
public final class BoxPlot {
    /** Fewer values are shown as dots alone, since their quartiles would mean little. */
    public static final int MIN_VALUES = 5;

    private static final int MAX_DOTS = 100;
    private static final double HALF_HEIGHT = 0.3;

    public record Row(String name, Ink ink, double[] values) {}

    private BoxPlot() {}

    public static Chart of(AxisScale measure, List<Row> rows) {
        Chart chart = new Chart(
                measure, AxisScale.named("", rows.stream().map(Row::name).toList()));
        for (int index = 0; index < rows.size(); index++) {
            double[] values = Arrays.stream(rows.get(index).values())
                    .filter(Double::isFinite)
                    .sorted()
                    .toArray();
            if (values.length >= MIN_VALUES) {
                box(chart, index, rows.get(index).ink(), values);
            }
            chart.dots("", rows.get(index).ink(), scattered(values, index));
        }
        return chart.sized(Chart.NARROW, Math.max(170, 64 + (rows.size() <= 6 ? 52 : 30) * rows.size()));
    }

    /** The value below which this share lies, interpolated as NumPy does. */
    public static double quantile(double[] sorted, double share) {
        double place = share * (sorted.length - 1);
        int below = (int) place;
        return sorted[below] + (place - below) * (sorted[Math.min(below + 1, sorted.length - 1)] - sorted[below]);
    }

    private static void box(Chart chart, int row, Ink ink, double[] sorted) {
        double low = quantile(sorted, 0.25);
        double median = quantile(sorted, 0.5);
        double high = quantile(sorted, 0.75);
        BasicStroke thin = new BasicStroke(1);
        chart.behind(new XYLineAnnotation(sorted[0], row, low, row, thin, ink.solid()))
                .behind(new XYLineAnnotation(high, row, sorted[sorted.length - 1], row, thin, ink.solid()))
                .box(low, high, row, HALF_HEIGHT, ink.solid(), ink.tint(0.14))
                .behind(new XYLineAnnotation(
                        median, row - HALF_HEIGHT, median, row + HALF_HEIGHT, new BasicStroke(2.6f), ink.solid()));
    }

    /** Evenly spaced ranks, the extremes among them. Steps of the golden ratio keep equal values apart. */
    private static Curve scattered(double[] sorted, int row) {
        List<Integer> ranks = EvenSample.indices(sorted.length, MAX_DOTS);
        ToDoubleFunction<Integer> height = dot -> row + 1.4 * HALF_HEIGHT * ((0.5 + dot * 0.618034) % 1 - 0.5);
        return Curve.of(ranks.size(), dot -> sorted[ranks.get(dot)], height);
    }
}
