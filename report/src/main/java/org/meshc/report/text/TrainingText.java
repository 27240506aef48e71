package org.meshc.report.text;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.meshc.runtime.data.Dataset;
import org.meshc.runtime.data.Split;
import org.meshc.runtime.data.Task;
import org.meshc.runtime.lab.drive.Throughput;
import org.meshc.runtime.learn.Independence;
import org.meshc.runtime.learn.Problem;
import org.meshc.runtime.learn.Results;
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

    public static String readings(Results results) {
        return "optics: "
                + results.independence()
                        .map(Independence::toString)
                        .orElse(Wording.count(results.channels(), "reading") + " a row");
    }

    public static String throughput(Throughput pace) {
        return "  " + Wording.count(pace.frames(), "frame") + " of " + prefixed(pace.secondsAFrame(), "s") + ": "
                + significant(pace.rowsASecond()) + " rows a second, and " + prefixed(pace.joulesARow(), "J")
                + " a row, from "
                + prefixed(pace.laserWatts(), "W") + " of light"
                + (pace.exposures().isEmpty()
                        ? " and " + prefixed(pace.heaterWatts(), "W") + " of heaters"
                        : "\n  exposure: "
                                + Wording.listed(pace.exposures().stream()
                                        .map(seconds -> exposure(seconds, pace))
                                        .toList()));
    }

    private static String exposure(double seconds, Throughput pace) {
        return Double.isInfinite(seconds)
                ? "none (no shot noise)"
                : prefixed(seconds, "s") + (seconds < pace.secondsAFrame() * (1 - 1e-9) ? "" : " (the whole frame)");
    }

    /** To three digits, with the SI prefix that suits it. */
    public static String prefixed(double value, String unit) {
        List<String> prefixes = List.of("", "m", "µ", "n", "p", "f", "a");
        int step = value > 0 ? (int) Math.max(0, Math.min(prefixes.size() - 1, -Math.floor(Math.log10(value) / 3))) : 0;
        return significant(value * Math.pow(1000, step)) + " " + prefixes.get(step) + unit;
    }

    private static String significant(double value) {
        return Double.isFinite(value) ? CircuitText.significant(value, 3) : "?";
    }
}
