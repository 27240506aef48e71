package org.meshc.compiler.train;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.meshc.compiler.value.Arguments;
import org.meshc.compiler.value.Builtin;
import org.meshc.compiler.value.CompileError;
import org.meshc.compiler.value.LanguageCode;
import org.meshc.compiler.value.Opaque;
import org.meshc.compiler.value.Parameter;
import org.meshc.compiler.value.Quantity;
import org.meshc.compiler.value.Text;
import org.meshc.compiler.value.Truth;
import org.meshc.compiler.value.Type;
import org.meshc.compiler.value.Types;
import org.meshc.compiler.value.Value;
import org.meshc.runtime.data.DataSource;
import org.meshc.runtime.data.HeaderBits;
import org.meshc.runtime.data.Spirals;
import org.meshc.runtime.data.prepare.Pca;
import org.meshc.runtime.data.prepare.Recipe;
import org.meshc.runtime.data.table.ColumnRef;
import org.meshc.runtime.data.table.SeriesSource;
import org.meshc.runtime.data.table.Table;
import org.meshc.runtime.data.table.TableSource;
import org.meshc.runtime.data.table.TimeOptions;

/** Where an experiment's rows come from, and what may be done to them on the way to the optics. */
public final class DataBuiltins {
    public static final String DATA = "a data set";
    public static final String ENCODING = "an encoding";

    public static final Type<ColumnRef> COLUMN = new Type<>("a column's name or index", (value, span) -> {
        if (value instanceof Text name) {
            return new ColumnRef.Named(name.value());
        }
        if (value instanceof Quantity) {
            return new ColumnRef.Indexed(Types.INTEGER.convert(value, span));
        }
        throw Types.mismatch("a column's name or index", value, span);
    });

    public static final Parameter<Integer> ROWS =
            Parameter.optional("rows", Types.atLeast(1), "maximum number of rows, from the top");

    private static final int MAX_STREAM_LENGTH = 20_000_000;

    private static final Parameter<Path> FILE =
            Parameter.required("file", Types.PATH, "delimited text (optionally gzipped), .xlsx, .npy or .mat");
    private static final Parameter<List<ColumnRef>> LABEL = Parameter.optional(
            "label",
            COLUMN.oneOrMany().limited(columns -> !columns.isEmpty(), "not empty"),
            "column to predict, or several numeric ones; by default the one called label, target or class, otherwise the last");
    private static final Parameter<List<ColumnRef>> FEATURES = Parameter.optional(
            "features",
            COLUMN.oneOrMany().limited(columns -> !columns.isEmpty(), "not empty"),
            "input columns; by default all others except identifiers and free text");
    static final Parameter<Boolean> HEADER =
            Parameter.optional("header", Types.BOOLEAN, "whether there is a header row; detected by default");
    static final Parameter<String> SHEET =
            Parameter.optional("sheet", Types.STRING, "workbook sheet; by default the only one with a table");
    static final Parameter<Boolean> EXACT_NAMES = Parameter.optional(
            "exact_names",
            Types.BOOLEAN,
            "whether names such as Aa and aa differ; by default a rare spelling counts as a typo, and"
                    + " two common ones are an error");
    private static final Parameter<Character> DECIMAL = Parameter.optional(
            "decimal",
            Types.STRING.where(List.of(",", ".")::contains, "\",\" or \".\"").map(mark -> mark.charAt(0)),
            "decimal separator, for ambiguous numbers such as 1,234");

    private static final Parameter<List<Integer>> BITS = Parameter.required(
            "header",
            Types.between(0, 1)
                    .list()
                    .where(bits -> !bits.isEmpty(), "not empty")
                    .describedAs("a list of 0s and 1s"),
            "bit pattern to detect");
    private static final Parameter<Integer> LENGTH =
            Parameter.required("length", Types.between(1, MAX_STREAM_LENGTH), "number of bits in the stream");
    private static final Parameter<Integer> LAGS =
            Parameter.required("lags", Types.between(1, 10_000), "number of latest values per row");
    private static final Parameter<List<Integer>> HORIZON = Parameter.optional(
            "horizon",
            Types.between(0, 1_000_000)
                    .oneOrMany()
                    .where(
                            steps -> !steps.isEmpty()
                                    && steps.size() <= 1000
                                    && Set.copyOf(steps).size() == steps.size(),
                            "1 to 1000 different ones",
                            "of up to 1000 different ones"),
            "steps ahead to predict; by default 1, or 0 with a target");
    private static final Type<List<ColumnRef>> COLUMNS = COLUMN.upTo(100);
    private static final Parameter<List<ColumnRef>> SERIES = Parameter.optional(
            "column",
            COLUMNS,
            "the series, or several to predict together; by default the only numeric column other than the time");
    private static final Parameter<List<ColumnRef>> INPUT =
            Parameter.optional("input", COLUMNS, "columns whose latest values are the features; requires `target`");
    private static final Parameter<List<ColumnRef>> TARGET =
            Parameter.optional("target", COLUMNS, "columns to predict from `input`");
    private static final Parameter<List<ColumnRef>> TIME = Parameter.optional(
            "time",
            new Type<>(
                    "columns, or false",
                    (value, span) -> value == Truth.FALSE ? List.of() : COLUMNS.convert(value, span)),
            "time column, or its parts starting with the year; false for evenly spaced rows; detected by default");
    private static final Parameter<Boolean> DAY_FIRST =
            Parameter.optional("day_first", Types.BOOLEAN, "whether an ambiguous 01/02/2024 means 1 February");
    private static final Parameter<Integer> POINTS =
            Parameter.required("rows", Types.between(1, MAX_STREAM_LENGTH), "number of points");
    private static final Parameter<Double> TURNS = Parameter.withDefault(
            "turns",
            Types.NUMBER.where(turns -> turns >= 0 && turns <= 1000, "from 0 to 1000"),
            Quantity.of(1.5),
            "turns of each spiral");
    private static final Parameter<Double> NOISE = Parameter.withDefault(
            "noise", Types.SHARE, Quantity.of(0.03), "scatter of the points, relative to the radius");
    private static final Parameter<Integer> COMPONENTS =
            Parameter.required("components", Types.between(1, Pca.MAX_FEATURES), "number to keep");

