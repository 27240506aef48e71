package org.meshc.engine.output;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleFunction;
import org.meshc.engine.result.ResultField;
import org.meshc.engine.result.StudyResult;
import org.meshc.runtime.io.CsvWriter;

/** Writes the CSV files that have a row for each point of a study. */
public final class StudyFiles {
    private StudyFiles() {}

    /** The quantities of each circuit or bench. */
    public static void writeQuantities(StudyResult study, Path file) {
        DoubleFunction<String> number =
                value -> Double.isFinite(value) ? CsvWriter.decimal(value).replaceFirst("\\.0$", "") : "";
        write(study.table(true, point -> cells(point.setup().fields(), number), ""), file);
    }

    /** The quantities of each training. */
    public static void writeScores(StudyResult study, Path file) {
        StudyResult trained = study.trainedOnly();
        boolean named = trained.names().size() > 1;
        write(trained.table(named, point -> cells(point.trainingFields(), CsvWriter::decimal), ""), file);
    }

    private static Map<String, String> cells(List<ResultField> fields, DoubleFunction<String> number) {
        Map<String, String> cells = new LinkedHashMap<>();
        fields.forEach(field -> field.writeTo(cells, number));
        return cells;
    }

    private static void write(List<List<String>> rows, Path file) {
        CsvWriter.write(file, rows.get(0), csv -> {
            for (List<String> row : rows.subList(1, rows.size())) {
                csv.row(row);
            }
        });
    }
}
