package org.meshc.runtime.circuit.fit;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.meshc.runtime.circuit.analysis.Analysis;
import org.meshc.runtime.circuit.analysis.Requirement;
import org.meshc.runtime.circuit.analysis.UnresolvedBandException;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.optimize.Lbfgs;
import org.meshc.runtime.optimize.Objective;
import org.meshc.runtime.task.Parallel;
import org.meshc.runtime.task.Progress;

/**
 * Fits from many starts side by side, in stages that take the extremes ever more sharply and punish a missed bound ever
 * harder. The worse half of the starts is given up after each early stage (successive halving). The result depends on the
 * problem and the seed alone.
 */
public final class Fitter {
    /**
     * One run of L-BFGS.
     *
     * @param halving how often the starts have been halved before it
     * @param exact whether it begins from the figures of the whole bands, and not of the samples
     */
    private record Stage(double sharpness, double penalty, int steps, int halving, boolean exact) {}

    private static final List<Stage> STAGES = List.of(
            new Stage(0.3, 0.3, 200, 0, false),
            new Stage(2, 1, 300, 0, false),
            new Stage(10, 5, 400, 1, false),
            new Stage(30, 20, 400, 1, false),
            new Stage(100, 50, 200, 2, true),
            new Stage(200, 100, 100, 2, true));

    private static final int MAX_POLISHES = 8;
    private static final double SETTLED = 0.02;
    private static final int MIN_FINISHED = 2;

    /** Radians. */
    private static final double SHAKE = 0.01;

    private static final double TOLERANCE = 1e-7;

    private final Tunable tunable;
    private final Analysis analysis;
    private final Specification specification;

    /** Takes the analysis of the circuit as it stands, which must have every figure of the specification. */
    public Fitter(Tunable tunable, Analysis analysis, Specification specification) {
        this.tunable = tunable;
        this.analysis = analysis;
        this.specification = specification;
    }

    /** Small problems have more false minima for their size, and cost less. */
    public static int usualStarts(int freeValues) {
        return Math.max(8, Math.min(64, 1024 / Math.max(1, freeValues)));
    }

    /** One start on its way. */
    private final class Run {
        private @Nullable Lagrangian cost = new Lagrangian(tunable, analysis, specification);
        private double[] angles;
        private double merit;
        private long evaluations;
        private FitResult.@Nullable Start verdict;

        private final SplittableRandom random;

        Run(double[] angles, Seed seed) {
            this.angles = angles;
            this.random = seed.split("shake").stream();
        }

        /** A symmetric circuit under a symmetric specification would otherwise stay on its saddles. */
        private double[] shaken() {
            return tunable.bounds()
                    .clamp(Arrays.stream(angles)
                            .map(angle -> angle + random.nextDouble(-SHAKE, SHAKE))
                            .toArray());
        }

        void advance(Stage stage) {
            Lagrangian lagrangian = Objects.requireNonNull(cost);
            lagrangian.tighten(stage.sharpness(), stage.penalty());
            if (stage.exact()) {
                try {
                    lagrangian.alignWith(analysis.with(tunable.at(angles)), angles);
                } catch (UnresolvedBandException unresolved) {
                    lagrangian.alignWithSamples(angles);
                }
            } else {
                lagrangian.alignWithSamples(angles);
            }
            Objective.Evaluation reached = new Lbfgs(stage.steps(), 1e-3 / stage.penalty(), TOLERANCE)
                    .minimise(lagrangian, stage.exact() ? angles : shaken(), tunable.bounds());
            angles = reached.parameters();
            merit = lagrangian.updateMultipliers(angles);
            evaluations = lagrangian.evaluations();
        }

