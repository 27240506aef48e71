package org.meshc.runtime.learn.baseline;

import java.util.Arrays;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.data.Task;
import org.meshc.runtime.data.table.Series;
import org.meshc.runtime.learn.Baseline;
import org.meshc.runtime.learn.Problem;
import org.meshc.runtime.learn.Workspace;
import org.meshc.runtime.learn.readout.Predictions;

/** The forecast that a series stays at its last value. */
public record Persistence() implements Baseline {
    @Override
    public String name() {
        return "last_value";
    }

    @Override
    public boolean suits(Problem problem) {
        return problem.labels().task() == Task.REGRESS
                && problem.data().samples() instanceof Series series
                && series.lastValues().length > 0;
    }

    @Override
    public Predictions predict(Problem problem, int[] training, Workspace workspace) {
        int[] lastValues = ((Series) problem.data().samples()).lastValues();
        Features windows = problem.through(problem.preparation().first()::apply);
        return Predictions.of(Arrays.stream(problem.split().test())
                .mapToObj(windows::row)
                .flatMapToDouble(window -> Arrays.stream(lastValues).mapToDouble(index -> window[index]))
                .toArray());
    }
}
