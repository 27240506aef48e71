package org.meshc.report.text;

import java.util.Arrays;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.meshc.engine.result.TrainingFields;
import org.meshc.runtime.learn.Baseline;
import org.meshc.runtime.learn.Comparison;
import org.meshc.runtime.learn.Metric;
import org.meshc.runtime.learn.Results;
import org.meshc.runtime.learn.Subject;
import org.meshc.runtime.learn.Verdict;
import org.meshc.runtime.learn.baseline.Polynomial;
import org.meshc.runtime.text.Wording;

/** Whether the optics beat the baselines, for people. */
public final class VerdictText {
    private VerdictText() {}

    /**
     * A sentence for each comparison, of one experiment or over the points of a study.
     *
     * @param ideal whether the scores are those of the ideal optics, beside imperfect copies
     */
    public static List<String> of(List<Results> points, boolean ideal) {
        return Arrays.stream(Comparison.values())
                .map(comparison -> sentence(points, comparison, ideal ? "the ideal optics " : "the optics "))
                .toList();
    }

    private static String sentence(List<Results> points, Comparison comparison, String optics) {
        List<Results> compared = points.stream()
                .filter(point -> point.verdict(comparison).isPresent())
                .toList();
        if (compared.isEmpty()) {
            return "The optics were not compared with a " + TrainingFields.name(comparison) + ".";
        }
        String leak = compared.stream().noneMatch(point -> point.shuffled().isPresent())
                ? ""
                : ", with the last block of rows as the test";
        return "Against " + baselines(compared, comparison) + ", " + optics
                + (points.size() > 1 ? counts(compared, comparison) : outcome(compared.get(0), comparison)) + leak
                + ".";
    }

    private static String baselines(List<Results> points, Comparison comparison) {
        if (comparison == Comparison.SIMPLE) {
            return points.stream().allMatch(point -> point.baselines().contains(Polynomial.QUADRATIC.name()))
                    ? "linear and quadratic models"
                    : "linear models";
        }
        if (points.stream().allMatch(point -> units(point) == point.channels())) {
            return "a digital layer of the same size";
        }
        return points.size() > 1
                ? "a digital layer that is not always of the same size"
                : "a digital layer of " + Wording.count(units(points.get(0)), "unit") + " for "
                        + Wording.count(points.get(0).channels(), "channel");
    }

    private static int units(Results results) {
        String name = results.verdict(Comparison.DIGITAL_LAYER).orElseThrow().baseline();
        Stream<Baseline> layers =
                results.baselineModels().stream().filter(each -> each.name().equals(name));
        return layers.findFirst().orElseThrow().units();
    }

    private static String counts(List<Results> points, Comparison comparison) {
        ToLongFunction<Verdict.Standing> count = standing -> points.stream()
                .filter(point -> point.verdict(comparison).orElseThrow().standing() == standing)
                .count();
        return "win at " + count.applyAsLong(Verdict.Standing.BETTER) + " of " + Wording.count(points.size(), "point")
                + ", lose at " + count.applyAsLong(Verdict.Standing.WORSE) + ", and show no significant difference at "
                + count.applyAsLong(Verdict.Standing.LEVEL);
    }

    private static String outcome(Results results, Comparison comparison) {
        Verdict verdict = results.verdict(comparison).orElseThrow();
        Metric metric = results.metrics().get(0);
        int repeats = results.repeats().size();
        String standing = switch (verdict.standing()) {
            case BETTER -> "win";
            case WORSE -> "lose";
            case LEVEL -> "show no significant difference";
        };
        String optics = TrainingText.mean(results.spread(Subject.TEST, metric), metric);
        String baseline = TrainingText.mean(results.baseline(verdict.baseline(), metric), metric);
        String paired = "over " + repeats + " paired " + (results.splitting().folds() > 1 ? "folds" : "repeats");
        return standing + ": " + TrainingFields.name(metric) + " " + optics + " against " + baseline + " ("
                + verdict.baseline().replace('_', ' ') + ") " + (repeats > 1 ? paired : "on the same test rows");
    }
}
