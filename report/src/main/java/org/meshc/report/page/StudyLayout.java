package org.meshc.report.page;

import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.meshc.compiler.value.Quantity;
import org.meshc.compiler.value.Unit;
import org.meshc.engine.result.PointResult;
import org.meshc.report.chart.AxisScale;
import org.meshc.report.chart.Chart;
import org.meshc.report.chart.Curve;
import org.meshc.report.chart.EvenSample;
import org.meshc.report.chart.Ink;
import org.meshc.runtime.learn.Spread;
import org.meshc.runtime.text.Decimals;

/**
 * How the points of a study are laid out: one parameter along the axis, and a line for each setting of the others.
 *
 * @param lines by the others' values, each in the order of the axis
 * @param settings how many lines there would be if all were drawn
 */
record StudyLayout(
        List<PointResult> points,
        String name,
        AxisScale scale,
        ToDoubleFunction<PointResult> place,
        Map<String, List<PointResult>> lines,
        int settings) {
    private static final int MAX_NAMES = 24;
    private static final double MIN_CHANGE = 0.005;
    private static final double ROUNDING = 1e-9;

    /** The axis goes to a number before anything else, and then to the parameter with the most values. */
    static StudyLayout of(List<PointResult> points) {
        List<String> varied = points.get(0).point().varied();
        String name = varied.stream()
                .max(Comparator.comparing((String each) -> values(points, each).size() > 1)
                        .thenComparing(each -> isNumeric(points, each))
                        .thenComparingInt(each -> values(points, each).size())
                        .thenComparingInt(varied::indexOf))
                .orElseThrow();
        return along(points, name);
    }

    /** This, or else the first layout with another parameter along the axis, in which some line of a figure changes. */
    Optional<StudyLayout> showing(ToDoubleFunction<PointResult> figure) {
        Stream<String> others = points.get(0).point().varied().stream().filter(other -> !other.equals(name));
        return Stream.concat(Stream.of(this), others.map(other -> along(points, other)))
                .filter(layout -> layout.curves(figure).stream().anyMatch(StudyLayout::changes))
                .findFirst();
    }

    private static boolean changes(Curve curve) {
        DoubleSummaryStatistics extent = curve.extent();
        return extent.getMax() - extent.getMin() > MIN_CHANGE * Math.abs(extent.getMax()) + ROUNDING;
    }

    private List<Curve> curves(ToDoubleFunction<PointResult> figure) {
        return lines.values().stream()
                .map(line -> Curve.of(line, place, figure))
                .toList();
    }

    private static StudyLayout along(List<PointResult> points, String name) {
        ToDoubleFunction<PointResult> place;
        AxisScale scale;
        if (isNumeric(points, name)) {
            Optional<Unit> unit = quantity(points.get(0), name).shownUnit();
            double factor = unit.map(each -> each.count(1)).orElse(1.0);
            String symbol = unit.map(each -> " (" + each.symbol().replace('u', 'µ') + ")")
                    .orElse("");
            place = point -> factor * quantity(point, name).value();
            scale = AxisScale.fitting(
                    name + symbol, points.stream().mapToDouble(place).toArray());
        } else {
            List<String> values = values(points, name);
            place = point -> values.indexOf(point.point().text(name));
            scale = values.size() <= MAX_NAMES
                    ? AxisScale.named(name, values)
                    : AxisScale.whole(name + " (index in its list)");
        }
        Map<String, List<PointResult>> lines = points.stream()
                .sorted(Comparator.comparingDouble(place))
                .collect(Collectors.groupingBy(point -> others(point, name), LinkedHashMap::new, Collectors.toList()));
        int settings = lines.size();
        lines.keySet().retainAll(Set.copyOf(EvenSample.chosen(List.copyOf(lines.keySet()), Ink.SERIES)));
        return new StudyLayout(points, name, scale, place, lines, settings);
    }

    private static String others(PointResult point, String name) {
        return point.point().varied().stream()
                .filter(other -> !other.equals(name))
                .map(other -> other + " = " + point.point().text(other))
                .collect(Collectors.joining(", "));
    }

    private static List<String> values(List<PointResult> points, String name) {
        return points.stream().map(point -> point.point().text(name)).distinct().toList();
    }

    private static boolean isNumeric(List<PointResult> points, String name) {
        return points.stream()
                .allMatch(point -> point.point().value(name) instanceof Quantity number
                        && number.dimension()
                                .equals(quantity(points.get(0), name).dimension()));
    }

    private static Quantity quantity(PointResult point, String name) {
        return (Quantity) point.point().value(name);
    }

    /** An empty chart of a measure against the parameter. */
    Chart chart(ChartMeasure measure) {
        return new Chart(scale, measure.scale());
    }

    /** A line of this figure for each setting. */
    void draw(Chart chart, String soleName, ToDoubleFunction<PointResult> x, ToDoubleFunction<PointResult> y) {
        int index = 0;
        for (Map.Entry<String, List<PointResult>> line : lines.entrySet()) {
            List<PointResult> ordered = line.getValue().stream()
                    .sorted(Comparator.comparingDouble(x))
                    .toList();
            chart.line(settings == 1 ? soleName : line.getKey(), Ink.ofSeries(index++), Curve.of(ordered, x, y));
        }
    }

    /** The same along the axis, of a figure with several values at each point. Only a sole line has room for its band. */
    void drawSpreads(Chart chart, String soleName, Function<PointResult, double[]> values) {
        soleLine()
                .ifPresentOrElse(
                        line -> chart.meanAndRange(soleName, Ink.BLUE, line, place, values),
                        () -> draw(chart, soleName, place, point -> new Spread(values.apply(point)).mean()));
    }

    /** One grey dashed line where this figure is the same for every setting, and otherwise one in each line's colour. */
    void drawDashed(Chart chart, String label, ToDoubleFunction<PointResult> figure) {
        List<Curve> curves = curves(figure);
        boolean same = curves.stream()
                .allMatch(curve -> Arrays.equals(curve.y(), curves.get(0).y()));
        for (int index = 0; index < (same ? 1 : curves.size()); index++) {
            if (curves.get(index).extent().getCount() > 0) {
                chart.dashed(index == 0 ? label : "", same ? Ink.GREY : Ink.ofSeries(index), curves.get(index));
            }
        }
    }

    /** Of a figure of the circuit as it was written. */
    String title(ChartMeasure measure) {
        boolean ideal = points.stream().anyMatch(PointResult::isImperfect);
        return measure.title() + (ideal ? " of the ideal circuit" : "") + " against " + name;
    }

    /** Explains the bands of {@link #drawSpreads}, if there are any. */
    String bands(String noun) {
        return settings == 1 ? " A band extends from the lowest " + noun + " to the highest." : "";
    }

    /** The points of the only line, where the study varies nothing else. */
    Optional<List<PointResult>> soleLine() {
        return lines.values().stream().findFirst().filter(line -> settings == 1);
    }

    PageBlock figure(String key, String title, Chart chart, String caption) {
        return PageBlock.Figure.of("study-" + key, title, chart, caption + remark());
    }

    /** Ends a caption. */
    String remark() {
        String all = " Of " + Decimals.whole(settings) + " settings of the other parameters, ";
        return settings > lines.size() ? all + lines.size() + " are drawn." : "";
    }
}
