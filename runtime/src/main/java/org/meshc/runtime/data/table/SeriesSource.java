package org.meshc.runtime.data.table;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.runtime.data.DataSource;
import org.meshc.runtime.data.Dataset;
import org.meshc.runtime.data.Labels;
import org.meshc.runtime.data.Task;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.text.Wording;

/**
 * Windows of a time series, each labelled with each target in turn at each horizon.
 *
 * @param inputs the columns that fill the windows, or none for the usual one
 * @param targets the columns to predict, or none for the inputs themselves
 * @param horizons how many steps after a window's last value each label lies
 */
public record SeriesSource(
        Path file,
        List<ColumnRef> inputs,
        List<ColumnRef> targets,
        int lags,
        List<Integer> horizons,
        TimeOptions time,
        Table.Options options)
        implements DataSource {
    public SeriesSource {
        inputs = List.copyOf(inputs);
        targets = List.copyOf(targets);
        horizons = List.copyOf(horizons);
    }

    /** Whether a row has one label from a column of its own, which may then hold classes. */
    public boolean canClassify() {
        return targets.size() == 1 && horizons.size() == 1;
    }

    @Override
    public List<Path> files() {
        return List.of(file);
    }

    @Override
    public Dataset load(Task task, Seed seed) {
        Table table = Table.read(file, options);
        List<String> notes = new ArrayList<>();
        Series series = series(table, ColumnRef.in(table, inputs), ColumnRef.in(table, targets), time, notes);
        return dataset(series, task, Optional.empty(), notes);
    }

    @Override
    public Dataset loadLike(Dataset training, Seed seed) {
        Table table = Table.read(file, options);
        if (training.samples() instanceof Series known
                && known.window().lags() == lags
                && known.horizons().equals(horizons)) {
            List<String> notes = new ArrayList<>();
            boolean predictsItself = targets.isEmpty() && known.targets().equals(known.inputs());
            List<Column> given = Schema.inTest(table, inputs, known.inputs());
            List<Column> predicted = Schema.inTest(table, predictsItself ? inputs : targets, known.targets());
            Series series = series(
                    table, given, predicted, time.or(known.window().time().within(table)), notes);
            if (series.inputs().size() == known.inputs().size()
                    && series.targets().size() == known.targets().size()) {
                return dataset(series, training.labels().task(), Optional.of(training.labels()), notes);
            }
        }
        throw table.fault("the test series needs the same lags, horizons and number of columns as the training series");
    }

    private Series series(
            Table table, List<Column> given, List<Column> predicted, TimeOptions clock, List<String> notes) {
        Timeline timeline = Timeline.of(
                table, Stream.concat(given.stream(), predicted.stream()).toList(), clock);
        notes.addAll(timeline.table().notes());
        List<Column> chosen = given.isEmpty()
                ? List.of(usual(timeline, notes))
                : given.stream().distinct().toList();
        List<Column> labels =
                predicted.isEmpty() ? chosen : predicted.stream().distinct().toList();
        for (Column label : labels) {
            if (horizons.contains(0) && chosen.contains(label)) {
                throw table.fault(label.mention()
                        + " is both an input and a target, so a horizon of 0 leaks the label; set `horizon = 1`, or"
                        + " remove it from `input`");
            }
        }
        int width = table.columns().size();
        Lags window = new Lags(Schema.namesOf(chosen), Schema.positionsOf(chosen), width, lags, clock.byName(table));
        return new Series(timeline, window, chosen, labels, horizons);
    }

    /** The only column of numbers beside the time, identifiers and columns that only rise or only fall. */
    private static Column usual(Timeline timeline, List<String> notes) {
        Table table = timeline.table();
        List<Column> others = table.columns(column -> !timeline.columns().contains(column));
        List<Column> numeric =
                table.numericColumns().stream().filter(others::contains).toList();
        if (others.isEmpty()) {
            throw table.fault("this table has times, but no column of numbers");
        }
        if (numeric.size() <= 1) {
            return (numeric.isEmpty() ? others : numeric).get(0);
        }
        List<Column> varying = new ArrayList<>(numeric);
        varying.removeIf(column -> Identifiers.isNamedAsOne(column) || column.isMonotonic());
        if (varying.size() != 1) {
            throw table.fault("the series could be any of " + Table.titles(numeric) + "; choose with `column =`"
                    + (table.hasHeader() ? "" : ", or set `decimal = \",\"` if each line is one number"));
        }
        notes.add("took " + varying.get(0).mention() + " as the series; `column =` chooses another");
        return varying.get(0);
    }

    private Dataset dataset(Series series, Task task, Optional<Labels> training, List<String> notes) {
        Table table = series.table();
        List<String> features = new ArrayList<>();
        for (Column column : series.inputs()) {
            IntStream.range(1 - lags, 1).forEach(step -> features.add(name(column, step)));
        }
        List<String> names = new ArrayList<>();
        List<double[]> values = new ArrayList<>();
        List<String> classes = List.of();
        for (Column column : series.targets()) {
            List<String> aboutColumn = task == Task.CLASSIFY ? notes : new ArrayList<>();
            Labels all = LabelColumn.read(column, task, training, aboutColumn);
            classes = all.classes();
            for (int horizon : horizons) {
                names.add(name(column, horizon));
                values.add(series.ahead(all.values(), horizon));
            }
        }
        Labels labels =
                classes.isEmpty() ? Labels.ofColumns(names, values) : new Labels(classes, values.get(0), List.of());
        int whole = labels.labelled().length;
        if (whole == 0) {
            throw table.fault(
                    "every window has a missing value or a gap in time; use fewer `lags`, or set `time = false`"
                            + " to treat the rows as evenly spaced");
        }
        int broken = table.rows() - series.overlap() - whole;
        if (broken > 0) {
            notes.add("left out " + Wording.count(broken, "row") + " with a missing value or a gap");
        }
        return new Dataset(
                String.valueOf(file.getFileName()), series, features, labels, Wording.listed(names), notes, new int[0]);
    }

    private static String name(Column column, int step) {
        String series = column.name().isEmpty() && column.table.columns().size() == 1 ? "x" : column.title();
        return series + "[t" + (step > 0 ? "+" : "") + (step == 0 ? "" : step) + "]";
    }
}
