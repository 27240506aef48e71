package org.meshc.runtime.circuit.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import org.meshc.runtime.circuit.analysis.Analysis;
import org.meshc.runtime.circuit.analysis.UnresolvedBandException;
import org.meshc.runtime.circuit.fit.FitResult.StartResult;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.optimize.Lbfgs;
import org.meshc.runtime.task.Parallel;
import org.meshc.runtime.task.Progress;

/**
 * A multi-start augmented Lagrangian method. Each round takes the extremes more sharply and raises the penalty, and the
 * worse starts are dropped after the early ones (successive halving). The result depends on the problem and the seed
 * alone.
 */
public final class Fitter {
    /**
     * One run of L-BFGS.
     *
     * @param halvings how often the starts have been halved before it
     * @param exact whether it begins from the figures of the whole bands, and not of the samples
     * @param chips the share of the imperfect chips that it judges a yield on
     */
    private record Round(double sharpness, double penalty, int steps, int halvings, boolean exact, double chips) {
        int kept(int starts) {
            return Math.min(starts, Math.max(MIN_FINISHED, starts >> halvings));
        }
    }

    private static final List<Round> ROUNDS = List.of(
            new Round(0.3, 0.3, 200, 0, false, 0),
            new Round(2, 1, 300, 0, false, 0),
            new Round(10, 5, 400, 1, false, 0),
            new Round(30, 20, 400, 1, false, 0),
            new Round(100, 50, 200, 2, true, 0),
            new Round(200, 100, 100, 2, true, 0));

    /** A step costs a solve for each chip, so the first rounds use no chips, and few starts reach the last. */
    private static final List<Round> YIELD_ROUNDS = List.of(
            new Round(0.3, 0.3, 200, 0, false, 0),
            new Round(2, 1, 300, 0, false, 0),
            new Round(10, 5, 8, 1, false, 1.0 / 16),
            new Round(30, 20, 20, 3, false, 1.0 / 4),
            new Round(200, 100, 30, 5, true, 1));

    private static final int MAX_POLISHES = 8;
    /** The polishing ends once it changes the goal by less than this share. */
    private static final double SETTLED = 2e-3;

    private static final int MIN_FINISHED = 2;
    private static final int MIN_CHIPS = 24;
    private static final double TOLERANCE = 1e-7;

    /** A yield is uncertain by far more than this. */
    private static final double YIELD_TOLERANCE = 1e-4;

    /** Where the local minima outnumber the starts, each start is the best of several draws, up to this many. */
    private static final int MAX_DRAWS = 256;

    /**
     * What a search found.
     *
     * @param evaluations of the cost, over all starts; 0 if the circuit needed no search
     */
    public record Outcome(double[] point, List<StartResult> starts, long evaluations) {}

    private final List<FitState> states;
    private final List<UnaryOperator<Circuit>> chips;
    private final SearchSpace space;
    private final List<Round> rounds;

    /** The better start comes first: the one that misses less, and then the one with the better goal. */
    private final Comparator<StartResult> ranking;

    /** Takes what each imperfect chip makes of a circuit, if a specification names the yield, and otherwise none. */
    public Fitter(List<FitState> states, List<UnaryOperator<Circuit>> chips) {
        this.states = states;
        this.chips = chips;
        space = new SearchSpace(states);
        rounds = chips.isEmpty() ? ROUNDS : YIELD_ROUNDS;
        ranking = Comparator.comparingDouble(StartResult::shortfall)
                .thenComparingDouble(start -> direction() * start.goal());
    }

    private int direction() {
        return states.get(0).specification().direction();
    }

    /** Small problems have more local minima for their size, and cost less. */
    public static int defaultStarts(int freeValues) {
        return Math.max(8, Math.min(64, 1024 / Math.max(1, freeValues)));
    }

    /** The search from one start. */
    private final class LocalSearch {
        /** Null once the start has been dropped, which frees its solver. */
        private @Nullable Lagrangian cost = new Lagrangian(space.states);

        private final int index;
        private final SplittableRandom random;
        private double[] point;
        private double merit;
        private double chipYield;
        private long evaluations;
        private @Nullable StartResult result;

        LocalSearch(int index, int draws, Seed seed) {
            this.index = index;
            this.point = index == 0 ? space.joined(states.get(0).tunable().standing()) : space.drawn(seed);
            this.random = seed.split("shake").stream();
            Lagrangian lagrangian = Objects.requireNonNull(cost);
            double least = index > 0 && draws > 1 ? lagrangian.cost(point) : Double.NEGATIVE_INFINITY;
            for (int draw = 1; draw < draws && index > 0; draw++) {
                double[] other = space.drawn(seed.split("draws").split(draw));
                double value = lagrangian.cost(other);
                point = value < least ? other : point;
                least = Math.min(least, value);
            }
        }

        void advance(Round round, boolean mayChangeOrders) {
            Lagrangian lagrangian = Objects.requireNonNull(cost);
            lagrangian.tighten(round.sharpness(), round.penalty());
            if (round.chips > 0) {
                int count = Math.min(chips.size(), Math.max(MIN_CHIPS, (int) (round.chips * chips.size())));
                lagrangian.chips().use(chips.subList(0, count), point);
            }
            Lbfgs method = new Lbfgs(
                    round.steps(),
                    (round.chips > 0 ? 1e-1 : 1e-3) / round.penalty(),
                    round.chips > 0 ? YIELD_TOLERANCE : TOLERANCE);
            align(round);
            double[] moved = mayChangeOrders ? space.changeOrders(method, lagrangian, point, index % 4 / 3) : point;
            if (!Arrays.equals(moved, point)) {
                point = moved;
                align(round);
            }
            point = space.minimise(method, lagrangian, point, round.exact() ? null : random);
            merit = lagrangian.updateMultipliers(point);
            evaluations = lagrangian.evaluations();
            if (!chips.isEmpty()) {
                measureYield(round);
            }
        }

