package org.meshc.engine.result;

import static org.meshc.engine.result.ResultField.Kind.MEAN_AND_DEVIATION;
import static org.meshc.engine.result.ResultField.Prominence.COLUMN;
import static org.meshc.engine.result.ResultField.Prominence.DETAIL;
import static org.meshc.engine.result.ResultField.Prominence.HEADLINE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import org.meshc.engine.result.ResultField.Kind;
import org.meshc.runtime.data.Labels;
import org.meshc.runtime.data.Task;
import org.meshc.runtime.lab.drive.Throughput;
import org.meshc.runtime.learn.Baseline;
import org.meshc.runtime.learn.Comparison;
import org.meshc.runtime.learn.Independence;
import org.meshc.runtime.learn.Metric;
import org.meshc.runtime.learn.Results;
import org.meshc.runtime.learn.Scores;
import org.meshc.runtime.learn.Spread;
import org.meshc.runtime.learn.Subject;

/** The list of a training's quantities, in the order of the columns of {@code results.csv}. Add a new one at the end. */
public final class TrainingFields {
    /** With classes of nearly one size, the two accuracies differ by less than this. */
    private static final double SAME_ACCURACY = 0.005;

    private TrainingFields() {}

    static List<ResultField> of(Results results, Optional<ImperfectChips> chips, Throughput pace) {
        FieldList fields = FieldList.empty();
        FieldList throughput = fields.in("throughput");
        Labels labels = results.first().problem().labels();
        fields.count("rows", "labelled rows", labels.labelled().length).show(DETAIL);
        fields.count("repeats", "repeats", results.repeatCount()).show(DETAIL);
        addIndependence(results, fields.in("readings"));
        results.metrics().forEach(metric -> addScores(results, metric, fields));
        chips.ifPresent(study -> addChips(study, fields.in(YieldReport.KEY)));
        throughput.number("rows_per_s", "rows per second", Notation.THREE_DIGITS, pace.rowsASecond());
        throughput.show(DETAIL);
        throughput.number("energy_per_row_j", "energy per row", Notation.prefixed("J"), pace.joulesARow());
        throughput.show(DETAIL).chart("Optical and heater energy, over all of a row's frames.");
        results.shuffled().ifPresent(shuffled -> addLeak(results, shuffled, fields));
        addVerdicts(results, fields.in("verdict"));
        throughput.count("frames", "frames", pace.frames()).show(DETAIL);
        Notation watts = Notation.prefixed("W");
        throughput
                .number("frame_s", "frame time", Notation.prefixed("s"), pace.secondsAFrame())
                .show(DETAIL);
        throughput.number("laser_w", "laser power", watts, pace.laserWatts()).show(DETAIL);
        throughput
                .number("heaters_w", "mean heater power", watts, pace.heaterWatts())
                .show(DETAIL);
        results.first().model().optics().streaming().ifPresent(stream -> {
            fields.number(
                            "memory_capacity",
                            "memory capacity",
                            Notation.fixed("symbols", 1, 1),
                            stream.memoryCapacity())
                    .show(HEADLINE)
                    .chart("For the first repeat, including noise.");
            fields.count("warm_up", "warm-up rows", stream.warmUp()).show(DETAIL);
        });
        return fields.toList();
    }

    private static void addIndependence(Results results, FieldList fields) {
        Optional<Independence> found = results.independence();
        String bound = found.filter(Independence::atLeast).isPresent() ? "≥" : "";
        Notation outOfAll = new Notation("", 1, rank -> bound + (long) rank + "/" + results.channels());
        double independent = found.isPresent() ? found.get().independent() : Double.NaN;
        fields.add("independent", "independent readings", outOfAll, Kind.COUNT, independent)
                .column("independent_readings")
                .chart("Further readings only average the noise. With too few rows, this is a lower bound.");
    }

    private static void addScores(Results results, Metric metric, FieldList fields) {
        int rank = results.metrics().indexOf(metric);
        boolean informative = informative(List.of(results)).contains(metric);
        for (Subject subject : results.subjects()) {
            boolean test = subject == Subject.TEST;
            boolean column = test ? rank < 2 : rank == 0 && (subject == Subject.TRAIN || subject == Subject.MEMBERS);
            add(
                    fields,
                    subject.key(),
                    name(subject, results),
                    metric,
                    MEAN_AND_DEVIATION,
                    results.spread(subject, metric));
            fields.show(test && informative ? HEADLINE : column ? COLUMN : DETAIL);
        }
        List<String> best = new ArrayList<>();
        for (Comparison comparison : Comparison.values()) {
            bestBaseline(results, metric, comparison::includes).ifPresent(best::add);
        }
        for (String key : results.baselines()) {
            add(fields.in("baseline_scores"), key, baselineName(key), metric, Kind.MEAN, results.baseline(key, metric));
            fields.show(informative && best.contains(key) ? HEADLINE : rank == 0 ? COLUMN : DETAIL);
        }
    }

