package org.meshc.runtime.learn.mesh;

import java.util.function.Predicate;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.learn.Learner;
import org.meshc.runtime.learn.Optics;
import org.meshc.runtime.learn.Problem;
import org.meshc.runtime.optimize.DifferentialEvolution;
import org.meshc.runtime.task.Progress;

/**
 * Differential evolution (rand/1/bin) of a mesh.
 *
 * @param weight F, the factor on the difference of two candidates
 * @param crossover CR, the chance that a phase comes from the mutant
 *
 */
public record Evolution(
        int population, int generations, double weight, double crossover, Cost cost, Predicate<Circuit> allowed)
        implements MeshSearch {

    /** What is made small. */
    public enum Cost {
        /** The generalised cross-validation error over the training and validation rows together. */
        GCV,
        /** The error on the validation rows, with near ties going to the smaller weights. */
        VALIDATION
    }

    public Evolution(int population, int generations, double weight, double crossover, Cost cost) {
        this(population, generations, weight, crossover, cost, circuit -> true);
    }

    @Override
    public Evolution subjectTo(Predicate<Circuit> requirements) {
        return new Evolution(population, generations, weight, crossover, cost, requirements);
    }

    @Override
    public long steps() {
        return generations;
    }

    @Override
    public Search improve(Optics start, Problem problem, Learner learner, Progress.Task progress) {
        MeshOptics mesh = (MeshOptics) start;
        Genome genome = new Genome(mesh.frames());
        MultiStartSearch.Strategy strategy =
                (fitness, first) -> (candidates, seed) -> new DifferentialEvolution(weight, crossover)
                        .next(
                                candidates,
                                candidate -> genome.angles(candidate.solved().frames()),
                                trials -> fitness.assess(
                                        trials.stream().map(genome::frames).toList()),
                                fitness::beats,
                                seed);
        return new MultiStartSearch(this, population, strategy).run(mesh, problem, learner, progress);
    }
}
