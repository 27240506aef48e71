package org.meshc.cli.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.meshc.engine.result.PointResult;
import org.meshc.engine.result.StudyResult;
import org.meshc.report.drawing.Ellipsis;
import org.meshc.report.text.FieldText;
import org.meshc.report.text.TextTable;
import org.meshc.report.text.TrainingText;
import org.meshc.report.text.VerdictText;
import org.meshc.runtime.learn.Results;

/** What training read and found. */
public final class TrainingSummary {
    /** A confusion matrix of more classes does not fit a terminal, and is only in confusion.csv. */
    private static final int MAX_CLASSES = 12;

    private static final int MAX_NAME_LENGTH = 16;

    private TrainingSummary() {}

    public static String of(StudyResult study) {
        List<PointResult> points = study.trained();
        List<Results> all =
                points.stream().flatMap(point -> point.results().stream()).toList();
        boolean ideal = points.stream().anyMatch(point -> point.chips().isPresent());
        List<String> blocks = new ArrayList<>();
        blocks.add(
                Stream.concat(all.stream().map(TrainingText::data), all.stream().map(TrainingText::split))
                        .distinct()
                        .collect(Collectors.joining("\n")));
        if (study.isSingle()) {
            addDetails(points.get(0), all.get(0), blocks);
        } else {
            StudyResult trained = study.trainedOnly();
            TextTable table = FieldText.study(trained, trained.names().size() > 1, PointResult::trainingFields);
            blocks.add(table.withTallHeader() + (ideal ? "\nthe train and test scores are for the ideal optics" : ""));
        }
        blocks.add(String.join("\n", VerdictText.of(all, ideal)));
        // Names come from users' files, so their control characters must not reach the terminal.
        return String.join("\n\n", blocks).replaceAll("[\\p{Cc}&&[^\\n]]", "?") + "\n";
    }

    private static void addDetails(PointResult point, Results results, List<String> blocks) {
        blocks.add(TrainingText.optics(point));
        blocks.add(FieldText.grid(
                        point.chips().isEmpty() ? "" : point.bench().isPresent() ? "ideal bench" : "ideal circuit",
                        point.trainingFields())
                .toString());
        if (!results.targets().isEmpty()) {
            blocks.add(TrainingText.targets(results).toString());
        }
        List<String> classes = results.first().model().classes();
        if (!classes.isEmpty() && classes.size() <= MAX_CLASSES) {
            blocks.add(confusion(results, classes));
        }
        point.chips().ifPresent(chips -> {
            boolean across = chips.scores().replacement().isPresent();
            String saved = across ? "readout across chips, which does better" : "ideal readout, which does no worse";
            blocks.add("first repeat, "
                    + chips.yieldReport()
                            .map(report -> CircuitSummary.imperfect(report, point.fields()))
                            .orElseGet(() ->
                                    "imperfect benches: " + chips.count() + "\n" + FieldText.ranges("", point.fields()))
                    + "\n  the saved model has the " + saved + " on the training rows of other copies");
        });
    }

    private static String confusion(Results results, List<String> classes) {
        long[][] counts = results.confusion();
        List<String> header =
                TextTable.row("label \\ predicted", classes.stream().map(name -> Ellipsis.to(name, MAX_NAME_LENGTH)));
        IntFunction<List<String>> row = at ->
                TextTable.row(header.get(at + 1), Arrays.stream(counts[at]).mapToObj(Long::toString));
        String scope = results.repeatCount() > 1
                ? ", over all repeats"
                : results.repeats().size() > 1 ? ", over all folds" : "";
        return "confusion matrix of the test rows" + scope + "\n" + TextTable.of(header, counts.length, row);
    }
}
