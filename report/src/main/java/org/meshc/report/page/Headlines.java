package org.meshc.report.page;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.meshc.compiler.check.CompiledCircuit;
import org.meshc.compiler.check.FigureText;
import org.meshc.engine.result.BenchResult;
import org.meshc.engine.result.CircuitResult;
import org.meshc.engine.result.PointResult;
import org.meshc.report.text.Figures;
import org.meshc.runtime.circuit.analysis.Requirement;
import org.meshc.runtime.circuit.analysis.Resonance;
import org.meshc.runtime.lab.imperfect.Yield;
import org.meshc.runtime.learn.Baseline;
import org.meshc.runtime.learn.Comparison;
import org.meshc.runtime.learn.Metric;
import org.meshc.runtime.learn.Results;
import org.meshc.runtime.learn.Spread;
import org.meshc.runtime.learn.Subject;

/** The few figures that a reader looks for first, as text. */
final class Headlines {
    private Headlines() {}

    static Map<String, String> of(PointResult point) {
        Map<String, String> figures = learning(
                point,
                point.results()
                        .map(results -> Measure.telling(List.of(results)))
                        .orElse(List.of()));
        figures.putAll(imperfect(point));
        figures.putAll(setup(point));
        return figures;
    }

    /** The test scores in these metrics, each beside the best baseline of each comparison. */
    static Map<String, String> learning(PointResult point, List<Metric> metrics) {
        Map<String, String> figures = new LinkedHashMap<>();
        point.results().ifPresent(results -> {
            for (Metric metric :
                    metrics.stream().filter(results.metrics()::contains).toList()) {
                figures.put(
                        ideal(point) + "test " + Figures.name(metric),
                        Figures.withDeviation(results.spread(Subject.TEST, metric), metric));
                for (Comparison comparison : Comparison.values()) {
                    bestBaseline(results, metric, comparison::includes)
                            .ifPresent(best -> figures.put(
                                    Figures.name(metric) + ", " + Figures.name(comparison),
                                    Figures.mean(results.baseline(best, metric), metric)));
                }
            }
        });
        return figures;
    }

    /** The scores of a trained point's best baseline. */
    static Optional<Spread> bestBaseline(PointResult point, Metric metric) {
        Results results = point.results().orElseThrow();
        return bestBaseline(results, metric, baseline -> true).map(name -> results.baseline(name, metric));
    }

    /** A label for those scores that names the baselines, such as "linear or elm baseline". */
    static String bestBaselines(List<PointResult> points, Metric metric) {
        return Words.baseline(points.stream()
                .flatMap(point -> bestBaseline(point.results().orElseThrow(), metric, baseline -> true).stream())
                .distinct()
                .collect(Collectors.joining(" or ")));
    }

    private static Optional<String> bestBaseline(Results results, Metric metric, Predicate<Baseline> among) {
        return results.rivals().stream()
                .filter(among)
                .map(Baseline::name)
                .filter(name -> Double.isFinite(results.baseline(name, metric).mean()))
                .max(Comparator.comparingDouble(
                        name -> metric.merit(results.baseline(name, metric).mean())));
    }

    static Map<String, String> imperfect(PointResult point) {
        Map<String, String> figures = new LinkedHashMap<>();
        point.chips().ifPresent(study -> figures.putAll(Figures.headlines(study)));
        point.circuit().flatMap(CircuitResult::verdicts).ifPresent(verdicts -> {
            addChips(figures, "imperfect", "yield", verdicts.chips());
            verdicts.refitted().ifPresent(again -> addChips(figures, "refitted", "refitted yield", again));
        });
        return figures;
    }

    private static void addChips(Map<String, String> figures, String state, String share, Yield chips) {
        chips.figures().forEach((figure, spread) -> {
            if (figure != Requirement.Figure.LOSS && figure != Requirement.Figure.DYNAMIC_RANGE) {
                figures.putIfAbsent(state + " " + FigureText.name(figure), FigureText.value(figure, spread.mean()));
            }
        });
        chips.shareMeetingAll().ifPresent(met -> figures.put(share, Numbers.percent(met)));
    }

    /** How many values the last readout weighs. */
    static int channels(Results results) {
        return results.first().model().head().last().weights().getNumCols();
    }

    private static String ideal(PointResult point) {
        return point.isImperfect() ? "ideal " : "";
    }

    static Map<String, String> setup(PointResult point) {
        Map<String, String> figures = new LinkedHashMap<>();
        String ideal = ideal(point);
        point.budget().ifPresent(budget -> {
            figures.put(ideal + "dynamic range", Numbers.withUnit(budget.dynamicRangeDb(), 1, "dB"));
            figures.put(ideal + "loss", Numbers.withUnit(budget.lossDb(), 1, "dB"));
        });
        point.circuit().ifPresent(circuit -> {
            CompiledCircuit compiled = circuit.compiled();
            Stream.concat(Stream.of(Requirement.Figure.FIDELITY), circuit.figures().stream())
                    .forEach(figure -> circuit.figure(figure)
                            .ifPresent(value -> figures.putIfAbsent(
                                    ideal + FigureText.name(figure), FigureText.value(figure, value))));
            if (compiled.circuit().wiring().cells() > 0) {
                figures.put(
                        "cells in use",
                        Numbers.whole(compiled.circuit().layout().cellsInUse()));
            }
            int loops = compiled.analysis().loops().size();
            figures.put("resonances", Numbers.whole(loops));

            if (loops == 1 && point.results().isEmpty()) {
                Resonance resonance = point.firstLoop().orElseThrow();
                figures.put("free spectral range", Numbers.freeSpectralRange(resonance));
                figures.put(ideal + "round-trip loss", Numbers.withUnit(resonance.roundTripLossDb(), 2, "dB"));
            }
        });
        point.bench().map(BenchResult::bench).ifPresent(bench -> {
            figures.put("modes", Numbers.whole(bench.modulator().modes()));
            figures.put(
                    "channels",
                    Numbers.whole(point.results().map(Headlines::channels).orElse(bench.pixels())));
        });
        return figures;
    }
}
