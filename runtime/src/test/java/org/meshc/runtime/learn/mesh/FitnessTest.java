package org.meshc.runtime.learn.mesh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.meshc.runtime.data.SplitSizes;
import org.meshc.runtime.data.Task;
import org.meshc.runtime.learn.Ensemble;
import org.meshc.runtime.learn.Learner;
import org.meshc.runtime.learn.Machines;
import org.meshc.runtime.learn.Metric;
import org.meshc.runtime.learn.Problem;
import org.meshc.runtime.learn.Regression;
import org.meshc.runtime.learn.Workspace;
import org.meshc.runtime.learn.readout.Penalty;
import org.meshc.runtime.task.Progress;

class FitnessTest {
    /** Without bits the rows are summed up beforehand, and with them they are read for each candidate. */
    @ParameterizedTest
    @CsvSource({"0, CONCATENATE, 6", "0, STACK, 2", "6, CONCATENATE, 6", "6, STACK, 2"})
    void theCostIsTheErrorOfTheRealFitOverItsSlackSquared(int bits, Ensemble ensemble, int weights) {
        Workspace workspace = Workspace.quiet();
        Problem problem = Machines.plan(Machines.QUADRANTS, Task.REGRESS, new SplitSizes(0.5, 0.2, 0.3, true))
                .problem(0, workspace);
        MeshOptics optics =
                MeshOptics.of(Machines.circuit(3, 1e-4, bits, 1550e-9, 1552e-9)).drawn(problem.repeat(), 2);
        Learner learner = new Learner(Regression.ridge(new Penalty.Fixed(1e-8)), ensemble);

        int[] rows = problem.split().untested();
        Learner.Fit fit = Machines.fit(learner, optics, problem, rows);
        double rmse =
                Metric.RMSE.measure(problem.labels(), rows, fit.model().decide(fit.readings(), rows, Progress.SILENT));
        double slack = 1 - (weights + 1.0) / rows.length;
        double expected = rmse * rmse / (slack * slack);

        Fitness fitness = new Fitness(optics, problem, learner, MeshSearch.Cost.GCV, circuit -> true);
        assertThat(fitness.assess(List.of(optics.frames())).get(0).cost()).isCloseTo(expected, withinPercentage(1e-3));
    }
}
