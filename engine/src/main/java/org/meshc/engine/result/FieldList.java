package org.meshc.engine.result;

import java.util.ArrayList;
import java.util.List;
import org.meshc.engine.result.ResultField.Kind;
import org.meshc.engine.result.ResultField.Prominence;
import org.meshc.runtime.learn.Spread;

/** Builds a list of {@link ResultField}s. Each method that adds one may be followed by calls that adjust it. */
final class FieldList {
    private final List<ResultField> fields;
    private final String object;
    private final String subject;
    private final String prefix;

    private FieldList(List<ResultField> fields, String object, String subject, String prefix) {
        this.fields = fields;
        this.object = object;
        this.subject = subject;
        this.prefix = prefix;
    }

    static FieldList empty() {
        return new FieldList(new ArrayList<>(), "", "", "");
    }

    /** The same list, for fields within this JSON object. */
    FieldList in(String name) {
        return new FieldList(fields, object + "/" + name, subject, prefix);
    }

    /** The same list, for fields of one subject, whose columns start with a word and an underscore. */
    FieldList about(String newSubject, String word) {
        return new FieldList(fields, object, newSubject, word + "_");
    }

    FieldList count(String key, String name, long value) {
        return add(key, name, Notation.COUNT, Kind.COUNT, (double) value);
    }

    FieldList number(String key, String name, Notation notation, double value) {
        return add(key, name, notation, Kind.NUMBER, value);
    }

    FieldList word(String key, String name, String word) {
        return add(key, name, new Notation("", 1, unused -> word), Kind.WORD, 0);
    }

    FieldList add(String key, String name, Notation notation, Kind kind, double... values) {
        Spread spread = new Spread(values);
        String pointer = object + "/" + key;
        fields.add(
                new ResultField(prefix + key, pointer, subject, name, notation, kind, spread, Prominence.COLUMN, ""));
        return this;
    }

    /** Gives the last field a column that differs from its key in JSON. */
    FieldList column(String column) {
        return adjust(column, last().prominence(), last().caption());
    }

    FieldList show(Prominence prominence) {
        return adjust(last().column(), prominence, last().caption());
    }

    /** Has the page draw the last field against a study's parameter. */
    FieldList chart(String caption) {
        return adjust(last().column(), last().prominence(), caption);
    }

    private ResultField last() {
        return fields.get(fields.size() - 1);
    }

    private FieldList adjust(String column, Prominence prominence, String caption) {
        fields.set(fields.size() - 1, last().with(column, prominence, caption));
        return this;
    }

    List<ResultField> toList() {
        return List.copyOf(fields);
    }
}
