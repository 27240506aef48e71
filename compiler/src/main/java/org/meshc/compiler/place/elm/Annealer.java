package org.meshc.compiler.place.elm;

import java.util.SplittableRandom;
import org.meshc.runtime.math.Seed;

/** One chain of simulated annealing over the cells' states. It counts its work in steps, and never reads a clock. */
final class Annealer {
    /** Moves between changes of the draws, which keep the search from overfitting a few. */
    private static final int EPOCH = 200;

    /** A move that loses this much more than it may on the first draw is not tried on the others. */
    private static final double SCREEN = 1;

    /** The steps that a move costs before any light is followed. A step is about one cell followed. */
    private static final int STEPS_PER_MOVE = 20;

    private final Pipeline pipeline;
    private final CellStates candidate;
    private final SplittableRandom random;
    private final AnnealingMoves moves;
    private final int draws;
    private final LogDetScore logDet;
    private RandomCouplings region = RandomCouplings.FULL_RANGE;
    private Feasibility current;
    private Feasibility trial;
    private double firstDrawScore;
    private double score;
    private long steps;

    Annealer(CellStates start, Seed seed) {
        PipelineProblem problem = start.problem;
        this.pipeline = problem.pipeline;
        this.candidate = start.copy();
        this.random = seed.stream();
        this.moves = new AnnealingMoves(candidate, random);
        // A large region averages over its own many cells, and a small one needs more draws.
        this.draws = pipeline.outputs() <= 6 ? 6 : pipeline.outputs() <= 12 ? 3 : pipeline.outputs() <= 20 ? 2 : 1;
        this.logDet = new LogDetScore(problem, draws);
        this.current = new Feasibility(problem);
        this.trial = new Feasibility(problem);
    }

    /** Cools from one temperature to another in this many steps, and returns where it ends. */
    CellStates cool(long budget, double hot, double cold) {
        while (steps < budget) {
            double temperature = hot * StrictMath.pow(cold / hot, (double) steps / budget);
            region = RandomCouplings.forSearch(random.nextLong());
            current.follow(candidate);
            firstDrawScore = score(current, 1);
            score = score(current, draws);
            for (int move = 0; move < EPOCH; move++) {
                step(temperature);
            }
        }
        return candidate;
    }

    private void step(double temperature) {
        steps += STEPS_PER_MOVE;
        if (!moves.make(current.trace)) {
            return;
        }
        boolean isValid = trial.follow(candidate);
        steps += trial.trace.exitCount;
        // Once it has no fault, a chain takes on none. Until then it may take on one, to leave a local optimum.
        boolean isAllowed = isValid && trial.faults <= current.faults + Math.min(1, current.faults);
        if (isAllowed && (trial.scoresAs(current) || accepts(temperature))) {
            moves.keep(current.trace, trial.trace);
            Feasibility taken = trial;
            trial = current;
            current = taken;
        } else {
            moves.undo();
        }
    }

    /** Metropolis's test. Overwrites the scores if the trial passes. */
    private boolean accepts(double temperature) {
        double allowance = temperature * StrictMath.log(1 - random.nextDouble());
        double trialFirstDraw = score(trial, 1);
        if (trialFirstDraw < firstDrawScore + allowance - SCREEN) {
            return false;
        }
        double trialScore = draws == 1 ? trialFirstDraw : score(trial, draws);
        if (trialScore < score + allowance) {
            return false;
        }
        firstDrawScore = trialFirstDraw;
        score = trialScore;
        return true;
    }

    private double score(Feasibility feasibility, int count) {
        long columns = pipeline.columns();
        long outputs = Math.min(pipeline.outputs(), feasibility.trace.outletCount);
        long pairs = outputs * (2L * feasibility.trace.outletCount - outputs + 2 * columns) / 2;
        steps += count
                * (STEPS_PER_MOVE + (feasibility.trace.mixers * columns + pairs * (8 + columns + outputs) / 8) / 2);
        int later = feasibility.layers.encoderExits.length;
        steps += (later == 0 ? 0 : columns + later) * feasibility.trace.mixers / 2;
        return feasibility.score(logDet, region, count);
    }
}
