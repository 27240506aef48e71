package org.meshc.runtime.learn.mesh;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.jspecify.annotations.Nullable;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.data.Labels;
import org.meshc.runtime.data.Split;
import org.meshc.runtime.data.Task;
import org.meshc.runtime.learn.Ensemble;
import org.meshc.runtime.learn.Learner;
import org.meshc.runtime.learn.Metric;
import org.meshc.runtime.learn.Problem;
import org.meshc.runtime.learn.Regression;
import org.meshc.runtime.learn.readings.Readings;
import org.meshc.runtime.learn.readout.Penalty;
import org.meshc.runtime.learn.readout.Readout;
import org.meshc.runtime.learn.readout.Targets;
import org.meshc.runtime.learn.ridge.GcvGradient;
import org.meshc.runtime.learn.ridge.NormalEquations;
import org.meshc.runtime.learn.ridge.Ridge;
import org.meshc.runtime.mesh.Detection;
import org.meshc.runtime.mesh.Frame;
import org.meshc.runtime.task.Parallel;
import org.meshc.runtime.task.Progress;

/**
 * Gives a search's candidates their cost. It holds the training rows and then the validation rows, with the noise that
 * they will have in the final fit, and never the test rows. Safe to use from any thread.
 */
final class Fitness {
    /** Replaces a cross-validated λ, since searching for that for each candidate would cost more than all else. */
    private static final double SEARCH_LAMBDA = 1e-6;

    /** Validation errors that differ by less than this are a tie. */
    private static final double TIE = 0.001;

    private static final int FEW_CHANNELS = 20;

    /** @param weightNorm ‖β‖, where the cost takes account of it */
    record Candidate(SolvedFrames solved, double cost, double weightNorm) {}

    /** The task's main metric on the training rows and on the validation rows. */
    record Metrics(double training, double validation) {}

    /** @param answers for the training rows and then the validation rows */
    private record Answers(double[] answers, double weightNorm) {}

    private final MeshOptics mesh;
    private final double lambda;
    private final Learner learner;
    private final MeshSearch.Cost cost;
    private final Predicate<Circuit> allowed;

    /** Added to the cost of a circuit that is not allowed, which then loses to the first candidate. */
    private final double penaltyCost;

    private final Labels labels;
    private final Metric metric;
    private final Split split;
    private final int[] rows;
    private final int[] fitted;
    private final Targets targets;
    private final double[][] inputs;
    private final Detection detection;
    private final List<Detection.Draws> noise;
    private final @Nullable QuadraticRows summary;

    Fitness(MeshOptics mesh, Problem problem, Learner learner, MeshSearch.Cost cost, Predicate<Circuit> allowed) {
        this.allowed = allowed;
        this.mesh = mesh;
        this.lambda = learner.penalty() instanceof Penalty.Fixed fixed ? fixed.lambda() : SEARCH_LAMBDA;
        this.learner = new Learner(Regression.ridge(new Penalty.Fixed(lambda)), learner.ensemble());
        this.cost = cost;
        labels = problem.learnt();
        metric = problem.metric();
        split = problem.split();
        rows = IntStream.concat(Arrays.stream(split.training()), Arrays.stream(split.validation()))
                .toArray();
        int[] fittedRows = cost == MeshSearch.Cost.GCV ? rows : split.training();
        fitted = IntStream.range(0, fittedRows.length).toArray();
        targets = problem.targets(fittedRows);
        inputs = SolvedFrames.columns(problem.inputs(), rows);
        detection = mesh.detection(problem.noise());
        noise = IntStream.range(0, mesh.channels())
                .mapToObj(channel -> detection.draws(channel, rows))
                .toList();
        boolean summable = cost == MeshSearch.Cost.GCV
                && mesh.isQuadratic()
                && QuadraticRows.isCheaper(mesh.circuit().layout().encoders().size(), noise.size(), rows.length);
        summary = summable
                ? new QuadraticRows(
                        mesh.frames().get(0).forward(inputs).output().real(),
                        detected(new double[noise.size()][rows.length]),
                        targets)
                : null;
        penaltyCost = assess(mesh.solved()).cost() + (cost == MeshSearch.Cost.VALIDATION ? 1 : 0);
    }

