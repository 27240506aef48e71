package org.meshc.runtime.learn.mesh;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.meshc.runtime.learn.Learner;
import org.meshc.runtime.learn.Optimizer;
import org.meshc.runtime.learn.Problem;
import org.meshc.runtime.learn.Spread;
import org.meshc.runtime.learn.mesh.Fitness.Candidate;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.task.Progress;

/**
 * What every {@link MeshSearch} does: it improves some candidates round by round, and follows the best. The first is the
 * circuit that the repeat would have had without a search, and the others are drawn.
 */
record MultiStartSearch(MeshSearch search, int size, Strategy strategy) {
    /** How a search goes on from its first candidates. */
    @FunctionalInterface
    interface Strategy {
        Round begin(Fitness fitness, List<Candidate> first);
    }

    /** Gives each candidate or a better one. */
    @FunctionalInterface
    interface Round {
        List<Candidate> next(List<Candidate> candidates, Seed seed);
    }

    Optimizer.Search run(MeshOptics mesh, Problem problem, Learner learner, Progress.Task progress) {
        Optimizer.Search free =
                run(mesh, problem, new Fitness(mesh, problem, learner, search.cost(), circuit -> true), progress);
        // Judging every candidate by the requirements is dear, and seldom needed.
        return ((MeshOptics) free.optics())
                        .frames().stream().map(Frame::circuit).allMatch(search.allowed())
                ? free
                : run(
                        mesh,
                        problem,
                        new Fitness(mesh, problem, learner, search.cost(), search.allowed()),
                        Progress.SILENT.start("searching again", search.steps()));
    }

    private Optimizer.Search run(MeshOptics mesh, Problem problem, Fitness fitness, Progress.Task progress) {
        Seed seed = problem.repeat().split("evolution");
        List<Candidate> candidates = fitness.assess(IntStream.range(0, size)
                .mapToObj(index -> index == 0
                        ? mesh.frames()
                        : MeshOptics.drawn(mesh.frames(), seed.split(0).split(index)))
                .toList());
        Round round = strategy.begin(fitness, candidates);
        Candidate best = fitness.best(candidates);
        Fitness.Standing standing = fitness.standing(best);
        List<Optimizer.Generation> curve = new ArrayList<>(List.of(describe(best, standing, candidates)));
        for (int number = 1; number <= search.steps(); number++) {
            candidates = round.next(candidates, seed.split(number));
            if (!fitness.best(candidates).equals(best)) {
                best = fitness.best(candidates);
                standing = fitness.standing(best);
            }
            curve.add(describe(best, standing, candidates));
            progress.advance(1);
        }
        return new Optimizer.Search(mesh.retuned(best.solved().frames()), curve);
    }

    private static Optimizer.Generation describe(
            Candidate best, Fitness.Standing standing, List<Candidate> candidates) {
        return new Optimizer.Generation(
                best.cost(), Spread.of(candidates, Candidate::cost).mean(), standing.training(), standing.validation());
    }
}
