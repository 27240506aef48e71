package org.meshc.report.page;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.meshc.engine.result.PointResult;
import org.meshc.engine.result.StudyResult;
import org.meshc.report.text.VerdictText;
import org.meshc.runtime.learn.Metric;
import org.meshc.runtime.learn.Results;
import org.meshc.runtime.text.Wording;

/** The points of one study together. */
final class StudySection {
    private StudySection() {}

    /** Takes a study of one circuit or bench, with two or more points. */
    static Section of(StudyResult study) {
        List<PointResult> points = study.points();
        Variation variation = Variation.of(points);
        List<Block> blocks = new ArrayList<>();
        List<Results> results =
                points.stream().flatMap(point -> point.results().stream()).toList();
        boolean scored = results.size() == points.size()
                && results.stream().map(Results::task).distinct().count() == 1;
        if (scored && results.stream().allMatch(each -> each.verdict().isPresent())) {
            VerdictText.of(results, points.stream().anyMatch(PointResult::isImperfect))
                    .forEach(sentence -> blocks.add(new Block.Note(sentence)));
        }
        blocks.addAll(StudyChips.of(variation, scored));
        blocks.addAll(scored ? StudyScores.of(variation) : List.of());
        blocks.addAll(StudyTrends.of(variation));
        blocks.addAll(tables(study));
        return new Section("Study", blocks);
    }

    /** Says which points have no results, if any. */
    static List<Block> failures(StudyResult study) {
        List<String> failed = study.attempts().stream()
                .filter(attempt -> attempt.compiled().isEmpty())
                .map(attempt -> "(" + (study.hasSeveralNames() ? attempt.name() + ", " : "") + attempt.point() + ")")
                .toList();
        return failed.isEmpty()
                ? List.of()
                : List.of(new Block.Note(Numbers.whole(failed.size()) + " of the "
                        + Numbers.whole(study.attempts().size()) + " points could not be placed: "
                        + Wording.listed(failed) + "."));
    }

    /** A table for each kind of figure, with a row for each point, of one study or of several. */
    static List<Block> tables(StudyResult study) {
        List<PointResult> points =
                study.points().stream().limit(Block.Table.MAX_ROWS).toList();
        List<Metric> metrics = points.stream()
                .flatMap(point -> point.results().stream())
                .flatMap(results -> Measure.telling(List.of(results)).stream())
                .distinct()
                .toList();
        int keys = study.varied().size() + (study.hasSeveralNames() ? 1 : 0);
        return Stream.<Function<PointResult, Map<String, String>>>of(
                        point -> Headlines.learning(point, metrics), Headlines::imperfect, Headlines::setup)
                .map(figures -> study.table(points, study.hasSeveralNames(), figures, "–"))
                .filter(rows -> rows.get(0).size() > keys)
                .<Block>map(rows -> new Block.Table(
                        rows.get(0),
                        rows.stream().skip(1).limit(Block.Table.MAX_ROWS).toList(),
                        study.attempts().size(),
                        study.trained().isEmpty() ? "study.csv" : "results.csv",
                        -1))
                .toList();
    }
}
