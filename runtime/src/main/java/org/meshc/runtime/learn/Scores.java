package org.meshc.runtime.learn;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.meshc.runtime.data.Labels;
import org.meshc.runtime.data.Priors;
import org.meshc.runtime.learn.readout.Predictions;

/**
 * Each metric of a task, for one set of predictions.
 *
 * @param targets the same for each target alone, where there are several
 */
public record Scores(Map<Metric, Double> values, List<Scores> targets) {

    /** Scores predictions that count along the rows. */
    public static Scores of(Labels labels, int[] rows, Predictions predictions) {
        Map<Metric, Double> values = new EnumMap<>(Metric.class);
        Metric.of(labels, Priors.OBSERVED)
                .forEach(metric -> values.put(metric, metric.measure(labels, rows, predictions)));
        return new Scores(
                values,
                IntStream.range(0, labels.targets().size())
                        .mapToObj(target -> of(
                                labels.target(target),
                                rows,
                                Predictions.of(labels.column(predictions.values(), target))))
                        .toList());
    }

    static Scores mean(List<Scores> all) {
        Map<Metric, Double> values = new EnumMap<>(Metric.class);
        for (Metric metric : all.get(0).values.keySet()) {
            values.put(metric, Spread.of(all, scores -> scores.get(metric)).mean());
        }
        return new Scores(values, List.of());
    }

    public double get(Metric metric) {
        return values.getOrDefault(metric, Double.NaN);
    }
}
