package org.meshc.engine.live;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.DoubleStream;
import org.meshc.compiler.Attempt;
import org.meshc.compiler.Compilation;
import org.meshc.compiler.train.TrainChecks;
import org.meshc.compiler.train.TrainSettings;
import org.meshc.compiler.train.Training;
import org.meshc.compiler.value.Arguments;
import org.meshc.compiler.value.CompileError;
import org.meshc.compiler.value.ListValue;
import org.meshc.compiler.value.Opaque;
import org.meshc.compiler.value.Parameter;
import org.meshc.compiler.value.Quantity;
import org.meshc.compiler.value.Value;
import org.meshc.engine.option.UsageException;
import org.meshc.engine.result.PointResult;
import org.meshc.engine.result.StudyResult;
import org.meshc.engine.result.Trainer;
import org.meshc.grammar.source.Located;
import org.meshc.grammar.source.Log;
import org.meshc.runtime.data.SplitSizes;
import org.meshc.runtime.data.Task;
import org.meshc.runtime.data.table.SeriesSource;
import org.meshc.runtime.data.text.TextEncoding;
import org.meshc.runtime.lab.imperfect.MonteCarlo;
import org.meshc.runtime.lab.measured.Measurement;
import org.meshc.runtime.lab.model.KnownRows;
import org.meshc.runtime.lab.model.LabModel;
import org.meshc.runtime.learn.DataPlan;
import org.meshc.runtime.learn.Experiment;
import org.meshc.runtime.learn.Problem;
import org.meshc.runtime.learn.Trial;
import org.meshc.runtime.learn.Workspace;

/** Runs a program's experiment on arrays, in place of the data that it names. One with no train block has the defaults. */
public final class ArrayTraining {
    private static final String SPLIT = "split";

    private ArrayTraining() {}

    /** What the program predicts. */
    public static Task task(Compilation compilation) {
        return settings(compilation).get(TrainSettings.TASK);
    }

    /** The whole experiment at each point, with its splits, repeats and baselines. */
    public static List<PointResult> train(
            List<Compilation> points, ArraySource data, Optional<ArraySource> test, Log log) {
        List<Attempt> attempts = points.stream()
                .filter(point -> point.training().isPresent()
                        || points.stream().allMatch(other -> other.training().isEmpty()))
                .<Attempt>map(point -> {
                    Map<String, Located<Value>> given =
                            new LinkedHashMap<>(settings(point).given());
                    if (test.isEmpty()
                            && point.training().filter(Training::isStream).isEmpty()
                            && settings(point).find(TrainSettings.DATA).orElse(data) instanceof SeriesSource) {
                        throw new UsageException(
                                "a series is split in time order, but arrays have no time order; give `test` rows too");
                    }
                    // A split with a test part and one without have different forms.
                    if (given.containsKey(TrainSettings.TEST.name()) != test.isPresent()) {
                        replaceSplit(point, test.isPresent(), given);
                    }
                    return with(point, given, data, test, log);
                })
                .toList();
        return Trainer.train(StudyResult.of(attempts, Optional.empty()), Workspace.quiet())
                .trained();
    }

    /** One model of all the rows, as the first repeat trains it. Only validation rows, where there are any, are set apart. */
    public static LabModel fit(Compilation point, ArraySource data, Log log) {
        Map<String, Located<Value>> given = new LinkedHashMap<>(settings(point).given());
        replaceSplit(point, true, given);
        Compilation compilation = with(point, given, data, Optional.of(data), log);
        Experiment experiment = compilation.training().orElseThrow().experiment(point.setup(), point.seed());
        PointResult result =
                StudyResult.of(List.of(compilation), Optional.empty()).points().get(0);
        Workspace workspace = Workspace.quiet();
        Problem problem = untested(experiment.plan()).problem(0, workspace);
        Trial trial = experiment.fit(problem, workspace);
        Trial kept = Trainer.copies(result, trial.model().optics())
                .filter(imperfections -> experiment.measurement().isEmpty())
                .flatMap(imperfections -> MonteCarlo.run(experiment, trial, imperfections, workspace)
                        .replacement())
                .orElse(trial);
        return new LabModel(
                kept.model(),
                KnownRows.of(problem),
                result.calibration(),
                experiment.measurement().map(Measurement::view));
    }

    private static DataPlan untested(DataPlan plan) {
        return new DataPlan(
                plan.data(),
                Optional.empty(),
                plan.task(),
                plan.split(),
                plan.encode(),
                plan.scale(),
                plan.seed(),
                plan.priors());
    }

    /** The usual split, with the block's proportion of validation rows. */
    private static void replaceSplit(Compilation point, boolean testApart, Map<String, Located<Value>> given) {
        SplitSizes sizes = point.training().map(Training::split).orElse(SplitSizes.DEFAULT);
        given.remove(SPLIT);
        if (testApart) {
            given.remove("group");
        }
        if (sizes.validation() > 0) {
            double test = testApart ? 0 : SplitSizes.DEFAULT.test();
            double unit = (1 - test) / (sizes.training() + sizes.validation());
            List<Quantity> shares = DoubleStream.of(unit * sizes.training(), unit * sizes.validation(), test)
                    .filter(share -> share > 0)
                    .mapToObj(Quantity::of)
                    .toList();
            given.put(SPLIT, new Located<>(ListValue.of(shares), settings(point).span()));
        }
    }

    private static Compilation with(
            Compilation point,
            Map<String, Located<Value>> given,
            ArraySource data,
            Optional<ArraySource> test,
            Log log) {
        Arguments written = settings(point);
        if (written.find(TrainSettings.ENCODE).orElse(null) instanceof TextEncoding) {
            throw new UsageException("this program encodes texts, and arrays hold numbers");
        }
        BiConsumer<Parameter<?>, Object> put = (setting, content) -> given.put(
                setting.name(),
                new Located<>(new Opaque("a setting", setting.name(), content), written.spanOf(setting)));
        given.remove(TrainSettings.TEST.name());
        put.accept(TrainSettings.DATA, data);
        put.accept(TrainSettings.TASK, data.task());
        test.ifPresent(rows -> put.accept(TrainSettings.TEST, rows));
        Training training = Training.of(new Arguments(given, written.span()));
        TrainChecks.run(training, point.setup(), log);
        if (log.hasErrors()) {
            throw CompileError.reported();
        }
        return new Compilation(
                point.name(),
                point.point(),
                point.seed(),
                point.setup(),
                Optional.of(training),
                point.inputs(),
                point.device());
    }

    private static Arguments settings(Compilation compilation) {
        return compilation
                .training()
                .map(Training::settings)
                .orElseGet(() -> new Arguments(Map.of(), compilation.setup().span()));
    }
}