        private void align(Round round) {
            Lagrangian lagrangian = Objects.requireNonNull(cost);
            try {
                if (round.exact()) {
                    lagrangian.alignWith(
                            analyses(
                                    point,
                                    chips.isEmpty() ? 0 : lagrangian.chips().share(point)),
                            point);
                    return;
                }
            } catch (UnresolvedBandException unresolved) {
                // Falls back on the samples.
            }
            lagrangian.alignWithSamples(point);
        }

        private void measureYield(Round round) {
            chipYield = round.chips > 0 ? Objects.requireNonNull(cost).chips().share(point) : Double.NaN;
        }

        /** Repeats the last round until the exact figures meet their bounds and the goal has settled, and keeps the best. */
        void finish() {
            StartResult best = judge(point, chipYield, true);
            for (int polish = 0;
                    polish < MAX_POLISHES && best.shortfall() < 1 && (chips.isEmpty() || best.shortfall() > 0);
                    polish++) {
                StartResult before = best;
                Objects.requireNonNull(cost).widenMargin(polish < 2 ? 0 : best.shortfall());
                Round last = rounds.get(rounds.size() - 1);
                advance(
                        new Round(
                                last.sharpness * (2 << polish),
                                last.penalty,
                                2 * last.steps,
                                last.halvings,
                                true,
                                last.chips),
                        false);
                StartResult now = judge(point, chipYield, true);
                if (ranking.compare(now, best) < 0) {
                    best = now;
                }
                if (best.shortfall() == 0
                        && !(Math.abs(best.goal() - before.goal()) > SETTLED * Math.abs(best.goal()))) {
                    break;
                }
            }
            result = best;
        }

        StartResult result() {
            return result != null ? result : judge(point, chipYield, false);
        }
    }

    private List<Analysis> analyses(double[] point, double chipYield) {
        return states.stream()
                .map(state -> state.at(point).withYield(chipYield))
                .toList();
    }

    /** Values whose bands cannot be judged rank behind all others. */
    private StartResult judge(double[] point, double chipYield, boolean finished) {
        double[] values = states.get(0).tunable().clamp(point);
        try {
            List<Analysis> judged = analyses(point, chipYield);
            double shortfall = 0;
            DoubleStream.Builder goals = DoubleStream.builder();
            for (int index = 0; index < states.size(); index++) {
                Specification specification = states.get(index).specification();
                Analysis analysis = judged.get(index);
                shortfall = Math.max(shortfall, specification.shortfall(analysis));
                specification
                        .goal()
                        .ifPresent(goal -> goals.add(
                                direction() * goal.figure().of(analysis).orElseThrow()));
            }
            return new StartResult(direction() * goals.build().max().orElse(Double.NaN), shortfall, finished, values);
        } catch (UnresolvedBandException unresolved) {
            return new StartResult(Double.NaN, Double.POSITIVE_INFINITY, false, values);
        }
    }

    /** The first start is the circuit as it stands, and the others are drawn. */
    public Outcome search(int starts, Seed seed, Progress progress) {
        StartResult standing = judge(states.get(0).tunable().standing(), 0, true);
        Predicate<Specification.Goal> isReached =
                goal -> goal.maximise() && standing.goal() > goal.figure().maximum() - 1e-12;
        if (standing.shortfall() == 0
                && states.get(0).specification().goal().stream().allMatch(isReached)) {
            return new Outcome(standing.point(), List.of(standing), 0);
        }
        int draws = (int) Math.min(MAX_DRAWS, Math.ceil(16 * (space.basins - 1) / starts));
        List<LocalSearch> all = Parallel.map(starts, index -> new LocalSearch(index, draws, seed.split(index)));
        List<LocalSearch> running = new ArrayList<>(all);
        long steps = rounds.stream()
                .mapToLong(round -> (long) round.kept(starts) * round.steps())
                .sum();
        try (Progress.Task bar = progress.start("fitting", steps)) {
            for (Round round : rounds) {
                running.sort(Comparator.comparingDouble(search -> search.merit));
                while (running.size() > round.kept(starts)) {
                    running.remove(running.size() - 1).cost = null;
                }
                Parallel.forEach(running.size(), index -> {
                    running.get(index).advance(round, true);
                    bar.advance(round.steps());
                });
            }
        }
        Parallel.forEach(running.size(), index -> running.get(index).finish());
        List<StartResult> results = Parallel.map(starts, index -> all.get(index).result());
        // A yield from a few chips must not outrank one from all.
        StartResult best = results.stream()
                .filter(result -> chips.isEmpty() || result.finished())
                .min(ranking)
                .orElse(standing);
        long evaluations = all.stream().mapToLong(search -> search.evaluations).sum();
        // Every start is jittered, so the circuit as it stood may be better than any.
        return new Outcome((ranking.compare(standing, best) <= 0 ? standing : best).point(), results, evaluations);
    }
}
