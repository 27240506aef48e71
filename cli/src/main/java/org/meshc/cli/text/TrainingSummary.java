package org.meshc.cli.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.engine.result.ImperfectChips;
import org.meshc.engine.result.PointResult;
import org.meshc.engine.result.StudyResult;
import org.meshc.report.text.Figures;
import org.meshc.report.text.TextTable;
import org.meshc.report.text.TrainingText;
import org.meshc.report.text.VerdictText;
import org.meshc.runtime.learn.Comparison;
import org.meshc.runtime.learn.Metric;
import org.meshc.runtime.learn.Results;
import org.meshc.runtime.learn.Spread;
import org.meshc.runtime.learn.Subject;

/** What training read and found. */
public final class TrainingSummary {
    /** A confusion matrix of more classes does not fit a terminal. It is in confusion.csv all the same. */
    private static final int MAX_CLASSES_SHOWN = 12;

    private static final int LONGEST_CLASS_NAME = 16;

    private TrainingSummary() {}

    public static String of(StudyResult study) {
        List<PointResult> points = study.trained();
        List<Results> all =
                points.stream().flatMap(point -> point.results().stream()).toList();
        boolean ideal = points.stream().anyMatch(point -> point.chips().isPresent());
        List<String> blocks = new ArrayList<>();
        blocks.add(
                Stream.concat(all.stream().map(TrainingText::data), all.stream().map(TrainingText::split))
                        .distinct()
                        .collect(Collectors.joining("\n")));
        if (study.isSingle()) {
            Results results = all.get(0);
            blocks.add(TrainingText.readings(results)
                    + points.get(0)
                            .throughput()
                            .map(pace -> "\n" + TrainingText.throughput(pace))
                            .orElse(""));
            blocks.add(scores(results, ideal ? "ideal circuit" : ""));
            if (!results.targets().isEmpty()) {
                blocks.add(targets(results));
            }
            int classes = results.first().model().classes().size();
            if (classes > 0 && classes <= MAX_CLASSES_SHOWN) {
                blocks.add(confusion(results));
            }
            points.get(0).chips().ifPresent(chips -> blocks.add(imperfect(chips)));
        } else {
            blocks.add(TextTable.of(study.scores(TrainingSummary::headlines))
                    + (ideal ? "\nthe train and test scores are the ideal circuit's" : ""));
        }
        blocks.add(String.join("\n", VerdictText.of(all, ideal)));
        // Names come from users' files, and must not steer the terminal.
        return String.join("\n\n", blocks).replaceAll("[\\p{Cc}&&[^\\n]]", "?") + "\n";
    }

    private static String scores(Results results, String title) {
        List<Metric> metrics = results.metrics();
        TextTable table = new TextTable(row(title, metrics.stream().map(Figures::name)));
        results.subjects()
                .forEach(subject -> table.add(
                        scores(Figures.name(subject, results), metrics, metric -> results.spread(subject, metric))));
        results.shuffled()
                .ifPresent(leaky -> table.add(
                        scores(Figures.SHUFFLED, metrics, metric -> new Spread(new double[] {leaky.get(metric)}))));
        results.baselines()
                .forEach(name -> table.add(scores(
                        name.replace('_', ' ') + " baseline", metrics, metric -> results.baseline(name, metric))));
        return table.toString();
    }

    private static List<String> scores(String title, List<Metric> metrics, Function<Metric, Spread> spread) {
        return row(title, metrics.stream().map(metric -> Figures.withDeviation(spread.apply(metric), metric)));
    }

    private static String targets(Results results) {
        Metric metric = results.metrics().get(0);
        TextTable table = new TextTable(row(
                "test " + Figures.name(metric),
                Stream.concat(Stream.of("optics"), results.baselines().stream().map(name -> name.replace('_', ' ')))));
        IntStream.range(0, results.targets().size())
                .forEach(target -> table.add(row(
                        results.targets().get(target),
                        Stream.concat(
                                        Stream.of(results.target(target, metric)),
                                        results.baselines().stream().map(name -> results.target(target, name, metric)))
                                .map(spread -> Figures.mean(spread, metric)))));
        return table.toString();
    }

    private static String confusion(Results results) {
        List<String> classes = results.first().model().classes().stream()
                .map(name ->
                        name.length() > LONGEST_CLASS_NAME ? name.substring(0, LONGEST_CLASS_NAME - 1) + "…" : name)
                .toList();
        TextTable table = new TextTable(row("label \\ predicted", classes.stream()));
        long[][] counts = results.confusion();
        for (int label = 0; label < counts.length; label++) {
            table.add(row(classes.get(label), Arrays.stream(counts[label]).mapToObj(Long::toString)));
        }
        return "confusion of the test rows"
                + (results.repeatCount() > 1
                        ? ", over all repeats"
                        : results.repeats().size() > 1 ? ", over all folds" : "")
                + "\n" + table;
    }

    private static List<String> row(String title, Stream<String> cells) {
        return Stream.concat(Stream.of(title), cells).toList();
    }

    private static Map<String, String> headlines(PointResult point) {
        Results results = point.results().orElseThrow();
        Metric main = results.metrics().get(0);
        Metric second = results.metrics().get(1);
        Map<String, String> cells = new LinkedHashMap<>();
        results.independence()
                .ifPresent(readings -> cells.put(
                        "independent",
                        (readings.atLeast() ? "≥" : "") + readings.independent() + "/" + readings.channels()));
        cells.put("train", Figures.mean(results.spread(Subject.TRAIN, main), main));
        cells.put("test " + Figures.name(main), Figures.withDeviation(results.spread(Subject.TEST, main), main));
        cells.put(Figures.name(second), Figures.mean(results.spread(Subject.TEST, second), second));
        if (results.subjects().contains(Subject.MEMBERS)) {
            cells.put("one wavelength", Figures.mean(results.spread(Subject.MEMBERS, main), main));
        }
        results.shuffled()
                .ifPresent(leaky ->
                        cells.put(Figures.SHUFFLED, Figures.mean(new Spread(new double[] {leaky.get(main)}), main)));
        results.baselines().forEach(name -> cells.put(name, Figures.mean(results.baseline(name, main), main)));
        for (Comparison comparison : Comparison.values()) {
            results.verdict(comparison)
                    .ifPresent(verdict -> cells.put("vs " + Figures.name(comparison), verdict.key()));
        }
        point.chips().ifPresent(chips -> cells.putAll(Figures.headlines(chips)));
        return cells;
    }

    private static String imperfect(ImperfectChips chips) {
        Metric metric = chips.scores().metric();
        TextTable table =
                new TextTable(List.of("first repeat, imperfect", "test " + Figures.name(metric), "lowest", "highest"));
        chips.spreads()
                .forEach((name, spread) -> table.add(List.of(
                        name.replace('_', ' '),
                        Figures.withDeviation(spread, metric),
                        figure(Arrays.stream(spread.values()).min(), metric),
                        figure(Arrays.stream(spread.values()).max(), metric))));
        return table + "\n  the saved model has the "
                + (chips.scores().replacement().isPresent()
                        ? "readout across chips, which does better on other"
                        : "ideal readout, which does no worse on other")
                + " chips' training rows\n" + String.join("\n", CircuitSummary.lines(chips.verdicts()));
    }

    private static String figure(OptionalDouble value, Metric metric) {
        return Figures.mean(new Spread(new double[] {value.orElseThrow()}), metric);
    }
}