    List<Candidate> assess(List<List<Frame>> candidates) {
        List<SolvedFrames> solved = mesh.solved(candidates);
        IntFunction<Candidate> evaluated = index -> {
            Candidate candidate = assess(solved.get(index));
            return candidates.get(index).stream().map(Frame::circuit).allMatch(allowed)
                    ? candidate
                    : new Candidate(candidate.solved, candidate.cost + penaltyCost, candidate.weightNorm);
        };
        // With the rows summed up, evaluating a small circuit takes less time than waking a thread.
        return summary != null && mesh.channels() <= FEW_CHANNELS
                ? IntStream.range(0, candidates.size()).mapToObj(evaluated).toList()
                : Parallel.map(candidates.size(), evaluated);
    }

    private Candidate assess(SolvedFrames solved) {
        if (cost == MeshSearch.Cost.VALIDATION) {
            Answers fit = fit(solved);
            return new Candidate(solved, validationError(fit.answers()), fit.weightNorm());
        }
        NormalEquations equations = summary == null
                ? NormalEquations.of(detected(solved.watts(inputs)), targets)
                : summary.equations(solved.responses().get(0));
        if (stacks()) {
            equations = equations.stacked(mesh.members(), lambda);
        }
        return new Candidate(solved, equations.generalisedError(lambda), 0);
    }

    private boolean stacks() {
        return mesh.members() > 1 && learner.ensemble() == Ensemble.STACK;
    }

    /** The generalised cross-validation error again, in a form that has a gradient. */
    SmoothCost smooth() {
        return new SmoothCost(
                inputs,
                targets,
                detection,
                noise,
                IntStream.range(0, noise.size())
                        .mapToObj(channel -> detection.roundingNoise(channel, rows.length))
                        .toList(),
                summary,
                equations -> stacks()
                        ? GcvGradient.ofStack(equations, mesh.members(), lambda)
                        : GcvGradient.of(equations, lambda));
    }

    boolean beats(Candidate one, Candidate other) {
        boolean tie = cost == MeshSearch.Cost.VALIDATION && Math.abs(one.cost - other.cost) < TIE;
        return tie ? one.weightNorm < other.weightNorm : one.cost < other.cost;
    }

    Candidate best(List<Candidate> candidates) {
        return candidates.stream()
                .reduce((leader, other) -> beats(other, leader) ? other : leader)
                .orElseThrow();
    }

    Metrics metrics(Candidate candidate) {
        double[] answers = fit(candidate.solved()).answers();

        return new Metrics(metric.measure(labels, split.training(), answers), onValidation(metric, answers));
    }

    /** One less the accuracy, or in regression one less R², which like it has no unit. */
    private double validationError(double[] answers) {
        double error = 1 - onValidation(labels.task() == Task.CLASSIFY ? metric : Metric.R2, answers);
        return Double.isNaN(error) ? onValidation(Metric.RMSE, answers) : error;
    }

    private double onValidation(Metric measure, double[] answers) {
        return measure.measure(
                labels,
                split.validation(),
                Arrays.copyOfRange(answers, split.training().length * labels.width(), answers.length));
    }

    private Answers fit(SolvedFrames solved) {
        Readings seen = seen(solved);
        Readout readout = Ridge.fit(seen, fitted, targets, learner.penalty(), Progress.SILENT);
        double[] answers = readout.decide(
                seen,
                IntStream.range(0, rows.length).toArray(),
                labels.classes().size(),
                Progress.SILENT);
        return new Answers(answers, readout.weightNorm(seen.matrix(fitted)));
    }

    /** What the last readout learns from. A discriminant sees a readout's outputs alone, so those serve for the channels. */
    private Readings seen(SolvedFrames solved) {
        if (summary != null && !stacks() && labels.task() == Task.CLASSIFY && lambda > 0) {
            return Readings.of(summary.outputs(solved.responses().get(0), lambda));
        }
        Readings readings =
                Readings.of(CommonOps_DDRM.transpose(new DMatrixRMaj(detected(solved.watts(inputs))), null));
        return learner.belowLastReadout(mesh.members(), readings, fitted, targets);
    }

    /** Overwrites the watts {@code [channel][row]} with what the detectors report. */
    private double[][] detected(double[][] watts) {
        for (int channel = 0; channel < watts.length; channel++) {
            double[] column = watts[channel];
            double peak = detection.quantises(channel)
                    ? Arrays.stream(column, 0, fitted.length).max().orElse(0)
                    : 0;
            detection.addNoise(channel, noise.get(channel), column);
            detection.quantise(channel, peak, column);
        }
        return watts;
    }
}
