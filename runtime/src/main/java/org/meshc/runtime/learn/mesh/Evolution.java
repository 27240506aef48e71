package org.meshc.runtime.learn.mesh;

import java.util.List;
import java.util.function.Predicate;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.learn.Optimizer;
import org.meshc.runtime.optimize.DifferentialEvolution;

/**
 * Differential evolution (rand/1/bin) of a mesh.
 *
 * @param weight F, the factor on the difference of two candidates
 * @param crossover CR, the chance that a phase comes from the mutant
 */
public record Evolution(int population, int generations, double weight, double crossover, Cost cost)
        implements MeshSearch {
    @Override
    public Optimizer on(MeshOptics mesh, Predicate<Circuit> allowed) {
        return new MultiStartSearch(mesh, allowed, cost, population, generations, this::begin);
    }

    private MultiStartSearch.Round begin(MeshOptics mesh, Fitness fitness, List<Fitness.Candidate> first) {
        Coordinates coordinates = Coordinates.periodic(mesh.frames());
        return (candidates, seed) -> new DifferentialEvolution(weight, crossover)
                .next(
                        candidates,
                        candidate -> coordinates.of(candidate.solved().frames()),
                        trials -> fitness.assess(
                                trials.stream().map(coordinates::frames).toList()),
                        fitness::beats,
                        seed);
    }
}
