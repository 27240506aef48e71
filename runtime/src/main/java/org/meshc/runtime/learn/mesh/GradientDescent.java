package org.meshc.runtime.learn.mesh;

import java.util.List;
import java.util.function.Predicate;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.learn.Optimizer;
import org.meshc.runtime.learn.mesh.Fitness.Candidate;
import org.meshc.runtime.mesh.FreeCells;
import org.meshc.runtime.optimize.Bounds;
import org.meshc.runtime.optimize.Lbfgs;
import org.meshc.runtime.task.Parallel;

/**
 * L-BFGS on the generalised cross-validation error of a mesh, from several starts side by side, with gradients by the adjoint
 * method. Each start keeps the best point of its path, by the same {@link Fitness} that evolution uses.
 */
public record GradientDescent(int starts, int maxSteps) implements MeshSearch {
    /** Of the logarithm of the cost. */
    private static final double TOLERANCE = 1e-8;

    @Override
    public Cost cost() {
        return Cost.GCV;
    }

    @Override
    public Optimizer on(MeshOptics mesh, Predicate<Circuit> allowed) {
        return new MultiStartSearch(mesh, allowed, cost(), starts, maxSteps, this::begin);
    }

    private record Descent(Coordinates coordinates, Lbfgs.Run run) {
        Candidate stepped(Candidate best, Fitness fitness) {
            if (run.isOver()) {
                return best;
            }
            run.step();
            Candidate reached = fitness.assess(
                            List.of(coordinates.frames(run.point().parameters())))
                    .get(0);
            return fitness.beats(reached, best) ? reached : best;
        }
    }

    private MultiStartSearch.Round begin(MeshOptics mesh, Fitness fitness, List<Candidate> first) {
        SmoothCost cost = fitness.smooth();
        List<Descent> all = Parallel.map(starts, index -> {
            SolvedFrames solved = first.get(index).solved();
            FreeCells cells = new FreeCells(mesh.circuit(), solved.responses().get(0));
            Coordinates coordinates = Coordinates.smooth(mesh.frames(), cells);
            Bounds bounds = coordinates.bounds(cells.bounds());
            return new Descent(
                    coordinates,
                    new Lbfgs(maxSteps, 1, TOLERANCE)
                            .begin(
                                    cost.objective(mesh, coordinates, cells),
                                    bounds.clamp(coordinates.of(solved.frames())),
                                    bounds));
        });
        return (best, seed) -> Parallel.map(starts, index -> all.get(index).stepped(best.get(index), fitness));
    }
}
