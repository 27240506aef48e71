package org.meshc.runtime.learn.mesh;

import java.util.List;
import java.util.function.Predicate;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.learn.Learner;
import org.meshc.runtime.learn.Optics;
import org.meshc.runtime.learn.Problem;
import org.meshc.runtime.learn.mesh.Fitness.Candidate;
import org.meshc.runtime.optimize.Lbfgs;
import org.meshc.runtime.task.Parallel;
import org.meshc.runtime.task.Progress;

/**
 * L-BFGS on the generalised cross-validation error of a mesh, from several starts side by side, with gradients by the
 * adjoint method. Each start keeps the best point of its way, as evolution would judge it.
 */
public record GradientDescent(int starts, int maxSteps, Predicate<Circuit> allowed) implements MeshSearch {
    /** Of the logarithm of the cost. */
    private static final double TOLERANCE = 1e-8;

    public GradientDescent(int starts, int maxSteps) {
        this(starts, maxSteps, circuit -> true);
    }

    @Override
    public GradientDescent subjectTo(Predicate<Circuit> requirements) {
        return new GradientDescent(starts, maxSteps, requirements);
    }

    @Override
    public Evolution.Cost cost() {
        return Evolution.Cost.GCV;
    }

    @Override
    public long steps() {
        return maxSteps;
    }

    @Override
    public Search improve(Optics start, Problem problem, Learner learner, Progress.Task progress) {
        MeshOptics mesh = (MeshOptics) start;
        return new MultiStartSearch(this, starts, (fitness, first) -> begin(mesh, fitness, first))
                .run(mesh, problem, learner, progress);
    }

    private record Start(Coordinates coordinates, Lbfgs.Run run) {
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
        List<Start> all = Parallel.map(starts, index -> {
            SolvedFrames solved = first.get(index).solved();
            Coordinates coordinates =
                    new Coordinates(mesh, cost, solved.responses().get(0));
            return new Start(
                    coordinates,
                    new Lbfgs(maxSteps, 1, TOLERANCE)
                            .begin(coordinates, coordinates.of(solved.frames()), coordinates.bounds()));
        });
        return (best, seed) -> Parallel.map(starts, index -> all.get(index).stepped(best.get(index), fitness));
    }
}
