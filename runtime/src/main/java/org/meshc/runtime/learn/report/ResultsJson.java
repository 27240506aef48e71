package org.meshc.runtime.learn.report;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import org.meshc.runtime.data.Dataset;
import org.meshc.runtime.data.Task;
import org.meshc.runtime.io.Json;
import org.meshc.runtime.learn.Comparison;
import org.meshc.runtime.learn.Independence;
import org.meshc.runtime.learn.Metric;
import org.meshc.runtime.learn.Optimizer.Generation;
import org.meshc.runtime.learn.Outcome;
import org.meshc.runtime.learn.Problem;
import org.meshc.runtime.learn.Results;
import org.meshc.runtime.learn.Spread;
import org.meshc.runtime.learn.Verdict;

/** One experiment's entry in {@code results.json}, apart from the single quantities, which the engine adds. */
public final class ResultsJson {
    private ResultsJson() {}

    public static ObjectNode of(Results results) {
        Problem problem = results.first().problem();
        Metric main = results.metrics().get(0);
        ObjectNode entry = Json.object().put("task", results.task().name().toLowerCase(Locale.ROOT));
        entry.put("features", problem.data().features().size()).set("data", dataset(problem.data()));
        problem.test().ifPresent(test -> entry.set("test_data", dataset(test)));
        entry.put("encoded", problem.inputs().width()).set("notes", Json.strings(results.notes()));
        entry.putObject("split")
                .put("train", problem.split().training().length)
                .put("validation", problem.split().validation().length)
                .put("test", problem.split().test().length)
                .put("ordered", results.splitting().ordered())
                .put("folds", results.splitting().folds());
        entry.putObject("readings")
                .put("count", results.channels())
                .put(
                        "at_least",
                        results.independence().map(Independence::atLeast).orElse(null));
        ObjectNode baselines = entry.putObject("baselines");
        results.baselines()
                .forEach(
                        name -> baselines.put(name, results.baseline(name, main).mean()));
        entry.putObject("baseline_scores");
        for (int target = 0; target < results.targets().size(); target++) {
            describe(results, target, entry.withArrayProperty("targets").addObject());
        }
        results.baselineModels().stream()
                .filter(Comparison.DIGITAL_LAYER::includes)
                .forEach(layer -> entry.withObjectProperty("baseline_units").put(layer.name(), layer.units()));
        results.verdict().ifPresent(verdict -> entry.set("verdict", verdict(verdict, main)));
        for (Comparison comparison : Comparison.values()) {
            results.verdict(comparison)
                    .ifPresent(verdict ->
                            entry.withObjectProperty("verdict").set(comparison.key(), verdict(verdict, main)));
        }
        entry.set(
                "lambda",
                Json.numbers(Spread.of(results.repeats(), Outcome::lambda).values()));
        if (results.task() == Task.CLASSIFY) {
            entry.set("classes", Json.strings(problem.labels().classes()));
            ArrayNode confusion = entry.putArray("confusion");
            Arrays.stream(results.confusion()).forEach(row -> Arrays.stream(row).forEach(confusion.addArray()::add));
        }
        if (!results.first().outcome().curve().isEmpty()) {
            ObjectNode evolution = entry.putObject("evolution");
            evolution.set("best_cost", meanCurve(results, Generation::bestCost));
            evolution.set("mean_cost", meanCurve(results, Generation::meanCost));
            evolution.set("train", meanCurve(results, Generation::training));
            evolution.set("validation", meanCurve(results, Generation::validation));
        }
        return entry;
    }

    private static void describe(Results results, int target, ObjectNode entry) {
        ObjectNode scores = entry.put("name", results.targets().get(target)).putObject("test");
        results.metrics().forEach(metric -> scores.set(metric.key(), spread(results.target(target, metric))));
        ObjectNode baselines = entry.putObject("baselines");
        Metric main = results.metrics().get(0);
        for (String name : results.baselines()) {
            baselines.put(name, results.target(target, name, main).mean());
        }
    }

    private static ObjectNode verdict(Verdict verdict, Metric metric) {
        return Json.object()
                .put("baseline", verdict.baseline())
                .put("metric", metric.key())
                .put("lead", verdict.lead())
                .put("margin", verdict.margin());
    }

    private static ObjectNode dataset(Dataset data) {
        return Json.object()
                .put("source", data.source())
                .put("rows", data.rows())
                .put("label", data.label())
                .<ObjectNode>set("features", Json.strings(data.features()))
                .set("notes", Json.strings(data.notes()));
    }

    public static ObjectNode spread(Spread spread) {
        return Json.object()
                .put("mean", spread.mean())
                .put("std", spread.deviation())
                .set("values", Json.numbers(spread.values()));
    }

    /** One value for each generation, as the mean over the repeats. */
    private static ArrayNode meanCurve(Results results, ToDoubleFunction<Generation> figure) {
        double[] means = new double[results.first().outcome().curve().size()];
        Arrays.setAll(
                means,
                generation -> Spread.of(
                                results.repeats(),
                                repeat -> figure.applyAsDouble(repeat.curve().get(generation)))
                        .mean());
        return Json.numbers(means);
    }
}
