package org.meshc.compiler.train;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.meshc.compiler.value.Arguments;
import org.meshc.compiler.value.CompileError;
import org.meshc.compiler.value.Parameter;
import org.meshc.compiler.value.Value;
import org.meshc.grammar.source.Located;
import org.meshc.runtime.data.DataSource;
import org.meshc.runtime.data.Task;
import org.meshc.runtime.data.prepare.Recipe;
import org.meshc.runtime.data.prepare.Scale;
import org.meshc.runtime.data.table.Groupable;
import org.meshc.runtime.data.table.SeriesSource;
import org.meshc.runtime.learn.DataPlan;
import org.meshc.runtime.learn.Optics;
import org.meshc.runtime.learn.Regression;
import org.meshc.runtime.learn.Streaming;

/** The settings of a train block that say what is learnt, and from which rows. */
final class DataSettings {
    private DataSettings() {}

    /** Checks that they agree, and gives a series its task. */
    static Arguments completed(Arguments given) {
        Map<String, Located<Value>> all = new LinkedHashMap<>(given.given());
        if (given.get(TrainSettings.DATA) instanceof SeriesSource series) {
            if (given.has(TrainSettings.TASK)
                    && given.get(TrainSettings.TASK) == Task.CLASSIFY
                    && !series.canClassify()) {
                throw refusal(
                        given,
                        TrainSettings.TASK,
                        "a series is labelled with its own later values, which are numbers",
                        "remove it, or give `input` and one `target` that holds the classes");
            }
            all.putIfAbsent(
                    TrainSettings.TASK.name(), new Located<>(TrainBuiltins.REGRESS, given.spanOf(TrainSettings.DATA)));
        }
        Arguments settings = new Arguments(all, given.span());
        if (settings.get(TrainSettings.TASK) == Task.REGRESS) {
            if (settings.get(TrainSettings.READOUT).loss() == Regression.Loss.LOGISTIC) {
                throw refusal(
                        settings,
                        TrainSettings.READOUT,
                        "a logistic readout predicts classes, not numbers",
                        "use ridge()");
            }
            if (settings.has(TrainSettings.PRIORS)) {
                throw refusal(
                        settings,
                        TrainSettings.PRIORS,
                        "priors apply to classification, but this task is regression",
                        "remove it");
            }
        }
        if (SplitSetting.group(settings).isPresent() && !(settings.get(TrainSettings.DATA) instanceof Groupable)) {
            throw refusal(
                    settings,
                    settings.has(SplitSetting.GROUP) ? SplitSetting.GROUP : TrainSettings.SPLIT,
                    "only table(…) and text(…) can have a group column",
                    "remove `group`");
        }
        return settings;
    }

    static DataPlan plan(Arguments settings, Optional<Recipe> encoding, Optics optics, long seed) {
        DataSource data = settings.get(TrainSettings.DATA);
        return new DataPlan(
                SplitSetting.group(settings)
                        .map(column -> ((Groupable) data).groupedBy(column))
                        .orElse(data),
                settings.find(TrainSettings.TEST),
                settings.get(TrainSettings.TASK),
                SplitSetting.of(settings)
                        .after(optics.streaming().map(Streaming::warmUp).orElse(0)),
                encoding,
                settings.find(TrainSettings.SCALE).orElseGet(() -> Scale.onto(optics.defaultScale())),
                seed,
                settings.get(TrainSettings.PRIORS));
    }

    static CompileError refusal(Arguments settings, Parameter<?> setting, String message, String help) {
        return new CompileError(TrainCode.UNTRAINABLE, settings.spanOf(setting), message, help);
    }
}
