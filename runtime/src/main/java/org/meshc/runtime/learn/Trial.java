package org.meshc.runtime.learn;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.meshc.runtime.data.Labels;
import org.meshc.runtime.data.Split;
import org.meshc.runtime.learn.readings.Readings;
import org.meshc.runtime.learn.readout.Predictions;
import org.meshc.runtime.task.Parallel;
import org.meshc.runtime.task.Progress;

/**
 * One repeat, trained and scored.
 *
 * @param predictions for each row of the problem a class's index or its numbers; NaN for rows in no part of the split
 * @param tested the answers for the test rows that the outcome scores
 * @param baselines the same for each baseline, by its name
 */
public record Trial(
        Problem problem,
        Model model,
        double[] predictions,
        Outcome outcome,
        Predictions tested,
        Map<String, Predictions> baselines) {
    /** Scores a fit on every part of the split, and beside each baseline's predictions for the test rows. */
    static Trial of(
            Problem problem,
            Learner.Fit fit,
            Map<String, Predictions> baselines,
            List<Optimizer.Generation> curve,
            Progress progress) {
        Labels labels = problem.labels();
        Split split = problem.split();
        double[] predictions = new double[labels.values().length];
        Arrays.fill(predictions, Double.NaN);
        Map<Subject, int[]> parts = new LinkedHashMap<>();
        parts.put(Subject.TRAIN, split.training());
        parts.put(Subject.VALIDATION, split.validation());
        parts.put(Subject.TEST, split.test());
        parts.values().removeIf(rows -> rows.length == 0);

        Map<Subject, Scores> scores = new EnumMap<>(Subject.class);
        Map<Subject, Predictions> answers = new EnumMap<>(Subject.class);
        parts.forEach((subject, rows) -> {
            Predictions given = problem.restored(rows, fit.model().answer(fit.readings(), rows, progress));
            answers.put(subject, given);
            scores.put(subject, Scores.of(labels, rows, given));
            for (int i = 0; i < rows.length; i++) {
                System.arraycopy(
                        given.values(), i * labels.width(), predictions, rows[i] * labels.width(), labels.width());
            }
        });
        if (!fit.members().isEmpty()) {
            scores.put(Subject.MEMBERS, members(fit, problem, split.test()));
            scores.put(Subject.MEMBERS_TRAIN, members(fit, problem, split.training()));
        }
        int[][] confusion = confusion(labels, split.test(), predictions);
        double lambda = fit.model().head().last().lambda();
        Predictions tested = Objects.requireNonNull(answers.get(Subject.TEST));
        Map<String, Verdict.Pair> pairs = new LinkedHashMap<>();
        List<Predictions> theirs = List.copyOf(baselines.values());
        Iterator<Verdict.Pair> compared = Parallel.map(
                        theirs.size(), index -> Verdict.Pair.of(problem, tested, theirs.get(index)))
                .iterator();
        baselines.keySet().forEach(name -> pairs.put(name, compared.next()));
        return new Trial(
                problem,
                fit.model(),
                predictions,
                new Outcome(scores, pairs, confusion, lambda, curve),
                tested,
                baselines);
    }

    /** Scores a model that was fitted elsewhere. */
    public static Trial of(Problem problem, Model model, Workspace workspace) {
        Readings readings = model.optics().read(problem.inputs(), problem.noise(), workspace);
        return of(problem, new Learner.Fit(model, readings, List.of()), Map.of(), List.of(), workspace.progress());
    }

    private static Scores members(Learner.Fit fit, Problem problem, int[] rows) {
        Labels labels = problem.labels();
        int count = fit.members().size();
        return Scores.mean(IntStream.range(0, count)
                .mapToObj(member -> Scores.of(
                        labels,
                        rows,
                        problem.restored(
                                rows,
                                fit.members()
                                        .get(member)
                                        .answer(
                                                OutputLayer.run(fit.readings(), member, count),
                                                rows,
                                                labels.classes().size(),
                                                Progress.SILENT))))
                .toList());
    }

    private static int[][] confusion(Labels labels, int[] rows, double[] predictions) {
        int classes = labels.classes().size();
        int[][] counts = new int[classes][classes];
        for (int i = 0; i < rows.length && classes > 0; i++) {
            counts[(int) labels.values()[rows[i]]][(int) predictions[rows[i]]]++;
        }
        return counts;
    }
}
