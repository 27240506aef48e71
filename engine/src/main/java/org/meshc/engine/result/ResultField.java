package org.meshc.engine.result;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Locale;
import java.util.Map;
import java.util.function.DoubleFunction;
import org.meshc.runtime.learn.Spread;
import org.meshc.runtime.learn.report.ResultsJson;
import org.meshc.runtime.text.Decimals;

/**
 * One labelled quantity of a result. JSON, CSV, the terminal and the page all render lists of these, so a new one needs
 * only an entry in {@link CircuitFields}, {@link BenchResult} or {@link TrainingFields}.
 *
 * @param column its name in CSV, which ends in its unit: the SI unit, or else that of the notation
 * @param pointer its place in JSON, where it is in SI units
 * @param subject what it is of, such as "test", where several fields have one name; otherwise empty
 * @param spread its value, or one for each repeat or chip; NaN where it is unknown
 * @param caption of its chart against a study's parameter; empty for no chart
 */
public record ResultField(
        String column,
        String pointer,
        String subject,
        String name,
        Notation notation,
        Kind kind,
        Spread spread,
        Prominence prominence,
        String caption) {

    /** What files hold of it. */
    public enum Kind {
        COUNT,
        NUMBER,
        WORD,
        /** JSON has the mean, the deviation and the values, and CSV has the mean. */
        MEAN,
        /** The same, and CSV has the deviation too. */
        MEAN_AND_DEVIATION
    }

    /** Where people see it. Each level includes those before it. */
    public enum Prominence {
        /** In the summary and on the page of a single point. */
        DETAIL,
        /** In a study's tables. */
        COLUMN,
        /** In large type at the top of the page. */
        HEADLINE
    }

    ResultField with(String newColumn, Prominence newProminence, String newCaption) {
        return new ResultField(newColumn, pointer, subject, name, notation, kind, spread, newProminence, newCaption);
    }

    public String label() {
        return (subject + " " + name).strip();
    }

    /** The JSON object that holds it, or an empty string at the top level. People see a group's fields together. */
    public String group() {
        return pointer.substring(1, Math.max(1, pointer.indexOf('/', 1)));
    }

    public boolean isOfImperfectChips() {
        return group().equals(YieldReport.KEY);
    }

    public boolean isKnown() {
        return Double.isFinite(spread.mean());
    }

    /** The mean for people, with the standard deviation if there are several values. */
    public String text() {
        String deviation = " ± " + notation.text(spread.deviation()).replace("%", "");
        return notation.text(spread.mean()) + (spread.values().length > 1 ? deviation : "");
    }

    /** The same, but with the deviation only where CSV has it too. */
    public String shortText() {
        return kind == Kind.MEAN_AND_DEVIATION ? text() : notation.text(spread.mean());
    }

    /** Adds it to a point's JSON, beside whatever that has already. */
    void writeTo(ObjectNode json) {
        int slash = pointer.lastIndexOf('/');
        ObjectNode object = json.withObject(JsonPointer.compile(pointer.substring(0, slash)));
        String key = pointer.substring(slash + 1);
        switch (kind) {
            case COUNT -> object.put(key, isKnown() ? Long.valueOf((long) spread.mean()) : null);
            case NUMBER -> object.put(key, spread.mean());
            case WORD -> object.put(key, text());
            case MEAN, MEAN_AND_DEVIATION -> object.set(key, ResultsJson.spread(spread));
        }
    }

    /** Adds its cells to a row of CSV, by the names of their columns. */
    public void writeTo(Map<String, String> row, DoubleFunction<String> number) {
        double factor = column.endsWith("_" + notation.unit().toLowerCase(Locale.ROOT)) ? notation.factor() : 1;
        switch (kind) {
            case COUNT -> row.put(column, isKnown() ? Decimals.significant(factor * spread.mean(), 15) : "");
            case WORD -> row.put(column, text());
            default -> row.put(column, number.apply(factor * spread.mean()));
        }
        if (kind == Kind.MEAN_AND_DEVIATION) {
            row.put(column + "_std", number.apply(factor * spread.deviation()));
        }
    }
}
