package org.meshc.runtime.learn.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.data.Priors;
import org.meshc.runtime.data.Samples;
import org.meshc.runtime.data.SplitSizes;
import org.meshc.runtime.data.Splitting;
import org.meshc.runtime.data.Task;
import org.meshc.runtime.data.prepare.Scale;
import org.meshc.runtime.data.table.Table;
import org.meshc.runtime.data.text.TextEncoding;
import org.meshc.runtime.data.text.TextSource;
import org.meshc.runtime.freespace.bench.Bench;
import org.meshc.runtime.freespace.bench.Benches;
import org.meshc.runtime.layer.RowNoise;
import org.meshc.runtime.learn.Baseline;
import org.meshc.runtime.learn.DataPlan;
import org.meshc.runtime.learn.Ensemble;
import org.meshc.runtime.learn.Experiment;
import org.meshc.runtime.learn.Learner;
import org.meshc.runtime.learn.Metric;
import org.meshc.runtime.learn.Model;
import org.meshc.runtime.learn.Regression;
import org.meshc.runtime.learn.Results;
import org.meshc.runtime.learn.Subject;
import org.meshc.runtime.learn.Workspace;
import org.meshc.runtime.learn.baseline.RandomProjection;
import org.meshc.runtime.learn.baseline.SparseLinear;
import org.meshc.runtime.learn.readout.Penalty;
import org.meshc.runtime.modelfile.ModelFile;
import org.meshc.runtime.task.Parallel;
import org.meshc.runtime.task.Progress;

class BenchTrainingTest {
    private static final int TRAINING = 150;
    private static final Bench BENCH = Benches.quantised(24);

    @TempDir
    Path folder;

    private final Workspace workspace = Workspace.quiet();
    private Path corpus;

    /** Each text has six words of no meaning, and four that belong to its class, which is 0, 1 or 2. */
    @BeforeEach
    void writeCorpus() throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        corpus = Files.write(
                folder.resolve("corpus.txt"),
                IntStream.range(0, 400)
                        .mapToObj(row -> IntStream.range(0, 10)
                                        .mapToObj(word -> word < 6
                                                ? "w" + random.nextInt(200)
                                                : "c" + row % 3 + "x" + random.nextInt(15))
                                        .collect(Collectors.joining(" "))
                                + "\t" + row % 3)
                        .toList());
    }

    @Test
    void aBenchAndItsBaselinesLearnText() {
        List<Baseline> baselines =
                List.of(SparseLinear.LINEAR, SparseLinear.SVM, new RandomProjection(800, Penalty.CROSS_VALIDATED));

        Results results = experiment(Task.CLASSIFY, 1000, Penalty.CROSS_VALIDATED, baselines)
                .run(workspace);

        assertThat(accuracy(results)).isGreaterThan(0.9);
        assertThat(results.baselines())
                .hasSize(3)
                .allSatisfy(name -> assertThat(
                                results.baseline(name, Metric.ACCURACY).mean())
                        .isGreaterThan(0.9));
    }

    @Test
    void theyRegressToo() {
        Results results = experiment(
                        Task.REGRESS, 1000, Penalty.CROSS_VALIDATED, List.of(SparseLinear.LINEAR, SparseLinear.SVM))
                .run(workspace);

        assertThat(results.spread(Subject.TEST, Metric.R2).mean()).isGreaterThan(0.5);
        assertThat(results.baselines())
                .allSatisfy(name ->
                        assertThat(results.baseline(name, Metric.R2).mean()).isGreaterThan(0.6));
    }

    @Test
    void accuracyDipsAtTheInterpolationThresholdAndAStudyChangesNoPoint() {
        List<Experiment> study = IntStream.of(60, TRAINING, 1000)
                .mapToObj(channels -> experiment(Task.CLASSIFY, channels, new Penalty.Fixed(1e-8), List.of()))
                .toList();
        study.forEach(point -> point.optics().expect(point.plan(), workspace));

        List<Results> results =
                study.stream().map(point -> point.run(workspace)).toList();

        assertThat(accuracy(results.get(1)))
                .isLessThan(accuracy(results.get(0)) - 0.1)
                .isLessThan(accuracy(results.get(2)) - 0.3);
        Results alone = Parallel.limitedTo(1, () -> study.get(0).run(Workspace.quiet()));
        assertThat(results.get(0).first().model().head().last().weights().data)
                .isEqualTo(alone.first().model().head().last().weights().data);
    }

    @Test
    void aStudyOverChannelsShowsEachRowOnce() {
        AtomicInteger shown = new AtomicInteger();
        Features inputs = Features.computed(20, 1, (row, into) -> into[0] = shown.incrementAndGet());
        List<BenchOptics> points = IntStream.of(5, 50, 500)
                .mapToObj(channels -> BenchOptics.of(BENCH, channels, Benches.SEED))
                .toList();
        points.forEach(optics -> optics.expect(plan(Task.CLASSIFY), workspace));

        points.forEach(optics -> optics.read(inputs, RowNoise.byPosition(Benches.SEED), workspace)
                .matrix(IntStream.range(0, 20).toArray()));

        assertThat(shown).hasValue(20);
    }

    @Test
    void aSavedModelPredictsAsItDidInTraining() {
        Results results = experiment(Task.CLASSIFY, 100, Penalty.CROSS_VALIDATED, List.of())
                .run(workspace);
        ModelFile.write(folder.resolve("model.npz"), results.first().model());

        Model model = ModelFile.read(folder.resolve("model.npz"));

        assertThat(((BenchOptics) model.optics()).bench()).isEqualTo(BENCH);
        Samples samples = model.preparation().read(corpus);
        assertThat(model.predict(model.read(samples, workspace), samples, Progress.SILENT)
                        .values())
                .isEqualTo(results.first().predictions());
    }

    @Test
    void rowsWiderThanTheModulatorAreRefusedWithASizeThatFits() {
        assertThatThrownBy(() -> BenchOptics.of(BENCH, 1, Benches.SEED).accept(784))
                .hasMessageContaining("slm(28, 28)");
    }

    private static double accuracy(Results results) {
        return results.spread(Subject.TEST, Metric.ACCURACY).mean();
    }

    private Experiment experiment(Task task, int channels, Penalty penalty, List<Baseline> baselines) {
        return new Experiment(
                plan(task),
                BenchOptics.of(BENCH, channels, Benches.SEED),
                Optional.empty(),
                new Learner(Regression.ridge(penalty), Ensemble.STACK),
                Optional.empty(),
                baselines,
                1);
    }

    private DataPlan plan(Task task) {
        return new DataPlan(
                new TextSource(corpus, Optional.empty(), Optional.empty(), Table.Options.DEFAULT, Optional.empty()),
                Optional.empty(),
                task,
                new Splitting(new SplitSizes(TRAINING, 0, 250, false), Splitting.Order.USUAL, 1),
                Optional.of(new TextEncoding(256, true, 0).withHadamard()),
                Scale.onto(BenchOptics.of(BENCH, 1, Benches.SEED).defaultScale()),
                0,
                Priors.OBSERVED);
    }
}