        /** Repeats the last stage until the true figures meet their bounds and the goal has settled, and keeps the best. */
        void finish() {
            FitResult.Start best = judge(angles, true);
            double[] bestAngles = angles;
            for (int polish = 0; polish < MAX_POLISHES && best.shortfall() < 1; polish++) {
                double before = merit;
                Objects.requireNonNull(cost).aimFurtherInside(polish < 2 ? 0 : best.shortfall());
                advance(STAGES.get(STAGES.size() - 1));
                FitResult.Start now = judge(angles, true);
                if (specification.ranking().compare(now, best) < 0) {
                    best = now;
                    bestAngles = angles;
                }
                if (best.shortfall() == 0 && Math.abs(merit - before) < SETTLED) {
                    break;
                }
            }
            verdict = best;
            angles = bestAngles;
        }

        void giveUp() {
            cost = null;
        }

        FitResult.Start verdict() {
            return verdict != null ? verdict : judge(angles, false);
        }
    }

    /** Values whose bands cannot be judged rank behind all others. */
    private FitResult.Start judge(double[] angles, boolean finished) {
        try {
            return judge(analysis.with(tunable.at(angles)), finished);
        } catch (UnresolvedBandException unresolved) {
            return new FitResult.Start(Double.NaN, Double.POSITIVE_INFINITY, false);
        }
    }

    private FitResult.Start judge(Analysis judged, boolean finished) {
        double shortfall = specification.requirements().stream()
                .filter(requirement -> !requirement.isMetBy(judged))
                .mapToDouble(requirement -> requirement instanceof Requirement.Bound bound
                        ? Math.max(
                                1e-9,
                                Specification.shortfall(
                                        bound, bound.figure().of(judged).orElseThrow()))
                        : 1)
                .max()
                .orElse(0);
        return new FitResult.Start(
                specification
                        .goal()
                        .map(goal -> goal.figure().of(judged).orElseThrow())
                        .orElse(Double.NaN),
                shortfall,
                finished);
    }

    /** The first start is the circuit as it stands, and the others are drawn. */
    public FitResult search(int starts, Seed seed, Progress progress) {
        FitResult.Start standing = judge(tunable.standing(), true);
        boolean perfect = specification
                .goal()
                .map(goal ->
                        goal.figure() == Requirement.Figure.FIDELITY && goal.maximise() && standing.goal() > 1 - 1e-12)
                .orElse(true);
        if (standing.shortfall() == 0 && perfect) {
            return new FitResult(specification, tunable, List.of(standing), 0);
        }
        List<Run> all = Parallel.map(
                starts,
                index ->
                        new Run(index == 0 ? tunable.standing() : tunable.drawn(seed.split(index)), seed.split(index)));
        ToIntFunction<Stage> kept = stage -> Math.min(starts, Math.max(MIN_FINISHED, starts >> stage.halving()));
        List<Run> running = all;
        try (Progress.Task bar = progress.start(
                "fitting",
                STAGES.stream()
                        .mapToLong(stage -> (long) kept.applyAsInt(stage) * stage.steps())
                        .sum())) {
            for (Stage stage : STAGES) {
                List<Run> ranked = running.stream()
                        .sorted(Comparator.comparingDouble(run -> run.merit))
                        .toList();
                ranked.stream().skip(kept.applyAsInt(stage)).forEach(Run::giveUp);
                running = ranked.subList(0, kept.applyAsInt(stage));
                Parallel.forEach(running.size(), index -> {
                    ranked.get(index).advance(stage);
                    bar.advance(stage.steps());
                });
            }
        }
        List<Run> finalists = running;
        Parallel.forEach(finalists.size(), index -> finalists.get(index).finish());

        List<FitResult.Start> verdicts =
                Parallel.map(starts, index -> all.get(index).verdict());
        int best = IntStream.range(0, starts)
                .boxed()
                .min(Comparator.comparing(verdicts::get, specification.ranking()))
                .orElseThrow();
        // Every start is shaken, so the circuit as it stood may be better than any.
        double[] angles = specification.ranking().compare(standing, verdicts.get(best)) <= 0
                ? tunable.standing()
                : all.get(best).angles;
        return new FitResult(
                specification,
                tunable.movedTo(angles),
                verdicts,
                all.stream().mapToLong(run -> run.evaluations).sum());
    }
}
