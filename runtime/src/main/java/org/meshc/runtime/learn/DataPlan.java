package org.meshc.runtime.learn;

import static org.meshc.runtime.io.InputException.cannotTrain;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.meshc.runtime.data.DataSource;
import org.meshc.runtime.data.Dataset;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.data.Labels;
import org.meshc.runtime.data.Priors;
import org.meshc.runtime.data.Samples;
import org.meshc.runtime.data.Split;
import org.meshc.runtime.data.Splitting;
import org.meshc.runtime.data.Task;
import org.meshc.runtime.data.prepare.Preparations;
import org.meshc.runtime.data.prepare.RawSamples;
import org.meshc.runtime.data.prepare.Recipe;
import org.meshc.runtime.data.prepare.Scale;
import org.meshc.runtime.data.table.Columns;
import org.meshc.runtime.math.Seed;

/**
 * The half of an experiment that comes before the optics: which data, and how they are split and prepared.
 *
 * @param test where the test rows come from, if not from the split
 * @param encode a step between reading and scaling, such as PCA
 */
public record DataPlan(
        DataSource data,
        Optional<DataSource> test,
        Task task,
        Splitting split,
        Optional<Recipe> encode,
        Scale scale,
        long seed,
        Priors priors) {

    /**
     * Reads the data if need be, draws one round's split, and fits the preparation on its training rows. A round is a
     * repeat, or one fold of a repeat.
     */
    public Problem problem(int round, Workspace workspace) {
        Seed first = Seed.ofRepeat(seed, 0);
        Dataset main = data(workspace);
        Optional<Dataset> apart = test.map(source -> workspace.dataset(
                Stream.concat(data.files().stream(), source.files().stream()).toList(),
                List.of(data, source, task, first),
                () -> loadTest(source, main, first.split("test data"))));
        Seed repeatSeed = Seed.ofRepeat(seed, round / split.folds());
        Split rows = withTest(split.of(main, repeatSeed.split("split"), round % split.folds()), main, apart);
        return problem(repeatSeed, main, apart, rows);
    }

    /** The main data set, which a workspace reads once. */
    public Dataset data(Workspace workspace) {
        Seed first = Seed.ofRepeat(seed, 0);
        return workspace.dataset(data.files(), List.of(data, task, first), () -> data.load(task, first.split("data")));
    }

    /** The problem of these rows, with the preparation fitted on those of training. */
    Problem problem(Seed repeatSeed, Dataset main, Optional<Dataset> apart, Split rows) {
        Preparations preparation = Preparations.fit(recipes(main, rows.training()), main.samples(), rows.training());
        Labels labels =
                apart.map(rest -> main.labels().followedBy(rest.labels())).orElse(main.labels());
        return new Problem(
                repeatSeed,
                main,
                apart,
                labels,
                preparation
                        .differences()
                        .map(step -> step.origins(Problem.joined(main, apart, preparation.first()::apply)))
                        .orElse(new double[0]),
                rows,
                preparation,
                Problem.joined(main, apart, preparation::apply),
                priors);
    }

    private static Dataset loadTest(DataSource source, Dataset training, Seed seed) {
        Dataset test = source.loadLike(training, seed);
        if (!test.samples().getClass().equals(training.samples().getClass())
                || (test.samples() instanceof Features rows
                        && rows.width() != ((Features) training.samples()).width())) {
            throw cannotTrain("`test` must hold the same kind of rows as `data`, but " + test.source() + " is not like "
                    + training.source());
        }
        List<String> known = training.labels().classes();
        if (!known.isEmpty() && Labels.sharedClasses(training.labels(), test.labels()) == 0) {
            throw cannotTrain("the classes of " + test.source() + ", such as `"
                    + test.labels().classes().get(0) + "`, are none of those of " + training.source() + ", such as `"
                    + known.get(0) + "`; spell them alike, or choose the label with `label =`");
        }
        return test;
    }

    private Split withTest(Split drawn, Dataset main, Optional<Dataset> apart) {
        return apart.map(rest -> new Split(
                        drawn.training(),
                        drawn.validation(),
                        Arrays.stream(split.usable(rest))
                                .map(row -> main.rows() + row)
                                .toArray()))
                .orElse(drawn);
    }

    private List<Recipe> recipes(Dataset data, int[] trainingRows) {
        Samples samples = data.samples();
        List<Recipe> recipes = new ArrayList<>();
        if (samples instanceof RawSamples raw) {
            recipes.add(raw.firstStep());
            // A window that is measured from its last value would leave a stream nothing to send.
            if (split.warmUp() == 0) {
                Differencing.of(data, trainingRows).ifPresent(step -> recipes.add((rows, training) -> step));
            }
        } else if (samples instanceof Features generated) {
            recipes.add((rows, training) -> Columns.unnamed(generated.width()));
        } else if (encode.isEmpty()) {
            throw cannotTrain("these data are not numeric; choose an encoding with `encode =`");
        }
        encode.ifPresent(recipes::add);
        recipes.add(scale);
        return recipes;
    }
}
