package org.meshc.report.page;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.meshc.engine.result.PointResult;
import org.meshc.runtime.circuit.analysis.FigureOfMerit;

/** Names figures of merit by their kind and order, which stay the same in a study that moves their bands. */
final class FigureChartNames {
    private static final int MAX_FIGURES = 8;

    private FigureChartNames() {}

    /** Those that are drawn, by the name of their file. */
    static Map<String, FigureOfMerit> of(Collection<FigureOfMerit> figures) {
        Map<String, FigureOfMerit> named = new LinkedHashMap<>();
        Map<String, Integer> seen = new HashMap<>();
        figures.stream()
                .distinct()
                .filter(FigureOfMerit::isCharted)
                .limit(MAX_FIGURES)
                .forEach(figure -> {
                    String key = Measure.of(figure).key();
                    named.put(Block.Figure.nth(key, seen.merge(key, 1, Integer::sum) - 1), figure);
                });
        return named;
    }

    /** Every name that some point has. */
    static Map<String, Measure> among(
            List<PointResult> points, Function<PointResult, Collection<FigureOfMerit>> figures) {
        Map<String, Measure> measures = new LinkedHashMap<>();
        points.forEach(point ->
                of(figures.apply(point)).forEach((name, figure) -> measures.putIfAbsent(name, Measure.of(figure))));
        return measures;
    }
}