    public static final List<Builtin> ALL = List.of(
            Builtin.declare("table", "Labelled rows of numbers and categories from a file.")
                    .as(List.of(FILE, LABEL, FEATURES, ROWS, HEADER, DECIMAL, SHEET, EXACT_NAMES), DataBuiltins::table),
            Builtin.declare(
                            "series",
                            "Windows of a time series, each labelled with a later value or a target. It is split in time order, with a gap.")
                    .as(
                            List.of(
                                    FILE, LAGS, HORIZON, SERIES, ROWS, HEADER, DECIMAL, SHEET, INPUT, TARGET, TIME,
                                    DAY_FIRST),
                            DataBuiltins::series),
            Builtin.declare("header_bits", "Each window of a random bit stream, labelled 1 where it holds the header.")
                    .as(List.of(BITS, LENGTH, ROWS), DataBuiltins::headerBits),
            Builtin.declare(
                            "spirals",
                            "Points on two interleaved spirals, which no linear or quadratic model can separate.")
                    .as(
                            List.of(POINTS, TURNS, NOISE),
                            call -> data(
                                    "spirals(…)", new Spirals(call.get(POINTS), call.get(TURNS), call.get(NOISE)))),
            Builtin.declare("pca", "The leading principal components of the training rows.")
                    .as(
                            List.of(COMPONENTS),
                            call -> encoding("pca(" + call.get(COMPONENTS) + ")", new Pca(call.get(COMPONENTS)))));

    private DataBuiltins() {}

    public static Value data(String text, DataSource source) {
        return new Opaque(DATA, text, source);
    }

    public static Value encoding(String text, Recipe recipe) {
        return new Opaque(ENCODING, text, recipe);
    }

    private static Value table(Arguments call) {
        return data(
                "table(…)",
                new TableSource(
                        call.get(FILE),
                        call.find(LABEL).orElse(List.of()),
                        call.find(FEATURES).orElse(List.of()),
                        options(call),
                        Optional.empty()));
    }

    private static Value series(Arguments call) {
        boolean driven = call.has(INPUT) || call.has(TARGET);
        if (driven && (call.has(SERIES) || call.has(INPUT) != call.has(TARGET))) {
            throw new CompileError(
                    TrainCode.UNTRAINABLE,
                    call.spanOf(call.has(INPUT) ? INPUT : TARGET),
                    "`input` and `target` must be given together, instead of `column`",
                    "give both, or only `column` to predict a series from its own past");
        }
        List<Integer> horizons = call.find(HORIZON).orElse(List.of(driven ? 0 : 1));
        if (!driven && horizons.contains(0)) {
            throw new CompileError(
                    LanguageCode.OUT_OF_RANGE,
                    call.spanOf(HORIZON),
                    "at a horizon of 0 the label is the window's own last value",
                    "use 1 or more, or give `input` and `target`");
        }
        return data(
                "series(…)",
                new SeriesSource(
                        call.get(FILE),
                        call.find(driven ? INPUT : SERIES).orElse(List.of()),
                        call.find(TARGET).orElse(List.of()),
                        call.get(LAGS),
                        horizons,
                        new TimeOptions(call.find(TIME), call.find(DAY_FIRST)),
                        options(call)));
    }

    private static Table.Options options(Arguments call) {
        return new Table.Options(
                call.find(ROWS).orElse(Integer.MAX_VALUE),
                call.find(HEADER),
                call.find(DECIMAL),
                call.find(SHEET),
                call.find(EXACT_NAMES));
    }

    private static Value headerBits(Arguments call) {
        List<Integer> header = call.get(BITS);
        int windows = call.get(LENGTH) - header.size() + 1;
        if (windows < 1) {
            throw new CompileError(
                    LanguageCode.OUT_OF_RANGE,
                    call.spanOf(LENGTH),
                    "this stream is shorter than the header",
                    "use thousands of bits");
        }
        int rows = Math.min(windows, call.find(ROWS).orElse(windows));
        return data("header_bits(…)", new HeaderBits(header, rows + header.size() - 1));
    }
}
