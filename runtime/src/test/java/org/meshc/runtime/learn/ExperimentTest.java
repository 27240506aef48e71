package org.meshc.runtime.learn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.meshc.runtime.learn.Machines.QUADRANTS;
import static org.meshc.runtime.learn.Machines.accuracy;
import static org.meshc.runtime.learn.Machines.classify;
import static org.meshc.runtime.learn.Machines.optics;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.meshc.runtime.data.DataSource;
import org.meshc.runtime.data.Dataset;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.data.HeaderBits;
import org.meshc.runtime.data.Labels;
import org.meshc.runtime.data.Priors;
import org.meshc.runtime.data.SplitSizes;
import org.meshc.runtime.data.Splitting;
import org.meshc.runtime.data.Task;
import org.meshc.runtime.data.prepare.Pca;
import org.meshc.runtime.learn.mesh.Evolution;
import org.meshc.runtime.learn.mesh.MeshOptics;
import org.meshc.runtime.learn.mesh.MeshSearch;
import org.meshc.runtime.learn.readings.Readings;
import org.meshc.runtime.learn.readout.Penalty;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.task.Parallel;

class ExperimentTest {
    private static final SplitSizes THREE_WAYS = new SplitSizes(0.6, 0.2, 0.2, true);

    @Test
    void theOpticsLearnWhatNoLineCan() {
        Results results = classify(QUADRANTS, optics(6));
        assertThat(accuracy(results)).isGreaterThan(0.9);
        assertThat(results.baseline("linear", Metric.ACCURACY).mean()).isLessThan(0.65);
        assertThat(results.baseline("majority", Metric.ACCURACY).mean()).isBetween(0.5, 0.6);
        long[][] confusion = results.confusion();
        assertThat(confusion[0][0] + confusion[1][1]).isEqualTo(Math.round(accuracy(results) * 4 * 120));
    }

    @Test
    void randomLabelsAndDarknessGiveChance() {
        DataSource noise = new Machines.Points(400, point -> Math.sin(1e9 * point[0]));
        assertThat(accuracy(classify(noise, optics(6)))).isBetween(0.4, 0.6);
        assertThat(accuracy(classify(QUADRANTS, MeshOptics.of(Machines.circuit(6, 1e-11, 0, 1550e-9)))))
                .isBetween(0.4, 0.6);
    }

    @Test
    void sixDetectorsSpanEveryQuadraticOfTwoInputs() {
        DataSource bowl = new Machines.Points(200, p -> 3 + p[0] - 2 * p[1] * p[1] + p[0] * p[1]);
        Results results = Machines.run(
                Machines.plan(bowl, Task.REGRESS, SplitSizes.DEFAULT),
                optics(6).noiseless(),
                new Learner(Regression.ridge(Penalty.PSEUDOINVERSE), Ensemble.STACK),
                Optional.empty());
        assertThat(results.spread(Subject.TRAIN, Metric.RMSE).mean()).isLessThan(1e-6);
        assertThat(results.spread(Subject.TEST, Metric.R2).mean()).isGreaterThan(0.999);
        assertThat(results.baseline("mean", Metric.R2).mean()).isBetween(-0.1, 0.0);
    }

    @Test
    void ensemblesBeatTheirMembers() {
        MeshOptics colours =
                MeshOptics.of(Machines.circuit(2, 1e-2, 0, 1550e-9, 1551e-9, 1552e-9, 1553e-9, 1554e-9, 1555e-9));
        for (Ensemble ensemble : Ensemble.values()) {
            Results results = Machines.run(
                    Machines.plan(QUADRANTS, Task.CLASSIFY, SplitSizes.DEFAULT),
                    colours,
                    new Learner(Regression.ridge(Penalty.CROSS_VALIDATED), ensemble),
                    Optional.empty());
            assertThat(accuracy(results))
                    .isGreaterThan(0.9)
                    .isGreaterThan(
                            results.spread(Subject.MEMBERS, Metric.ACCURACY).mean() + 0.1);
        }
    }

    private static Results evolve(DataSource data, Optics optics, MeshSearch.Cost cost) {
        return Machines.run(
                Machines.plan(data, Task.CLASSIFY, THREE_WAYS),
                optics,
                Machines.LEARNER,
                Optional.of(new Evolution(8, 20, 0.7, 0.5, cost)));
    }

    @Test
    void evolutionImprovesAPoorMachine() {
        double plain = accuracy(classify(QUADRANTS, optics(2)));
        for (MeshSearch.Cost cost : MeshSearch.Cost.values()) {
            assertThat(accuracy(evolve(QUADRANTS, optics(2), cost))).isGreaterThan(plain + 0.1);
        }
    }

    @Test
    void theBestCostNeverRises() {
        List<Optimizer.Generation> curve = evolve(QUADRANTS, optics(2), MeshSearch.Cost.GCV)
                .first()
                .outcome()
                .curve();
        assertThat(curve).hasSize(21).isSortedAccordingTo((a, b) -> Double.compare(b.bestCost(), a.bestCost()));
    }

