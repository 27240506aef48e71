package org.meshc.runtime.learn;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.meshc.runtime.data.Splitting;
import org.meshc.runtime.data.Task;

/**
 * What an experiment found.
 *
 * @param first the first repeat, whose model is the one to save
 * @param repeats the figures of every repeat, the first included; under cross-validation, of every fold of each
 * @param baselineModels the baselines that ran
 * @param notes what the user should know about how the data met the optics, each as a phrase
 * @param shuffled where neighbouring rows leak into a shuffled split, its test scores; all else is then of the last block of rows
 * @param independence empty where the sample was too small to tell
 */
public record Results(
        Trial first,
        List<Outcome> repeats,
        List<Baseline> baselineModels,
        List<String> notes,
        Optional<Scores> shuffled,
        Splitting splitting,
        Optional<Independence> independence) {
    /** The metrics that were measured, the main one first. */
    public List<Metric> metrics() {
        return Metric.of(first.problem().labels(), first.problem().priors());
    }

    /** How many times the experiment was run, each time with all its folds. */
    public int repeatCount() {
        return repeats.size() / splitting.folds();
    }

    /** The names of the targets, where there are several. */
    public List<String> targets() {
        return first.problem().labels().targets();
    }

    /** The optics' test score for one of several targets. */
    public Spread target(int target, Metric metric) {
        return Spread.of(repeats, repeat -> repeat.test().targets().get(target).get(metric));
    }

    /** The same for a baseline. */
    public Spread target(int target, String baseline, Metric metric) {
        return Spread.of(
                repeats,
                repeat -> Objects.requireNonNull(repeat.baselines().get(baseline))
                        .baseline()
                        .targets()
                        .get(target)
                        .get(metric));
    }

    /** The same results, with another trial's model as the one to save. */
    public Results saving(Trial other) {
        return new Results(
                new Trial(
                        first.problem(),
                        other.model(),
                        other.predictions(),
                        first.outcome(),
                        first.tested(),
                        first.baselines()),
                repeats,
                baselineModels,
                notes,
                shuffled,
                splitting,
                independence);
    }

    public Task task() {
        return first.problem().labels().task();
    }

    /** What was scored, in order. */
    public Set<Subject> subjects() {
        return first.outcome().scores().keySet();
    }

    public Spread spread(Subject subject, Metric metric) {
        return Spread.of(
                repeats,
                repeat -> Objects.requireNonNull(repeat.scores().get(subject)).get(metric));
    }

    /** The names of the baselines, in order. */
    public Set<String> baselines() {
        return first.outcome().baselines().keySet();
    }

    public Spread baseline(String name, Metric metric) {
        return Spread.of(
                repeats,
                repeat -> Objects.requireNonNull(repeat.baselines().get(name))
                        .baseline()
                        .get(metric));
    }

    /** How many readings a row gives. */
    public int channels() {
        return first.model().optics().channels();
    }

    /** The optics against the baseline with the best mean test score, if there is any baseline. */
    public Optional<Verdict> verdict() {
        return verdict(baseline -> true);
    }

    /** The same among the baselines of one comparison. */
    public Optional<Verdict> verdict(Comparison comparison) {
        return verdict(comparison::includes);
    }

    private Optional<Verdict> verdict(Predicate<Baseline> among) {
        Problem problem = first.problem();
        boolean sameTestRows = problem.test().isPresent() || (splitting.ordered() && splitting.folds() == 1);
        double testShare = sameTestRows
                ? 1
                : (double) problem.split().test().length / problem.labels().labelled().length;
        return baselineModels.stream()
                .filter(among)
                .map(Baseline::name)
                .map(name -> Verdict.of(
                        name,
                        repeats.stream()
                                .map(repeat -> Objects.requireNonNull(
                                        repeat.baselines().get(name)))
                                .toList(),
                        testShare))
                .min(Comparator.comparingDouble(Verdict::lead));
    }

    /** The test rows of all repeats together, counted by {@code [label][predicted]}. */
    public long[][] confusion() {
        int classes = first.outcome().confusion().length;
        long[][] sums = new long[classes][classes];
        for (Outcome repeat : repeats) {
            for (int label = 0; label < classes; label++) {
                for (int predicted = 0; predicted < classes; predicted++) {
                    sums[label][predicted] += repeat.confusion()[label][predicted];
                }
            }
        }
        return sums;
    }
}
