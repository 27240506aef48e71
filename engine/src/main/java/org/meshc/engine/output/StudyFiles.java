package org.meshc.engine.output;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.meshc.engine.result.PointResult;
import org.meshc.engine.result.StudyResult;
import org.meshc.runtime.io.CsvWriter;
import org.meshc.runtime.learn.Comparison;
import org.meshc.runtime.learn.Metric;
import org.meshc.runtime.learn.Results;
import org.meshc.runtime.learn.Spread;
import org.meshc.runtime.learn.Subject;

/** Writes the tables that have a row for each point of a study. */
public final class StudyFiles {
    private StudyFiles() {}

    /** The main figures of each circuit or bench. */
    public static void writeHeadlines(StudyResult study, Path file) {
        write(
                study.headlines(value ->
                        Double.isFinite(value) ? CsvWriter.decimal(value).replaceFirst("\\.0$", "") : ""),
                file);
    }

    public static void writeScores(StudyResult study, Path file) {
        write(study.scores(StudyFiles::scores), file);
    }

    private static void write(List<List<String>> rows, Path file) {
        CsvWriter.write(file, rows.get(0), csv -> {
            for (List<String> row : rows.subList(1, rows.size())) {
                csv.row(row);
            }
        });
    }

    private static Map<String, String> scores(PointResult point) {
        Results results = point.results().orElseThrow();
        Map<String, String> cells = new LinkedHashMap<>();
        cells.put("rows", Integer.toString(results.first().problem().labels().labelled().length));
        cells.put("repeats", Integer.toString(results.repeatCount()));
        cells.put(
                "independent_readings",
                results.independence()
                        .map(found -> Integer.toString(found.independent()))
                        .orElse(""));
        for (Metric metric : results.metrics()) {
            for (Subject subject : results.subjects()) {
                Spread spread = results.spread(subject, metric);
                cells.put(subject.key() + "_" + metric.key(), CsvWriter.decimal(spread.mean()));
                cells.put(subject.key() + "_" + metric.key() + "_std", CsvWriter.decimal(spread.deviation()));
            }
            results.baselines()
                    .forEach(name -> cells.put(
                            name + "_" + metric.key(),
                            CsvWriter.decimal(results.baseline(name, metric).mean())));
        }
        point.chips().ifPresent(chips -> cells.putAll(chips.figures()));
        point.throughput().ifPresent(pace -> {
            cells.put("rows_per_s", CsvWriter.decimal(pace.rowsASecond()));
            cells.put("energy_per_row_j", CsvWriter.decimal(pace.joulesARow()));
        });
        results.shuffled()
                .ifPresent(scores -> scores.values().forEach((metric, value) -> {
                    cells.put(
                            "last_block_" + metric.key(),
                            CsvWriter.decimal(
                                    results.spread(Subject.TEST, metric).mean()));
                    cells.put("shuffled_" + metric.key(), CsvWriter.decimal(value));
                }));
        results.verdict().ifPresent(verdict -> cells.put("verdict", verdict.key()));
        for (Comparison comparison : Comparison.values()) {
            results.verdict(comparison).ifPresent(verdict -> cells.put("verdict_" + comparison.key(), verdict.key()));
        }
        return cells;
    }
}
