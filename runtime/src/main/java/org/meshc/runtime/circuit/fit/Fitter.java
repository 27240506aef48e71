package org.meshc.runtime.circuit.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import org.meshc.runtime.circuit.analysis.Analysis;
import org.meshc.runtime.circuit.analysis.Requirement;
import org.meshc.runtime.circuit.analysis.UnresolvedBandException;
import org.meshc.runtime.circuit.fit.FitResult.StartResult;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.optimize.Lbfgs;
import org.meshc.runtime.task.Parallel;
import org.meshc.runtime.task.Progress;

/**
 * A multi-start augmented Lagrangian method. Each round takes the extremes more sharply and raises the penalty, and the worse
 * half of the starts is dropped after the early ones (successive halving). The result depends on the problem and the seed alone.
 */
public final class Fitter {
    /**
     * One run of L-BFGS.
     *
     * @param halvings how often the starts have been halved before it
     * @param exact whether it begins from the figures of the whole bands, and not of the samples
     */
    private record Round(double sharpness, double penalty, int steps, int halvings, boolean exact) {
        int kept(int starts) {
            return Math.min(starts, Math.max(MIN_FINISHED, starts >> halvings));
        }
    }

    private static final List<Round> ROUNDS = List.of(
            new Round(0.3, 0.3, 200, 0, false),
            new Round(2, 1, 300, 0, false),
            new Round(10, 5, 400, 1, false),
            new Round(30, 20, 400, 1, false),
            new Round(100, 50, 200, 2, true),
            new Round(200, 100, 100, 2, true));
    private static final int MAX_POLISHES = 8;
    private static final double SETTLED = 0.02;
    private static final int MIN_FINISHED = 2;
    private static final double JITTER = 0.01;
    private static final double TOLERANCE = 1e-7;

    private final Tunable tunable;
    private final Analysis analysis;
    private final Specification specification;
    /** The better start comes first: the one that misses less, and then the one with the better goal. */
    private final Comparator<StartResult> ranking;

    /** Takes the analysis of the circuit as it stands, which must have every figure of the specification. */
    public Fitter(Tunable tunable, Analysis analysis, Specification specification) {
        this.tunable = tunable;
        this.analysis = analysis;
        this.specification = specification;
        this.ranking = Comparator.comparingDouble(StartResult::shortfall)
                .thenComparingDouble(start -> specification.direction() * start.goal());
    }

    /** Small problems have more local minima for their size, and cost less. */
    public static int defaultStarts(int freeValues) {
        return Math.max(8, Math.min(64, 1024 / Math.max(1, freeValues)));
    }

    /** The search from one start. */
    private final class LocalSearch {
        /** Null once the start has been dropped, which frees its solver. */
        private @Nullable Lagrangian cost = new Lagrangian(tunable, analysis, specification);

        private final SplittableRandom random;
        private double[] point;
        private double merit;
        private long evaluations;
        private @Nullable StartResult result;

        LocalSearch(int index, Seed seed) {
            this.point = index == 0 ? tunable.standing() : tunable.drawn(seed);
            this.random = seed.split("shake").stream();
        }

        /** A symmetric circuit under a symmetric specification would otherwise stay on its saddle points. */
        private double[] jittered() {
            DoubleStream moved = Arrays.stream(point).map(value -> value + random.nextDouble(-JITTER, JITTER));
            return tunable.bounds().clamp(moved.toArray());
        }

        void advance(Round round) {
            Lagrangian lagrangian = Objects.requireNonNull(cost);
            lagrangian.tighten(round.sharpness(), round.penalty());
            if (round.exact()) {
                try {
                    lagrangian.alignWith(analysis.with(tunable.at(point)), point);
                } catch (UnresolvedBandException unresolved) {
                    lagrangian.alignWithSamples(point);
                }
            } else {
                lagrangian.alignWithSamples(point);
            }
            Lbfgs method = new Lbfgs(round.steps(), 1e-3 / round.penalty(), TOLERANCE);
            point = method.minimise(lagrangian, round.exact() ? point : jittered(), tunable.bounds())
                    .parameters();
            merit = lagrangian.updateMultipliers(point);
            evaluations = lagrangian.evaluations();
        }