    @Test
    void theCurveEndsAtTheModelThatIsKept() {
        Learner fixed = new Learner(Regression.ridge(new Penalty.Fixed(1e-4)), Ensemble.STACK);
        Outcome outcome = Machines.run(
                        Machines.plan(QUADRANTS, Task.CLASSIFY, THREE_WAYS),
                        MeshOptics.of(Machines.circuit(2, 1e-5, 5, 1550e-9, 1552e-9)),
                        fixed,
                        Optional.of(new Evolution(5, 4, 1, 0.5, MeshSearch.Cost.VALIDATION)))
                .first()
                .outcome();
        assertThat(outcome.curve().get(4).validation())
                .isEqualTo(outcome.scores().get(Subject.VALIDATION).get(Metric.ACCURACY));
        assertThat(outcome.curve().get(4).training())
                .isEqualTo(outcome.scores().get(Subject.TRAIN).get(Metric.ACCURACY));
    }

    @Test
    void theNumberOfThreadsChangesNothing() {
        MeshOptics colours = MeshOptics.of(Machines.circuit(2, 1e-5, 6, 1550e-9, 1552e-9));
        Results one = Parallel.limitedTo(1, () -> evolve(QUADRANTS, colours, MeshSearch.Cost.GCV));
        Results three = Parallel.limitedTo(3, () -> evolve(QUADRANTS, colours, MeshSearch.Cost.GCV));
        assertThat(three.repeats()).usingRecursiveComparison().isEqualTo(one.repeats());
    }

    @Test
    void nothingIsFittedOnTestRows() {
        Dataset clean = QUADRANTS.load(Task.REGRESS, new Seed(1));
        Trial before = firstTrial(clean);
        int[] test = before.problem().split().test();
        Features spoiled = Features.computed(clean.rows(), 2, (row, into) -> {
            ((Features) clean.samples()).fill(row, into);
            into[0] += Arrays.binarySearch(test, row) >= 0 ? 50 : 0;
        });
        double[] labels = clean.labels().values().clone();
        Arrays.stream(test).forEach(row -> labels[row] = row);
        Trial after = firstTrial(
                new Dataset("", spoiled, clean.features(), Labels.ofNumbers(labels), "", List.of(), new int[0]));
        assertThat(after.model().head())
                .usingRecursiveComparison()
                .isEqualTo(before.model().head());
        assertThat(after.outcome().scores().get(Subject.TEST))
                .isNotEqualTo(before.outcome().scores().get(Subject.TEST));
    }

    private static Trial firstTrial(Dataset data) {
        DataPlan plain = Machines.plan((task, seed) -> data, Task.REGRESS, THREE_WAYS);
        return Machines.run(
                        new DataPlan(
                                plain.data(),
                                Optional.empty(),
                                Task.REGRESS,
                                new Splitting(THREE_WAYS, Splitting.Order.USUAL, 1),
                                Optional.of(new Pca(2)),
                                plain.scale(),
                                0,
                                Priors.OBSERVED),
                        MeshOptics.of(Machines.circuit(3, 1e-2, 8, 1550e-9)),
                        Machines.LEARNER,
                        Optional.of(new Evolution(4, 3, 1, 0.5, MeshSearch.Cost.GCV)))
                .first();
    }

    @Test
    void testRowsMayComeFromElsewhere() {
        DataPlan plain = Machines.plan(QUADRANTS, Task.CLASSIFY, SplitSizes.ALL_TRAINING);
        DataSource opposite = new Machines.Points(100, point -> -point[0] * point[1]);
        Results results = Machines.run(
                new DataPlan(
                        QUADRANTS,
                        Optional.of(opposite),
                        Task.CLASSIFY,
                        new Splitting(plain.split().sizes(), Splitting.Order.USUAL, 1),
                        Optional.empty(),
                        plain.scale(),
                        0,
                        Priors.OBSERVED),
                optics(6),
                Machines.LEARNER,
                Optional.empty());
        assertThat(results.first().problem().split().training()).hasSize(400);
        assertThat(results.first().problem().split().test()).hasSize(100);
        assertThat(accuracy(results)).isLessThan(0.1);
    }

    @Test
    void aReadoutFailsOnAnotherChipUntilItIsRetrained() {
        Workspace workspace = Workspace.quiet();
        DataPlan plan = Machines.plan(QUADRANTS, Task.CLASSIFY, SplitSizes.DEFAULT);
        Experiment experiment =
                new Experiment(plan, optics(6), Optional.empty(), Machines.LEARNER, Optional.empty(), List.of(), 1);
        Trial trial = experiment.run(workspace).first();
        Optics other = optics(6).drawn(new Seed(9), 2);
        Problem problem = trial.problem();
        Readings readings = other.read(problem.inputs(), problem.noise(), workspace);
        assertThat(problem.test(trial.model(), readings).get(Metric.ACCURACY)).isLessThan(0.75);
        assertThat(problem.test(experiment.retrain(problem, other, readings), readings)
                        .get(Metric.ACCURACY))
                .isGreaterThan(0.9);
    }

    @Test
    void tooManyFeaturesAreRefusedWithTheWaysOut() {
        assertThatThrownBy(() -> classify(new HeaderBits(List.of(1, 0, 0), 100), optics(6)))
                .hasMessageContainingAll("3 features", "encode = pca(2)", "features =", "encoder(3)");
    }
}
