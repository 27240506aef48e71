package org.meshc.runtime.learn.baseline;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.UnaryOperator;
import org.ejml.data.DMatrixRMaj;
import org.meshc.runtime.data.Labels;
import org.meshc.runtime.data.Task;
import org.meshc.runtime.learn.Baseline;
import org.meshc.runtime.learn.Metric;
import org.meshc.runtime.learn.Problem;
import org.meshc.runtime.learn.Workspace;
import org.meshc.runtime.learn.readout.Predictions;
import org.meshc.runtime.learn.readout.Targets;
import org.meshc.runtime.learn.ridge.Discriminant;
import org.meshc.runtime.task.Parallel;

/** A linear model from LIBLINEAR. Its loss and its cost C are chosen on a fifth of the training rows. */
public record SparseLinear(boolean svm) implements Baseline {
    /** As {@link Polynomial#LINEAR}, for rows too wide to make dense. */
    public static final SparseLinear LINEAR = new SparseLinear(false);

    /** A support vector machine with the squared hinge loss. */
    public static final SparseLinear SVM = new SparseLinear(true);

    private static final double FIRST_COST = 0.1;
    private static final double COST_STEP = 5;
    private static final int MAX_STEPS = 8;

    /** The logistic loss is flatter than the others, and does as they do at this many times their cost. */
    private static final double LOGISTIC_COST = 8;

    private static final int HELD_OUT = 5;

    /** @param scores takes outputs to those that decide */
    private record Candidate(Liblinear.Loss loss, double cost, UnaryOperator<DMatrixRMaj> scores, double error) {}

    @Override
    public String name() {
        return svm ? "svm" : "linear";
    }

    @Override
    public Predictions predict(Problem problem, int[] training, Workspace workspace) {
        Labels labels = problem.learnt();
        Liblinear solver = new Liblinear(SparseInputs.of(problem, training), labels, problem.priors());
        int[] shuffled = Polynomial.shuffled(problem, training);
        List<Liblinear.Loss> losses = svm
                ? List.of(Liblinear.Loss.HINGE)
                : labels.task() == Task.REGRESS
                        ? List.of(Liblinear.Loss.SQUARED)
                        : List.of(Liblinear.Loss.SQUARED, Liblinear.Loss.LOGISTIC);
        Candidate best = Collections.min(
                Parallel.map(
                        losses.size(),
                        loss -> search(cost -> candidate(solver, losses.get(loss), cost, problem, shuffled))),
                Comparator.comparingDouble(Candidate::error));
        int[] test = problem.split().test();
        return problem.restored(
                test, decide(best.scores.apply(solver.outputs(best.loss, best.cost, training, test)), labels));
    }

    /** Raises the cost, or else lowers it, while the error falls. */
    private static Candidate search(DoubleFunction<Candidate> trial) {
        Candidate best = trial.apply(FIRST_COST);
        int at = 0;
        for (int way : new int[] {1, -1}) {
            for (int step = way; at == step - way && Math.abs(step) <= MAX_STEPS; step += way) {
                Candidate next = trial.apply(FIRST_COST * Math.pow(COST_STEP, step));
                if (next.error < best.error) {
                    best = next;
                    at = step;
                }
            }
        }
        return best;
    }

    private static Candidate candidate(
            Liblinear solver, Liblinear.Loss loss, double usualCost, Problem problem, int[] rows) {
        Labels labels = problem.learnt();
        double cost = loss == Liblinear.Loss.LOGISTIC ? LOGISTIC_COST * usualCost : usualCost;
        int[] held = Arrays.copyOf(rows, Math.max(1, rows.length / HELD_OUT));
        DMatrixRMaj outputs = solver.outputs(loss, cost, Arrays.copyOfRange(rows, held.length, rows.length), held);
        UnaryOperator<DMatrixRMaj> scores =
                loss == Liblinear.Loss.SQUARED && labels.classes().size() > 1
                        ? Discriminant.ofUnseen(outputs, Targets.of(labels, held), problem.targets(rows))::predict
                        : UnaryOperator.identity();
        Metric metric = problem.metric();
        return new Candidate(
                loss, cost, scores, -metric.merit(metric.measure(labels, held, decide(scores.apply(outputs), labels))));
    }

    private static Predictions decide(DMatrixRMaj outputs, Labels labels) {
        return Predictions.of(outputs, labels.classes().size());
    }
}
