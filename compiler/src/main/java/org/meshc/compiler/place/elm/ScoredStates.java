package org.meshc.compiler.place.elm;

import java.util.List;

/**
 * A candidate scored on many draws, the same for all candidates and none of which the search has seen.
 *
 * @param outlets the slots of the ports chosen as outputs
 * @param arms how many arms are complete and reach an output
 */
record ScoredStates(CellStates candidate, double score, boolean complete, int arms, List<Integer> outlets) {
    private static final int DRAWS = 32;

    static ScoredStates of(CellStates candidate) {
        PipelineProblem problem = candidate.problem;
        Feasibility feasibility = new Feasibility(problem);
        LogDetScore logDet = new LogDetScore(problem, DRAWS);
        feasibility.follow(candidate);
        double score = feasibility.score(logDet, RandomCouplings.FULL_RANGE, DRAWS);

        int arms = problem.pipeline.arms() - Math.max(feasibility.faults, logDet.unseen);
        return new ScoredStates(
                candidate, score, feasibility.isComplete(logDet), arms, logDet.outlets(feasibility.trace));
    }
}
