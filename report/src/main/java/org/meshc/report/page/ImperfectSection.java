package org.meshc.report.page;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.compiler.check.CompiledCircuit;
import org.meshc.engine.result.CircuitResult;
import org.meshc.engine.result.ImperfectChips;
import org.meshc.engine.result.PointResult;
import org.meshc.engine.result.Verdicts;
import org.meshc.report.chart.BoxPlot;
import org.meshc.report.chart.Ink;
import org.meshc.report.text.SpecificationText;
import org.meshc.runtime.circuit.analysis.Analysis;
import org.meshc.runtime.circuit.analysis.FigureOfMerit;
import org.meshc.runtime.lab.imperfect.Yield;
import org.meshc.runtime.learn.Metric;
import org.meshc.runtime.learn.Results;
import org.meshc.runtime.learn.Spread;
import org.meshc.runtime.learn.Subject;
import org.meshc.runtime.learn.Verdict;

/** How a circuit and its readout fare on many imperfect chips. */
final class ImperfectSection {

    private ImperfectSection() {}

    static Section of(CircuitResult circuit, PointResult point) {
        CompiledCircuit compiled = circuit.compiled();
        Optional<Verdicts> verdicts = circuit.verdicts();
        if (verdicts.isEmpty()) {
            return Section.NONE;
        }
        Yield chips = verdicts.get().chips();
        List<String> requirements = verdicts.get().requirements();
        String boxes = ScoreSection.boxes("chip", chips.met().size());
        List<Block> blocks = new ArrayList<>();
        point.chips()
                .ifPresent(study -> blocks.add(scores(study, point.results().orElseThrow(), boxes)));
        Optional<Yield> refitted = verdicts.get().refitted();
        SpecificationText.refitLimit(circuit).map(Block.Note::sentence).ifPresent(blocks::add);
        MeritNames.of(chips.figures().keySet())
                .forEach((name, figure) ->
                        blocks.add(spread(figure, compiled.analysis(), chips, refitted, name, boxes)));
        if (!requirements.isEmpty()) {
            blocks.add(Block.Table.of(
                    Block.Table.row(
                            "requirement",
                            Stream.concat(
                                    Stream.of("chips that meet it"),
                                    refitted.map(again -> "once fitted again").stream())),
                    IntStream.range(0, requirements.size()).boxed().toList(),
                    index -> Block.Table.row(
                            requirements.get(index),
                            Stream.concat(Stream.of(chips), refitted.stream())
                                    .map(study -> Numbers.percent(study.share(index)))),
                    "--json"));
        }
        return new Section("Imperfect chips", blocks);
    }

    private static Block spread(
            FigureOfMerit figure, Analysis ideal, Yield chips, Optional<Yield> refitted, String name, String boxes) {
        Measure measure = Measure.of(figure);
        List<BoxPlot.Row> rows = new ArrayList<>(List.of(
                new BoxPlot.Row(
                        "ideal",
                        Ink.GREY,
                        figure.of(ideal).stream().map(measure::shown).toArray()),
                new BoxPlot.Row(
                        "imperfect",
                        Ink.BLUE,
                        measure.shown(chips.spread(figure).orElseThrow()))));
        refitted.flatMap(again -> again.spread(figure))
                .ifPresent(again -> rows.add(new BoxPlot.Row("fitted again", Ink.GREEN, measure.shown(again))));
        return Block.Figure.of(
                "imperfect-" + name, measure.title() + " of imperfect chips", BoxPlot.of(measure.scale(), rows), boxes);
    }

    private static Block scores(ImperfectChips study, Results results, String boxes) {
        Metric metric = study.scores().metric();
        Measure measure = Measure.of(metric, results);
        Function<Spread, double[]> first = repeats -> Arrays.copyOf(measure.shown(repeats), 1);
        List<BoxPlot.Row> rows = new ArrayList<>();
        rows.add(new BoxPlot.Row("ideal circuit", Ink.TEXT, first.apply(results.spread(Subject.TEST, metric))));
        ChipReadout.ALL.forEach(readout -> rows.add(new BoxPlot.Row(
                readout.label(), readout.ink(), measure.shown(readout.scores().apply(study.scores())))));
        results.verdict()
                .map(Verdict::baseline)
                .ifPresent(best -> rows.add(
                        new BoxPlot.Row(Words.baseline(best), Ink.GREY, first.apply(results.baseline(best, metric)))));
        return Block.Figure.of(
                "imperfect-" + measure.key(),
                measure.title() + " on imperfect chips",
                BoxPlot.of(measure.scale(), rows),
                "The first repeat's test score, " + ChipReadout.ALL_MEANINGS + ". " + boxes);
    }
}