        /** Repeats the last round until the exact figures meet their bounds and the goal has settled, and keeps the best. */
        void finish() {
            StartResult best = judge(point, true);
            double[] bestPoint = point;
            for (int polish = 0; polish < MAX_POLISHES && best.shortfall() < 1; polish++) {
                double before = merit;
                Objects.requireNonNull(cost).widenMargin(polish < 2 ? 0 : best.shortfall());
                advance(ROUNDS.get(ROUNDS.size() - 1));
                StartResult now = judge(point, true);
                if (ranking.compare(now, best) < 0) {
                    best = now;
                    bestPoint = point;
                }
                if (best.shortfall() == 0 && Math.abs(merit - before) < SETTLED) {
                    break;
                }
            }
            result = best;
            point = bestPoint;
        }

        StartResult result() {
            return result != null ? result : judge(point, false);
        }
    }

    /** Values whose bands cannot be judged rank behind all others. */
    private StartResult judge(double[] point, boolean finished) {
        try {
            Analysis judged = analysis.with(tunable.at(point));
            double shortfall = 0;
            for (Requirement requirement : specification.requirements()) {
                if (!requirement.isMetBy(judged)) {
                    double missed = requirement instanceof Requirement.Bound bound
                            ? bound.shortfall(bound.figure().of(judged).orElseThrow())
                            : 1;
                    shortfall = Math.max(shortfall, Math.max(1e-9, missed));
                }
            }
            Optional<Double> goal =
                    specification.goal().map(each -> each.figure().of(judged).orElseThrow());
            return new StartResult(goal.orElse(Double.NaN), shortfall, finished);
        } catch (UnresolvedBandException unresolved) {
            return new StartResult(Double.NaN, Double.POSITIVE_INFINITY, false);
        }
    }

    /** The first start is the circuit as it stands, and the others are drawn. */
    public FitResult search(int starts, Seed seed, Progress progress) {
        StartResult standing = judge(tunable.standing(), true);
        Predicate<Specification.Goal> isReached =
                goal -> goal.maximise() && standing.goal() > goal.figure().maximum() - 1e-12;
        if (standing.shortfall() == 0 && specification.goal().stream().allMatch(isReached)) {
            return new FitResult(specification, tunable, List.of(standing), 0);
        }
        List<LocalSearch> all = Parallel.map(starts, index -> new LocalSearch(index, seed.split(index)));
        List<LocalSearch> running = new ArrayList<>(all);
        long steps = ROUNDS.stream()
                .mapToLong(round -> (long) round.kept(starts) * round.steps())
                .sum();
        try (Progress.Task bar = progress.start("fitting", steps)) {
            for (Round round : ROUNDS) {
                running.sort(Comparator.comparingDouble(search -> search.merit));
                while (running.size() > round.kept(starts)) {
                    running.remove(running.size() - 1).cost = null;
                }
                Parallel.forEach(running.size(), index -> {
                    running.get(index).advance(round);
                    bar.advance(round.steps());
                });
            }
        }
        Parallel.forEach(running.size(), index -> running.get(index).finish());
        List<StartResult> results = Parallel.map(starts, index -> all.get(index).result());
        StartResult best = Collections.min(results, ranking);
        // Every start is jittered, so the circuit as it stood may be better than any.
        double[] point =
                ranking.compare(standing, best) <= 0 ? tunable.standing() : all.get(results.indexOf(best)).point;
        long evaluations = all.stream().mapToLong(search -> search.evaluations).sum();
        return new FitResult(specification, tunable.movedTo(point), results, evaluations);
    }
}
