package org.meshc.report.text;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.meshc.engine.result.Notation;
import org.meshc.engine.result.PointResult;
import org.meshc.engine.result.TrainingFields;
import org.meshc.runtime.data.Dataset;
import org.meshc.runtime.data.Split;
import org.meshc.runtime.data.Task;
import org.meshc.runtime.lab.drive.Throughput;
import org.meshc.runtime.learn.Independence;
import org.meshc.runtime.learn.Metric;
import org.meshc.runtime.learn.Problem;
import org.meshc.runtime.learn.Results;
import org.meshc.runtime.learn.Spread;
import org.meshc.runtime.text.Decimals;
import org.meshc.runtime.text.Wording;

/** What training read and found, for people. */
public final class TrainingText {

    private TrainingText() {}

    /** What was read, with its details on indented lines. */
    public static String data(Results results) {
        Problem problem = results.first().problem();
        Dataset data = problem.data();
        List<String> lines = new ArrayList<>();
        lines.add("data " + data.source() + ": " + Wording.count(data.rows(), "row"));
        int width = problem.inputs().width();
        lines.add("  " + Wording.count(data.features().size(), "feature") + ": " + Wording.listed(data.features())
                + (width == data.features().size() ? "" : "; encoded as " + Wording.count(width, "value")));
        List<String> classes = problem.labels().classes();
        lines.add("  label: " + data.label()
                + (results.task() == Task.REGRESS
                        ? results.targets().isEmpty() ? ", a number" : ", all numbers"
                        : ", with " + Wording.count(classes.size(), "class") + ": " + Wording.listed(classes)));
        Stream.concat(data.notes().stream(), results.notes().stream()).forEach(note -> lines.add("  " + note));
        problem.test().ifPresent(test -> {
            lines.add("test " + test.source() + ": " + Wording.count(test.rows(), "row"));
            test.notes().forEach(note -> lines.add("  " + note));
        });
        return String.join("\n", lines);
    }

    public static String split(Results results) {
        Problem problem = results.first().problem();
        Split split = problem.split();
        int unused = problem.labels().labelled().length
                - split.training().length
                - split.validation().length
                - split.test().length;
        int folds = results.splitting().folds();
        return "split" + (results.splitting().ordered() ? " in order" : "") + ": "
                + (folds > 1 ? folds + " folds, the first of " : "") + split.training().length + " train, "
                + (split.validation().length > 0 ? split.validation().length + " validation, " : "")
                + split.test().length + " test" + (unused > 0 ? ", " + unused + " unused" : "") + "; "
                + Wording.count(results.repeatCount(), "repeat");
    }

    /** The readings, the training's quantities other than its scores, and each camera's exposure. */
    public static String optics(PointResult point) {
        Results results = point.results().orElseThrow();
        Throughput pace = point.throughput().orElseThrow();
        List<String> lines = new ArrayList<>();
        lines.add("optics: "
                + results.independence()
                        .map(Independence::toString)
                        .orElse(Wording.count(results.channels(), "reading") + " per row"));
        lines.addAll(FieldText.lines(point.trainingFields()));
        if (!pace.exposures().isEmpty()) {
            lines.add("exposure: "
                    + Wording.listed(pace.exposures().stream()
                            .map(seconds -> exposure(seconds, pace))
                            .toList()));
        }
        return String.join("\n  ", lines);
    }

    private static String exposure(double seconds, Throughput pace) {
        String limit = seconds < pace.secondsAFrame() * (1 - 1e-9) ? "" : " (the whole frame)";
        return Double.isInfinite(seconds) ? "none (no shot noise)" : Decimals.prefixed(seconds, "s") + limit;
    }

    /** The main test score of each of several targets, beside the baselines'. */
    public static TextTable targets(Results results) {
        Metric metric = results.metrics().get(0);
        Stream<String> models =
                Stream.concat(Stream.of("optics"), results.baselines().stream().map(TrainingFields::baselineName));
        return TextTable.of(
                TextTable.row("test " + TrainingFields.name(metric), models),
                results.targets().size(),
                target -> {
                    List<Spread> scores = new ArrayList<>(List.of(results.target(target, metric)));
                    results.baselines().forEach(name -> scores.add(results.target(target, name, metric)));
                    return TextTable.row(
                            results.targets().get(target), scores.stream().map(score -> mean(score, metric)));
                });
    }

    static String mean(Spread scores, Metric metric) {
        return Notation.of(metric, scores.mean()).text(scores.mean());
    }
}
