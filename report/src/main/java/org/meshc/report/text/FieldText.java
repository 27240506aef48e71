package org.meshc.report.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import org.meshc.engine.result.PointResult;
import org.meshc.engine.result.ResultField;
import org.meshc.engine.result.StudyResult;

/**
 * Lays out {@link ResultField}s for the terminal and the page. Of one point's fields, those of imperfect chips go in
 * {@link #ranges}, the others with a subject in {@link #grid}, and the rest in {@link #lines}.
 */
public final class FieldText {
    private static final int LINE_LENGTH = 116;

    private FieldText() {}

    /** The known values after their labels. A group stays on one line, which it may share with others. */
    public static List<String> lines(List<ResultField> fields) {
        Map<String, String> groups = new LinkedHashMap<>();
        for (ResultField field : fields) {
            if (field.isKnown() && field.subject().isEmpty() && !field.isOfImperfectChips()) {
                groups.merge(field.group(), field.label() + " " + field.text(), (before, next) -> before + ", " + next);
            }
        }
        List<String> lines = new ArrayList<>();
        for (String group : groups.values()) {
            boolean fits = !lines.isEmpty() && lines.get(lines.size() - 1).length() + group.length() < LINE_LENGTH;
            lines.add(fits ? lines.remove(lines.size() - 1) + "; " + group : group);
        }
        return lines;
    }

    /** A row for each subject, and a column for each name. */
    public static TextTable grid(String corner, List<ResultField> fields) {
        Map<String, Map<String, String>> rows = new LinkedHashMap<>();
        Set<String> names = new LinkedHashSet<>();
        for (ResultField field : fields) {
            if (!field.subject().isEmpty() && !field.isOfImperfectChips()) {
                names.add(field.name());
                rows.computeIfAbsent(field.subject(), subject -> new HashMap<>())
                        .putIfAbsent(field.name(), field.text());
            }
        }
        return TextTable.of(
                TextTable.row(corner, names.stream()),
                rows.entrySet(),
                row -> TextTable.row(
                        row.getKey(), names.stream().map(name -> row.getValue().getOrDefault(name, "-"))));
    }

    /** A row for each field, with its extremes over the chips. */
    public static TextTable ranges(String corner, List<ResultField> fields) {
        List<ResultField> ofChips =
                fields.stream().filter(ResultField::isOfImperfectChips).toList();
        return TextTable.of(List.of(corner, "mean", "lowest", "highest"), ofChips, field -> {
            DoubleSummaryStatistics all = Arrays.stream(field.spread().values()).summaryStatistics();
            DoubleFunction<String> extreme =
                    value -> all.getCount() > 1 ? field.notation().text(value) : "";
            return List.of(field.label(), field.text(), extreme.apply(all.getMin()), extreme.apply(all.getMax()));
        });
    }

    /** A row for each point, and a column for each field that is more than a detail at some point. */
    public static TextTable study(StudyResult study, boolean named, Function<PointResult, List<ResultField>> fields) {

        Set<String> columns = new HashSet<>();
        study.points().stream()
                .map(fields)
                .flatMap(List::stream)
                .filter(field -> field.prominence() != ResultField.Prominence.DETAIL)
                .forEach(field -> columns.add(field.column()));
        Predicate<ResultField> shown = field -> columns.contains(field.column());
        List<List<String>> rows = study.table(named, point -> byLabel(point, fields.apply(point), shown), "-");
        return new TextTable(rows.get(0), rows.subList(1, rows.size()));
    }

    /** The values of some fields by their labels, which say "ideal" where imperfect chips would give another value. */
    public static Map<String, String> byLabel(
            PointResult point, List<ResultField> fields, Predicate<ResultField> shown) {
        Map<String, String> values = new LinkedHashMap<>();
        for (ResultField field : fields.stream().filter(shown).toList()) {
            boolean plain = field.subject().isEmpty() && field.kind() == ResultField.Kind.NUMBER;
            boolean ideal = point.isImperfect()
                    && !field.isOfImperfectChips()
                    && (plain || field.group().equals("test"));
            values.put((ideal ? "ideal " : "") + field.label(), field.shortText());
        }
        return values;
    }
}
