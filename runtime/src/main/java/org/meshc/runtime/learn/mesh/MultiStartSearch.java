package org.meshc.runtime.learn.mesh;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.learn.Learner;
import org.meshc.runtime.learn.Optimizer;
import org.meshc.runtime.learn.Problem;
import org.meshc.runtime.learn.Spread;
import org.meshc.runtime.learn.mesh.Fitness.Candidate;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.mesh.Frame;
import org.meshc.runtime.task.Progress;

/**
 * Improves several candidates round by round, and follows the best. The first is the circuit that the repeat would have had
 * without a search, and the others are random.
 *
 * @param size how many candidates
 */
record MultiStartSearch(
        MeshOptics undrawn, Predicate<Circuit> allowed, MeshSearch.Cost cost, int size, long steps, Method method)
        implements Optimizer {
    /** How a search continues from its first candidates. */
    @FunctionalInterface
    interface Method {
        Round begin(MeshOptics mesh, Fitness fitness, List<Candidate> first);
    }

    /** Gives each candidate or a better one. */
    @FunctionalInterface
    interface Round {
        List<Candidate> next(List<Candidate> candidates, Seed seed);
    }

    @Override
    public boolean poolsValidation() {
        return cost == MeshSearch.Cost.GCV;
    }

    @Override
    public Search improve(Problem problem, Learner learner, Progress.Task progress) {
        MeshOptics mesh = undrawn.drawn(problem.repeat(), problem.inputs().width());
        Search free = run(mesh, problem, new Fitness(mesh, problem, learner, cost, circuit -> true), progress);
        // Checking the requirements for every candidate is slow, and seldom needed.
        return free.optics().frames().stream().map(Frame::circuit).allMatch(allowed)
                ? free
                : run(
                        mesh,
                        problem,
                        new Fitness(mesh, problem, learner, cost, allowed),
                        Progress.SILENT.start("searching again", steps));
    }

    private Search run(MeshOptics mesh, Problem problem, Fitness fitness, Progress.Task progress) {
        Seed seed = problem.repeat().split("evolution");
        List<Candidate> candidates = fitness.assess(IntStream.range(0, size)
                .mapToObj(index -> index == 0
                        ? mesh.frames()
                        : MeshOptics.drawn(mesh.frames(), seed.split(0).split(index)))
                .toList());
        Round round = method.begin(mesh, fitness, candidates);
        Candidate best = fitness.best(candidates);
        Fitness.Metrics metrics = fitness.metrics(best);
        List<Generation> curve = new ArrayList<>(List.of(describe(best, metrics, candidates)));
        for (int number = 1; number <= steps; number++) {
            candidates = round.next(candidates, seed.split(number));
            if (!fitness.best(candidates).equals(best)) {
                best = fitness.best(candidates);
                metrics = fitness.metrics(best);
            }
            curve.add(describe(best, metrics, candidates));
            progress.advance(1);
        }
        return new Search(mesh.retuned(best.solved().frames()), curve);
    }

    private static Generation describe(Candidate best, Fitness.Metrics metrics, List<Candidate> candidates) {
        return new Generation(
                best.cost(), Spread.of(candidates, Candidate::cost).mean(), metrics.training(), metrics.validation());
    }
}
