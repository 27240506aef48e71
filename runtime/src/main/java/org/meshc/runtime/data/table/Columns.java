package org.meshc.runtime.data.table;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.data.Samples;
import org.meshc.runtime.data.prepare.Preparation;
import org.meshc.runtime.modelfile.archive.Archive;

/** The first step of preparing a table: it finds the features' columns, codes categories and fills gaps. */
public final class Columns implements Preparation {
    public static final String KIND = "columns";

    private final Schema schema;
    private final List<ColumnEncoding> encodings;

    private Columns(Schema schema, List<ColumnEncoding> encodings) {
        this.schema = schema;
        this.encodings = encodings;
    }

    static Columns fit(TableSamples samples, int[] training) {
        Stream<ColumnEncoding> encodings =
                samples.features().stream().map(column -> ColumnEncoding.fit(column, training));
        return new Columns(Schema.of(samples), encodings.toList());
    }

    /** For data that were generated as numbers. They pass unchanged, and new rows may come as a table. */
    public static Columns unnamed(int width) {
        return new Columns(
                Schema.unnamed(width), Collections.nCopies(width, new ColumnEncoding(List.of(), new double[1])));
    }

    /** The name of each value that a row becomes, or none where a feature has no name or becomes several. */
    public List<String> names() {
        return width() == encodings.size() && !schema.names().contains("") ? schema.names() : List.of();
    }

    /** How many values a row becomes. */
    public int width() {
        return encodings.stream().mapToInt(ColumnEncoding::width).sum();
    }

    @Override
    public Features apply(Samples samples) {
        if (samples instanceof Features generated) {
            return generated;
        }
        List<Column> columns = schema.match((TableSamples) samples);
        ColumnEncoding.Writer[] writers = new ColumnEncoding.Writer[encodings.size()];
        int[] offsets = new int[writers.length + 1];
        for (int index = 0; index < writers.length; index++) {
            writers[index] = encodings.get(index).writer(columns.get(index));
            offsets[index + 1] = offsets[index] + encodings.get(index).width();
        }
        return Features.computed(samples.rows(), offsets[writers.length], (row, into) -> {
            for (int index = 0; index < writers.length; index++) {
                writers[index].write(row, into, offsets[index]);
            }
        });
    }

    @Override
    public List<String> warnings(Samples samples) {
        List<String> warnings = new ArrayList<>();
        if (samples instanceof TableSamples rows) {
            warnings.addAll(rows.table().notes());
            List<Column> columns = schema.match(rows);
            for (int index = 0; index < encodings.size(); index++) {
                warnings.addAll(encodings.get(index).warnings(columns.get(index)));
            }
        }
        return warnings;
    }

    @Override
    public Samples read(Path file) {
        return new TableSamples(Table.read(file), List.of(), List.of());
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public void save(Archive archive) {
        schema.save(archive);
        for (int index = 0; index < encodings.size(); index++) {
            encodings.get(index).save(archive.child("feature" + index));
        }
    }

    public static Columns load(Archive archive) {
        Schema schema = Schema.load(archive);
        IntFunction<ColumnEncoding> encoding = index -> ColumnEncoding.load(archive.child("feature" + index));
        return new Columns(
                schema,
                IntStream.range(0, schema.names().size()).mapToObj(encoding).toList());
    }
}
