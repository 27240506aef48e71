package org.meshc.compiler.train;

import java.util.List;
import org.meshc.compiler.value.Opaque;
import org.meshc.compiler.value.Parameter;
import org.meshc.compiler.value.Quantity;
import org.meshc.compiler.value.Type;
import org.meshc.compiler.value.Types;
import org.meshc.runtime.data.DataSource;
import org.meshc.runtime.data.Interval;
import org.meshc.runtime.data.Priors;
import org.meshc.runtime.data.Task;
import org.meshc.runtime.data.prepare.Recipe;
import org.meshc.runtime.data.prepare.Scale;
import org.meshc.runtime.lab.measured.Measurement;
import org.meshc.runtime.learn.Ensemble;
import org.meshc.runtime.learn.Regression;
import org.meshc.runtime.learn.mesh.MeshOptics;

/** What a train block may set. */
public final class TrainSettings {
    private static final Type<DataSource> SOURCE =
            Types.instance(DataSource.class, DataBuiltins.DATA + ", such as table(\"file.csv\")");
    private static final Type<Scale> RANGE = Types.ANGLE
            .list()
            .where(ends -> ends.size() == 2 && ends.get(0) < ends.get(1), "[low, high], with low below high")
            .map(ends -> Scale.onto(new Interval(ends.get(0), ends.get(1))));
    private static final Type<Scale> SCALING = new Type<>(
            "[low, high], or magnitude",
            (value, span) -> value instanceof Opaque rule && rule.content() instanceof TrainBuiltins.ScaleRule
                    ? new Scale(new Interval(-1, 1), true)
                    : RANGE.convert(value, span));

    public static final Parameter<DataSource> DATA =
            Parameter.required("data", SOURCE, "the rows to learn from, such as table(\"file.csv\")");
    public static final Parameter<DataSource> TEST =
            Parameter.optional("test", SOURCE, "a separate test set, instead of part of `data`");
    public static final Parameter<Task> TASK = Parameter.withDefault(
            "task",
            Types.instance(Task.class, "classify or regress"),
            TrainBuiltins.CLASSIFY,
            "type of prediction; a series is always a regression");
    static final Parameter<SplitSetting> SPLIT = Parameter.optional(
            "split",
            SplitSetting.TYPE,
            "[train, test] or [train, validation, test]; [70%, 30%] unless `test` is given");
    public static final Parameter<Recipe> ENCODE = Parameter.optional(
            "encode",
            Types.instance(Recipe.class, DataBuiltins.ENCODING + ", such as pca(4)"),
            "a transform applied before scaling");
    public static final Parameter<Scale> SCALE = Parameter.optional(
            "scale",
            SCALING,
            "range that features are scaled to; by default the widest in which the optics distinguish all rows");
    public static final Parameter<Integer> REPEATS = Parameter.withDefault(
            "repeats",
            Types.between(1, 100_000),
            Quantity.of(1),
            "number of trainings, each with a new random region or embedding, split and noise");
    public static final Parameter<Long> SEED =
            Parameter.withDefault("seed", Types.LONG, Quantity.of(0), "seed of all random draws");
    public static final Parameter<Regression> READOUT = Parameter.withDefault(
            "readout",
            Types.instance(Regression.class, "ridge(…), logistic(…) or pseudoinverse"),
            TrainBuiltins.RIDGE,
            "how the weights are fitted");
    public static final Parameter<Priors> PRIORS = Parameter.withDefault(
            "priors", Types.instance(Priors.class, "observed or equal"), TrainBuiltins.OBSERVED, "class weights");
    public static final Parameter<Integer> FRAMES = Parameter.withDefault(
            "frames",
            Types.between(1, MeshOptics.MAX_FRAMES),
            Quantity.of(1),
            "circuits only: frames per row, each with its own random region, gains and choice of features");
    public static final Parameter<OptimizeSetting> OPTIMIZE = Parameter.optional(
            "optimize",
            Types.instance(OptimizeSetting.class, "evolve(…) or gradient(…)"),
            "optimises the random region, or a bench's free masks");
    public static final Parameter<Ensemble> ENSEMBLE = Parameter.withDefault(
            "ensemble",
            Types.instance(Ensemble.class, "stack or concatenate"),
            TrainBuiltins.STACK,
            "how several wavelengths are combined");

    public static final Parameter<Integer> CHANNELS = Parameter.optional(
            "channels",
            Types.atLeast(1),
            "benches only: number of pixels read, chosen randomly across the planes; all by default");
    public static final Parameter<List<ExtraBaseline>> BASELINES = Parameter.optional(
            "baselines",
            Types.instance(ExtraBaseline.class, "random_projection or svm").oneOrMany(),
            "extra digital models to compare with");

    static final Parameter<Integer> ELM_UNITS = Parameter.optional(
            "elm_units",
            Types.between(0, MeshOptics.MAX_CHANNELS),
            "hidden units of the `elm` baseline, or 0 for none; by default one per channel, or fewer in a long run");
    public static final Parameter<Measurement> READINGS = Parameter.optional(
            "readings",
            Types.instance(Measurement.class, "measured(…)"),
            "measured readings to use instead of the simulation");

    static final List<Parameter<?>> ALL = List.of(
            DATA,
            TEST,
            TASK,
            SPLIT,
            SplitSetting.GROUP,
            ENCODE,
            SCALE,
            FRAMES,
            ReservoirTraining.RATE,
            ReservoirTraining.SAMPLES,
            PRIORS,
            REPEATS,
            SEED,
            READOUT,
            OPTIMIZE,
            ENSEMBLE,
            CHANNELS,
            BASELINES,
            ELM_UNITS,
            READINGS);

    private TrainSettings() {}
}
