package org.meshc.runtime.learn.baseline;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.data.Labels;
import org.meshc.runtime.data.Split;
import org.meshc.runtime.learn.Baseline;
import org.meshc.runtime.learn.Problem;
import org.meshc.runtime.learn.Workspace;
import org.meshc.runtime.learn.logistic.LogisticRegression;
import org.meshc.runtime.learn.readings.Readings;
import org.meshc.runtime.learn.readout.Penalty;
import org.meshc.runtime.learn.readout.Predictions;
import org.meshc.runtime.learn.readout.Readout;
import org.meshc.runtime.learn.ridge.Ridge;
import org.meshc.runtime.task.Progress;

/**
 * A model that is linear in the features, or in them and their products. Numbers are fitted by ridge regression.
 * Classes are decided by its discriminant or by logistic regression, whichever misses fewer held-out training rows.
 */
public record Polynomial(boolean quadratic) implements Baseline {
    /** On the features as they were read, before any encoding. */
    public static final Polynomial LINEAR = new Polynomial(false);

    /** On the values that the encoders carry. It is all that one layer of amplitude encoders can compute. */
    public static final Polynomial QUADRATIC = new Polynomial(true);

    private static final int MAX_TERMS = 2500;
    private static final double MAX_GRAM_OPERATIONS = 2e10;
    private static final int FOLDS = 5;

    /** Folds are held out in turn until they have held this many rows. */
    private static final int ENOUGH_HELD_OUT = 1000;

    /** With this many times as many rows as were held out, fitting again on all of them gains nothing. */
    private static final int NO_REFIT = 20;

    /** Logistic regression tries the penalties 1, 1 / this and this. The last serves alone where a fit is slow. */
    private static final double PENALTY_STEP = 100;

    private static final double MAX_PENALTY = 1e8;

    /** Logistic regression learns from as many rows as this many operations a step allow. */
    private static final double MAX_STEP_OPERATIONS = 3e8;

    private static final int OPERATIONS_AN_EXPONENTIAL = 100;
    private static final int MAX_STORED_VALUES = 1 << 22;

    @Override
    public String name() {
        return quadratic ? "quadratic" : "linear";
    }

    @Override
    public boolean suits(Problem problem) {
        double terms = (double) terms(problem.inputs().width());
        double rows = problem.split().training().length;
        return !quadratic || (terms <= MAX_TERMS && rows * terms * Math.min(rows, terms) <= MAX_GRAM_OPERATIONS);
    }

    @Override
    public Predictions predict(Problem problem, int[] training, Workspace workspace) {
        Features features =
                !quadratic ? problem.through(problem.preparation().first()::apply) : products(problem.inputs());
        Readings terms = (long) features.rows() * features.width() > MAX_STORED_VALUES
                ? Readings.of(features)
                : Readings.of(Readings.of(features)
                        .matrix(IntStream.range(0, features.rows()).toArray()));
        Labels labels = problem.labels();
        // Rows are read several times faster in the order in which they are stored.
        Function<int[], Readout> ridge = any -> {
            int[] rows = Split.sorted(any, 0, any.length);
            return Ridge.fit(terms, rows, problem.targets(rows), Penalty.CROSS_VALIDATED, workspace.progress());
        };
        // More products than rows separate any classes, and logistic regression then costs much and gains nothing.
        Readout readout =
                labels.classes().size() < 2 || training.length < Math.max(FOLDS, quadratic ? terms.channels() : 0)
                        ? ridge.apply(training)
                        : best(ridge, terms, problem, shuffled(problem, training));
        return problem.answerTestRows(readout, terms, workspace.progress());
    }

    static int[] shuffled(Problem problem, int[] rows) {
        return Arrays.stream(problem.repeat().split("baseline").permutation(rows.length, rows.length))
                .map(position -> rows[position])
                .toArray();
    }

    /** A way to fit, with the weighted rows that it missed when they were held out. */
    private record Candidate(Supplier<Readout> readout, double errors) {}

    /** The discriminant wins a tie. Where the least or the largest penalty is best, the search continues past it. */
    private static Readout best(Function<int[], Readout> ridge, Readings terms, Problem problem, int[] rows) {
        int classes = problem.labels().classes().size();
        int affordable =
                (int) Math.max(FOLDS, MAX_STEP_OPERATIONS / classes / (terms.channels() + OPERATIONS_AN_EXPONENTIAL));
        Deque<Double> penalties = new ArrayDeque<>(
                rows.length > affordable / 3 ? List.of(PENALTY_STEP) : List.of(1.0, 1 / PENALTY_STEP, PENALTY_STEP));
        Set<Double> listed = new HashSet<>(penalties);
        Candidate best = heldOut(ridge, terms, problem, rows, Double.POSITIVE_INFINITY);
        while (!penalties.isEmpty()) {
            double penalty = penalties.remove();
            Function<int[], Readout> logistic = all -> {
                int[] some = Split.sorted(all, 0, Math.min(all.length, affordable));
                return LogisticRegression.fit(terms, some, problem.targets(some), penalty);
            };
            Candidate candidate = heldOut(logistic, terms, problem, rows, best.errors);
            if (candidate.errors < best.errors) {
                best = candidate;
                double beyond = penalty < 1 ? penalty / PENALTY_STEP : penalty * PENALTY_STEP;
                if (Math.max(beyond, 1 / beyond) <= MAX_PENALTY && listed.add(beyond)) {
                    penalties.add(beyond);
                }
            }
        }
        return best.readout.get();
    }

    /** Stops as soon as the misses reach the limit. */
    private static Candidate heldOut(
            Function<int[], Readout> method, Readings terms, Problem problem, int[] rows, double limit) {
        Labels labels = problem.labels();
        double[] weights = problem.targets(rows).weights();
        int held = Math.min(ENOUGH_HELD_OUT, rows.length / FOLDS);
        double errors = 0;
        Supplier<Readout> whole = () -> method.apply(rows);
        for (int from = 0; from < Math.min(FOLDS * held, ENOUGH_HELD_OUT) && errors < limit; from += held) {
            int[] fold = Arrays.copyOfRange(rows, from, from + held);
            Readout fitted = method.apply(
                    IntStream.concat(Arrays.stream(rows, 0, from), Arrays.stream(rows, from + held, rows.length))
                            .toArray());
            double[] answers = fitted.decide(terms, fold, labels.classes().size(), Progress.SILENT);
            errors += IntStream.range(0, held)
                    .filter(i -> answers[i] != labels.values()[fold[i]])
                    .mapToDouble(i -> weights[(int) labels.values()[fold[i]]])
                    .sum();
            whole = rows.length >= NO_REFIT * held ? () -> fitted : whole;
        }
        return new Candidate(whole, errors);
    }

    /** The features, and then the product of each with itself and with each before it. */
    private static Features products(Features inputs) {
        int width = inputs.width();
        return Features.computed(inputs.rows(), (int) terms(width), (row, into) -> {
            inputs.fill(row, into);
            for (int i = 0, term = width; i < width; i++) {
                for (int j = 0; j <= i; j++) {
                    into[term++] = into[i] * into[j];
                }
            }
        });
    }

    private static long terms(int features) {
        return features * (features + 3L) / 2;
    }
}
