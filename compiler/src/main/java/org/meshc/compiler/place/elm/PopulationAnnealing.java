package org.meshc.compiler.place.elm;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.meshc.compiler.place.floorplan.Fabric;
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
    private static final long STEPS_PER_SIZE = 200_000_000;

    /** Past that unit the steps grow as this power of the size, since a move improves less of a larger placement. */
    private static final double GROWTH = 1.3;

    private static final double MIN_SIZE = 0.05;
    private static final double MAX_SIZE = 12;

    private static final Comparator<ScoredStates> BEST_FIRST = Comparator.comparing(ScoredStates::complete)
            .thenComparingDouble(ScoredStates::score)
            .reversed();

    private PopulationAnnealing() {}

    /** The steps that a pipeline of this size is worth. */
    static long budget(Fabric fabric, Pipeline pipeline) {
        double pairs = Math.min(pipeline.arms() * pipeline.outputs(), fabric.lattice.cells() / CELLS_PER_PAIR);
        double size = Math.min(MAX_SIZE, Math.max(pairs / PAIRS_PER_SIZE, MIN_SIZE));
        return (long) (unitBudget(pipeline) * Math.max(size, StrictMath.pow(size, GROWTH)));
    }

    /** The same at the unit of size. */
    static long unitBudget(Pipeline pipeline) {
        return STEPS_PER_SIZE * (1 + 2L * pipeline.layers().size());
    }

    /** The best candidate found, complete or not. The search ends once the best of each round so far are enough. */
    static Optional<ScoredStates> best(
            Fabric fabric, Pipeline pipeline, long budget, Seed seed, Predicate<List<ScoredStates>> enough) {
        List<CellStates> parents = InitialStates.of(fabric, pipeline, POPULATION[0], seed.split("starts"));
        List<ScoredStates> leaders = new ArrayList<>();
        for (int round = 0; round < POPULATION.length && !parents.isEmpty(); round++) {
            List<ScoredStates> scored = anneal(parents, round, budget, seed.split(round));
            leaders.add(scored.get(0));
            if (enough.test(leaders)) {
                break;
            }
            int kept = Math.max(1, POPULATION[Math.min(round + 1, POPULATION.length - 1)] * 3 / 4);
            parents = scored.stream().limit(kept).map(ScoredStates::candidate).toList();
        }
        return leaders.stream().min(BEST_FIRST);
    }

    private static List<ScoredStates> anneal(List<CellStates> parents, int round, long budget, Seed seed) {
        double from = HOT * StrictMath.pow(COLD / HOT, (double) round / POPULATION.length);
        double to = HOT * StrictMath.pow(COLD / HOT, (round + 1.0) / POPULATION.length);
        List<ScoredStates> scored = Parallel.map(POPULATION[round], chain -> {
            Annealer annealer = new Annealer(parents.get(chain % parents.size()), seed.split(chain));
            return ScoredStates.of(annealer.cool(budget / POPULATION.length / POPULATION[round], from, to));
        });
        return scored.stream().sorted(BEST_FIRST).toList();
    }
}
