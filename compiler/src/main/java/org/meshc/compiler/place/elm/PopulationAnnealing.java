package org.meshc.compiler.place.elm;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.meshc.compiler.place.floorplan.Floorplan;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.task.Parallel;

/**
 * Anneals a shrinking population of candidates in rounds, each cooler than the last. After a round the better
 * candidates take the places of the worse. Every chain has its own seed and its own count of steps, so the result is
 * the same on any machine and with any number of threads.
 */
final class PopulationAnnealing {
    /** The chains in each round. Many short ones come first, since where the light enters decides much. */
    private static final int[] POPULATION = {32, 16, 12, 8, 6, 4, 2};

    /** Temperatures, in the score's natural logarithms. */
    private static final double HOT = 1.3;

    private static final double COLD = 0.08;

    /** The unit of size, in pairs of an arm and an output. Each pair needs a path, so the work grows with their number. */
    private static final double PAIRS_PER_SIZE = 50;

    /** With fewer cells than this for each pair, the chip bounds what there is to search, and not the pipeline. */
    private static final double CELLS_PER_PAIR = 1.44;

    /** Three times as many steps gain nothing on hexagonal, square and triangular lattices; see docs/results.md. */
    static final long STEPS_PER_SIZE = 200_000_000;

    /** Past that unit the steps grow as this power of the size, since a move mends less of a larger placement. */
    private static final double GROWTH = 1.3;

    private static final double MIN_SIZE = 0.05;
    private static final double MAX_SIZE = 12;

    private static final Comparator<ScoredCandidate> BEST_FIRST = Comparator.comparing(ScoredCandidate::complete)
            .thenComparingDouble(ScoredCandidate::score)
            .reversed();

    private PopulationAnnealing() {}

    /** The steps that a pipeline of this size is worth. */
    static long budget(Floorplan floorplan, Pipeline pipeline) {
        double size = Math.min(
                        pipeline.arms() * pipeline.outputs(),
                        floorplan.lattice().cells() / CELLS_PER_PAIR)
                / PAIRS_PER_SIZE;
        double bounded = Math.min(MAX_SIZE, Math.max(size, MIN_SIZE));
        return (long) (STEPS_PER_SIZE
                * (1 + 2 * pipeline.layers().size())
                * Math.max(bounded, StrictMath.pow(bounded, GROWTH)));
    }

    /** The best candidate found, complete or not. The search ends once the best of each round so far are enough. */
    static Optional<ScoredCandidate> best(
            Floorplan floorplan, Pipeline pipeline, long budget, Seed seed, Predicate<List<ScoredCandidate>> enough) {
        List<Starts.Start> parents = Starts.of(floorplan, pipeline, POPULATION[0], seed.split("starts"));
        List<ScoredCandidate> leaders = new ArrayList<>();
        for (int round = 0; round < POPULATION.length && !parents.isEmpty(); round++) {
            double from = HOT * StrictMath.pow(COLD / HOT, (double) round / POPULATION.length);
            double to = HOT * StrictMath.pow(COLD / HOT, (round + 1.0) / POPULATION.length);
            long steps = budget / POPULATION.length / POPULATION[round];
            List<ScoredCandidate> judged = anneal(parents, POPULATION[round], seed.split(round), steps, from, to);
            leaders.add(judged.get(0));
            if (enough.test(leaders)) {
                break;
            }
            int kept = Math.max(1, POPULATION[Math.min(round + 1, POPULATION.length - 1)] * 3 / 4);
            parents = judged.stream()
                    .limit(kept)
                    .map(each -> new Starts.Start(each.graph(), each.candidate()))
                    .toList();
        }
        return leaders.stream().min(BEST_FIRST);
    }

    private static List<ScoredCandidate> anneal(
            List<Starts.Start> parents, int chains, Seed seed, long steps, double from, double to) {
        List<ScoredCandidate> judged = Parallel.map(chains, chain -> {
            Starts.Start parent = parents.get(chain % parents.size());
            Annealer annealer = new Annealer(parent.graph(), parent.candidate(), seed.split(chain));
            return ScoredCandidate.of(parent.graph(), annealer.cool(steps, from, to));
        });
        return judged.stream().sorted(BEST_FIRST).toList();
    }
}
