package org.meshc.report.page;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.meshc.engine.result.PointResult;
import org.meshc.engine.result.ResultField;
import org.meshc.engine.result.StudyResult;
import org.meshc.report.chart.Chart;
import org.meshc.report.text.FieldText;
import org.meshc.report.text.VerdictText;
import org.meshc.runtime.learn.Results;
import org.meshc.runtime.learn.Spread;
import org.meshc.runtime.text.Decimals;
import org.meshc.runtime.text.Wording;

/** The points of one study together. */
final class StudySection {
    private static final int MAX_TRENDS = 24;

    private StudySection() {}

    /** Takes a study of one circuit or bench, with two or more points. */
    static Section of(StudyResult study) {
        List<PointResult> points = study.points();
        StudyLayout layout = StudyLayout.of(points);
        List<PageBlock> blocks = new ArrayList<>();
        List<Results> results =
                points.stream().flatMap(point -> point.results().stream()).toList();
        if (results.size() == points.size()
                && results.stream().map(Results::task).distinct().count() == 1) {
            if (results.stream().allMatch(each -> each.verdict().isPresent())) {
                VerdictText.of(results, points.stream().anyMatch(PointResult::isImperfect))
                        .forEach(sentence -> blocks.add(new PageBlock.Note(sentence)));
            }
            blocks.addAll(StudyScores.of(layout));
        }
        blocks.addAll(trends(layout));
        blocks.addAll(tables(study));
        return new Section("Study", blocks);
    }

    /** Says which points have no results, if any. */
    static List<PageBlock> failures(StudyResult study) {
        List<String> failed = study.attempts().stream()
                .filter(attempt -> attempt.compiled().isEmpty())
                .map(attempt -> "(" + (study.hasSeveralNames() ? attempt.name() + ", " : "") + attempt.point() + ")")
                .toList();
        String share = Decimals.whole(failed.size()) + " of the "
                + Decimals.whole(study.attempts().size());
        return failed.isEmpty()
                ? List.of()
                : List.of(new PageBlock.Note(share + " points could not be placed: " + Wording.listed(failed) + "."));
    }

    /** A table each for training, for imperfect chips and for the circuit or bench, with a row for each point. */
    static List<PageBlock> tables(StudyResult study) {
        int keys = study.varied().size() + (study.hasSeveralNames() ? 1 : 0);
        return Stream.<Function<PointResult, List<ResultField>>>of(
                        point -> ofChips(false, point.trainingFields()),
                        point -> ofChips(true, point.fields()),
                        point -> ofChips(false, point.setup().fields()))
                .map(fields -> FieldText.study(study, study.hasSeveralNames(), fields))
                .filter(table -> table.header().size() > keys)
                .<PageBlock>map(
                        table -> PageBlock.Table.of(table, study.trained().isEmpty() ? "study.csv" : "results.csv"))
                .toList();
    }

    private static List<ResultField> ofChips(boolean imperfect, List<ResultField> fields) {
        return fields.stream()
                .filter(field -> field.isOfImperfectChips() == imperfect)
                .toList();
    }

    /** A chart for each field that has a caption: always for imperfect chips, and otherwise if its value changes. */
    private static List<PageBlock> trends(StudyLayout usual) {
        Map<String, ResultField> charted = new LinkedHashMap<>();
        Map<String, IdentityHashMap<PointResult, Spread>> values = new HashMap<>();
        for (PointResult point : usual.points()) {
            point.fields().stream().filter(field -> !field.caption().isEmpty()).forEach(field -> {
                charted.putIfAbsent(field.column(), field);
                values.computeIfAbsent(field.column(), key -> new IdentityHashMap<>())
                        .put(point, field.spread());
            });
        }
        return charted.values().stream()
                .flatMap(field -> trend(usual, field, Objects.requireNonNull(values.get(field.column()))).stream())
                .limit(MAX_TRENDS)
                .toList();
    }

    private static Optional<PageBlock> trend(StudyLayout usual, ResultField field, Map<PointResult, Spread> values) {
        ChartMeasure measure = ChartMeasure.of(field.name(), field.notation());
        Function<PointResult, double[]> shown =
                point -> measure.shown(values.getOrDefault(point, new Spread(new double[0])));
        if (field.isOfImperfectChips()) {
            Chart chart = usual.chart(measure);
            usual.drawSpreads(measure.isPercent() ? chart.spanning(0, 100) : chart, "", shown);
            boolean refitted = field.subject().equals("refitted");
            String title = measure.title() + (refitted ? " of refitted chips" : " of imperfect chips");
            String caption = field.caption() + (field.spread().values().length > 1 ? usual.bands("chip") : "");
            return Optional.of(
                    usual.figure((refitted ? "refitted-" : "imperfect-") + measure.key(), title, chart, caption));
        }
        ToDoubleFunction<PointResult> value = point -> new Spread(shown.apply(point)).mean();
        return usual.showing(value).map(layout -> {
            Chart chart = layout.chart(measure);
            layout.draw(chart, "", layout.place(), value);
            return layout.figure(measure.key(), layout.title(measure), chart, field.caption());
        });
    }
}