    private static void addChips(ImperfectChips chips, FieldList fields) {
        chips.spreads().forEach((key, spread) -> {
            add(fields, key, key.replace('_', ' '), chips.scores().metric(), MEAN_AND_DEVIATION, spread);
            fields.show(HEADLINE);
        });
        chips.yieldReport()
                .ifPresent(report -> CircuitFields.addYield(report.chips().shareMeetingAll(), fields));
    }

    /** The test scores again, beside those of a shuffled split into which neighbouring rows leak. */
    private static void addLeak(Results results, Scores shuffled, FieldList fields) {
        shuffled.values().forEach((metric, score) -> {
            Spread test = results.spread(Subject.TEST, metric);
            add(fields, "last_block", name(Subject.TEST, results), metric, Kind.NUMBER, test);
            fields.show(DETAIL);
            add(fields, "shuffled", "shuffled, which leaks", metric, Kind.NUMBER, new Spread(new double[] {score}));
            fields.show(metric == results.metrics().get(0) ? COLUMN : DETAIL);
        });
    }

    private static void addVerdicts(Results results, FieldList fields) {
        results.verdict()
                .ifPresent(verdict -> fields.word("optics", "vs all baselines", verdict.key())
                        .column("verdict")
                        .show(DETAIL));
        for (Comparison comparison : Comparison.values()) {
            String key = comparison.key();
            results.verdict(comparison)
                    .ifPresent(verdict -> fields.in(key)
                            .word("optics", "vs " + name(comparison), verdict.key())
                            .column("verdict_" + key));
        }
    }

    private static void add(FieldList fields, String key, String subject, Metric metric, Kind kind, Spread scores) {
        Notation notation = Notation.of(metric, scores.mean());
        fields.in(key).about(subject, key).add(metric.key(), name(metric), notation, kind, scores.values());
    }

    private static String name(Subject subject, Results results) {
        return switch (subject) {
            case TEST -> results.shuffled().isPresent() ? "test, last block" : subject.key();
            case MEMBERS -> "one wavelength, test";
            case MEMBERS_TRAIN -> "one wavelength, train";
            default -> subject.key();
        };
    }

    public static String name(Metric metric) {
        return switch (metric) {
            case ACCURACY, BALANCED_ACCURACY -> metric.key().replace('_', ' ');
            case RMSE, NMSE -> metric.name();
            case R2 -> "R²";
            case ROC_AUC -> "ROC area";
        };
    }

    public static String name(Comparison comparison) {
        return comparison == Comparison.SIMPLE ? "simple models" : "digital layer";
    }

    /** Takes its name in files, such as {@code last_value}. */
    public static String baselineName(String key) {
        return key.replace('_', ' ') + " baseline";
    }

    /** The name of the baseline with the best mean score among some. */
    public static Optional<String> bestBaseline(Results results, Metric metric, Predicate<Baseline> among) {
        ToDoubleFunction<String> merit =
                name -> metric.merit(results.baseline(name, metric).mean());
        return results.baselineModels().stream()
                .filter(among)
                .map(Baseline::name)
                .filter(name -> Double.isFinite(merit.applyAsDouble(name)))
                .max(Comparator.comparingDouble(merit));
    }

    /** The main metric, and after it those that tell something more about these results. */
    public static List<Metric> informative(List<Results> all) {
        List<Metric> metrics = new ArrayList<>(all.get(0).metrics());
        Metric main = metrics.get(0);
        boolean imbalanced = all.stream().anyMatch(TrainingFields::isImbalanced);
        metrics.removeIf(
                metric -> metric != main && metric != Metric.NMSE && (!imbalanced || metric == Metric.ROC_AUC));
        return metrics;
    }

    private static boolean isImbalanced(Results results) {
        if (results.task() != Task.CLASSIFY) {
            return false;
        }
        IntSummaryStatistics sizes =
                Arrays.stream(results.first().problem().labels().counts()).summaryStatistics();
        double accuracy = results.spread(Subject.TEST, Metric.ACCURACY).mean();
        double balanced = results.spread(Subject.TEST, Metric.BALANCED_ACCURACY).mean();
        return sizes.getMax() > 2L * sizes.getMin() || Math.abs(accuracy - balanced) > SAME_ACCURACY;
    }
}
