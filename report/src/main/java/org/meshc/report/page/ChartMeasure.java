package org.meshc.report.page;

import java.util.Arrays;
import java.util.Locale;
import org.meshc.engine.result.Notation;
import org.meshc.engine.result.TrainingFields;
import org.meshc.report.chart.AxisScale;
import org.meshc.report.drawing.Ellipsis;
import org.meshc.runtime.circuit.analysis.FigureOfMerit;
import org.meshc.runtime.learn.Metric;
import org.meshc.runtime.learn.Results;
import org.meshc.runtime.learn.Spread;
import org.meshc.runtime.text.Wording;

/**
 * A score or a figure of merit as charts show it.
 *
 * @param factor converts a value to the unit
 */
record ChartMeasure(String name, String unit, double factor) {

    static ChartMeasure of(String name, Notation notation) {
        return new ChartMeasure(name, notation.unit(), notation.factor());
    }

    static ChartMeasure of(FigureOfMerit figure) {
        return of(figure.displayName(), Notation.of(figure));
    }

    static ChartMeasure of(Metric metric, Results results) {
        String name = TrainingFields.name(metric);
        return metric == Metric.RMSE
                ? new ChartMeasure(
                        name, "units of " + Ellipsis.to(results.first().model().label(), 24), 1)
                : of(name, Notation.of(metric, 1));
    }

    /** A difference in the main metric. */
    static ChartMeasure ofLead(Results results) {
        ChartMeasure main = of(results.metrics().get(0), results);
        return new ChartMeasure("improvement in " + main.name, main.isPercent() ? "points" : "", main.factor);
    }

    boolean isPercent() {
        return unit.equals("%");
    }

    /** Its part in a figure's file name. */
    String key() {
        return name.toLowerCase(Locale.ROOT).replaceAll("[()]", "").replaceAll("[^\\p{L}\\p{N}_]+", "-");
    }

    String title() {
        return Wording.capitalised(name);
    }

    AxisScale scale() {
        return isPercent()
                ? AxisScale.percent(title())
                : AxisScale.linear(title() + (unit.isEmpty() ? "" : " (" + unit + ")"));
    }

    double shown(double value) {
        return factor * value;
    }

    double[] shown(Spread spread) {
        return Arrays.stream(spread.values()).map(this::shown).toArray();
    }
}
