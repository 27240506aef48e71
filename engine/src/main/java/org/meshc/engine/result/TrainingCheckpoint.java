package org.meshc.engine.result;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.meshc.runtime.cache.Memo;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.data.Split;
import org.meshc.runtime.learn.DataPlan;
import org.meshc.runtime.learn.Experiment;
import org.meshc.runtime.learn.Model;
import org.meshc.runtime.learn.Problem;
import org.meshc.runtime.learn.Results;
import org.meshc.runtime.learn.Workspace;
import org.meshc.runtime.modelfile.ModelFile;

/**
 * What training adds to a point, in the form that a finished point keeps. The model is read from the point's own file, and the
 * rows are prepared again.
 */
public record TrainingCheckpoint(Results results, Optional<Circuit> circuit, Optional<ImperfectChips> chips) {
    /** Takes a trained point. */
    public static void keep(PointResult point, Memo memo) {
        Results results = point.results().orElseThrow();
        results.shuffled()
                .ifPresent(leak -> memo.put(List.of(), results.first().problem().split(), List.of()));
        memo.put(
                List.of(),
                new TrainingCheckpoint(results, point.circuit().map(CircuitResult::circuit), point.chips()),
                given(point, results.first().problem(), results.first().model()));
    }

    /** The point as it was once trained, if that was kept. */
    public static Optional<PointResult> restore(
            PointResult point, Experiment experiment, Path modelFile, Memo memo, Workspace workspace) {
        return memo.find(TrainingCheckpoint.class, List.of(), () -> {
                    DataPlan plan = experiment.plan();
                    Model model = ModelFile.read(modelFile);
                    Problem planned =
                            workspace.remembered(Problem.class, List.of(plan, 0), () -> plan.problem(0, workspace));
                    return given(
                            point,
                            memo.find(Split.class, List.of(), List::of)
                                    .map(lastBlock -> experiment.resplit(planned, lastBlock))
                                    .orElse(planned),
                            model);
                })
                .map(found -> new PointResult(
                        point.compilation(),
                        point.setup().match(untrained -> untrained.with(found.circuit.orElseThrow()), bench -> bench),
                        Optional.of(found.results),
                        found.chips));
    }

    private static List<?> given(PointResult point, Problem problem, Model model) {
        List<Object> given = new ArrayList<>(List.of(problem, model));
        point.circuit().ifPresent(circuit -> given.add(circuit.circuit().wiring()));
        return given;
    }
}
