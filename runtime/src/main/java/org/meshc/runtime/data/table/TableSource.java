package org.meshc.runtime.data.table;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.meshc.runtime.data.Dataset;
import org.meshc.runtime.data.Labels;
import org.meshc.runtime.data.Task;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.text.Wording;

/**
 * A data set in a table.
 *
 * @param labels the column to predict, or several of numbers, or none for the usual one
 * @param features the columns to use, or none to use all that can serve
 */
public record TableSource(
        Path file, List<ColumnRef> labels, List<ColumnRef> features, Table.Options options, Optional<ColumnRef> group)
        implements Groupable {
    private static final int MAX_CATEGORIES = 100;

    /** Up to this many distinct values are categories, whatever they look like. */
    private static final int FEW_CATEGORIES = 10;

    /** In fewer rows than this, a feature can follow the label by chance. */
    private static final int MIN_REPEATED_ROWS = 20;

    public TableSource {
        labels = List.copyOf(labels);
        features = List.copyOf(features);
    }

    @Override
    public TableSource groupedBy(ColumnRef column) {
        return new TableSource(file, labels, features, options, Optional.of(column));
    }

    public static TableSource of(Path file) {
        return new TableSource(file, List.of(), List.of(), Table.Options.DEFAULT, Optional.empty());
    }

    @Override
    public List<Path> files() {
        return List.of(file);
    }

    @Override
    public Dataset load(Task task, Seed seed) {
        Table table = Table.read(file, options);
        List<String> notes = new ArrayList<>(table.notes());
        Optional<Column> groups = group.map(ref -> ref.in(table));
        List<Column> taken = new ArrayList<>(groups.stream().toList());
        List<Column> targets =
                labels.isEmpty() ? List.of(LabelColumn.choose(table, taken)) : ColumnRef.in(table, labels);
        taken.addAll(targets);
        Labels answers = LabelColumn.read(targets, task, Optional.empty(), notes);
        List<Column> chosen = features.isEmpty()
                ? usable(table, taken, answers, notes)
                : checked(table, ColumnRef.in(table, features), targets);
        chosen.forEach(column -> describe(column, answers, notes));
        Column first = targets.get(0);
        boolean guessed = labels.isEmpty() && !LabelColumn.isNamedAsOne(first) && task == Task.CLASSIFY;
        if (guessed && first.isNumeric() && !chosen.stream().allMatch(Column::isNumeric)) {
            notes.add("took " + first.mention() + " as the label because it is last; `label =` chooses another");
        }
        return dataset(new TableSamples(table, chosen, targets), answers, notes, Groupable.groups(groups, notes));
    }

    @Override
    public Dataset loadLike(Dataset training, Seed seed) {
        Task task = training.labels().task();
        if (!(training.samples() instanceof TableSamples known)
                || known.labels().isEmpty()) {
            return load(task, seed);
        }
        Table table = Table.read(file, options);
        List<String> notes = new ArrayList<>(table.notes());
        List<Column> targets = labels.isEmpty()
                ? known.labels().stream().map(like -> counterpart(like, table)).toList()
                : Schema.inTest(table, labels, known.labels());
        if (targets.size() != known.labels().size()) {
            throw table.fault("`label` names " + Wording.count(targets.size(), "column") + " here, but "
                    + known.labels().size() + " in the training data");
        }
        Labels answers = LabelColumn.read(targets, task, Optional.of(training.labels()), notes);
        List<Column> chosen = features.isEmpty() ? List.of() : Schema.inTest(table, features, known.features());
        return dataset(new TableSamples(table, checked(table, chosen, targets), targets), answers, notes, new int[0]);
    }

    /** The column with the same name, or else as far from the end. */
    private static Column counterpart(Column like, Table table) {
        ColumnRef fromEnd =
                new ColumnRef.Indexed(like.index() - like.table.columns().size());
        return table.hasHeader() && !like.name().isEmpty() ? table.column(like.name()) : fromEnd.in(table);
    }

    private Dataset dataset(TableSamples samples, Labels answers, List<String> notes, int[] groups) {
        List<String> titles = samples.features().stream().map(Column::title).toList();
        String label = Table.titles(samples.labels());
        return new Dataset(String.valueOf(file.getFileName()), samples, titles, answers, label, notes, groups);
    }

    private static List<Column> checked(Table table, List<Column> asked, List<Column> targets) {
        Set<Column> seen = new HashSet<>();
        for (Column column : asked) {
            Optional<String> obstacle = targets.contains(column)
                    ? Optional.of("it is the label")
                    : seen.add(column) ? obstacle(column) : Optional.of("it is listed twice");
            if (obstacle.isPresent()) {
                throw table.fault(column.mention() + " cannot be a feature: " + obstacle.get());
            }
        }
        return asked;
    }

    private static List<Column> usable(Table table, List<Column> taken, Labels labels, List<String> notes) {
        List<Column> usable = new ArrayList<>();
        for (Column column : table.columns(each -> !taken.contains(each) && !each.isPadding())) {
            Optional<String> obstacle =
                    Identifiers.isIdentifier(table, column) ? Optional.of("it identifies the rows") : obstacle(column);
            obstacle.ifPresentOrElse(
                    reason -> notes.add("left out " + column.mention() + ": " + reason), () -> usable.add(column));
        }
        if (usable.isEmpty()) {
            throw table.fault("no column is left to be a feature (" + String.join("; ", notes)
                    + "); name the columns to use with `features =`");
        }
        List<Column> repeats = usable.stream()
                .filter(column -> table.rows() >= MIN_REPEATED_ROWS && LabelColumn.isRepeatedBy(labels, column))
                .toList();
        if (repeats.size() < usable.size()) {
            repeats.forEach(column -> notes.add("left out " + column.mention() + ": it repeats the label"));
            usable.removeAll(new HashSet<>(repeats));
        }
        return usable;
    }

    /** Why a column can be neither numbers nor categories. */
    private static Optional<String> obstacle(Column column) {
        if (column.isEmpty()) {
            return Optional.of("it has no values");
        }
        if (column.isNumeric()) {
            return Optional.empty();
        }
        Labels categories = column.categories();
        int count = categories.classes().size();
        if (column.written().classes().size() == 1 && categories.labelled().length == column.rows()) {
            return Optional.of("it is the same in every row");
        }
        requireNoUnits(column, categories);
        return count > MAX_CATEGORIES || (count > FEW_CATEGORIES && 2 * count > column.rows())
                ? Optional.of("it holds " + count + " different texts, too many for categories")
                : Optional.empty();
    }

    /** Measurements such as {@code 5.1 cm} or {@code $12} would otherwise be taken for categories. */
    private static void requireNoUnits(Column column, Labels categories) {
        Pattern quantity = Pattern.compile("[\\p{Sc}<>~']? ?[-+]?\\d[\\d.,' \u202f]*+[^\\d]{0,12}");
        List<String> names = categories.classes();
        long quantities = names.stream().filter(quantity.asMatchPredicate()).count();
        if (names.size() > FEW_CATEGORIES && 2 * quantities > names.size()) {
            IntStream odd =
                    Arrays.stream(categories.labelled()).filter(row -> !Numerals.looksNumeric(column.text(row)));
            String fix = "keep only the numbers, or leave the column out with `features =`";
            throw column.badValue(odd.findFirst().orElse(0), "is a number with other characters around it; " + fix);
        }
    }

    private static void describe(Column column, Labels labels, List<String> notes) {
        boolean numeric = column.isNumeric();
        if (!numeric) {
            column.checkSpellings(notes);
            notes.add(column.mention() + " holds categories: "
                    + Wording.listed(column.categories().classes()));
        }
        if (LabelColumn.isRepeatedBy(labels, column)) {
            notes.add(column.mention() + " leaks the label");
        }
        ColumnEncoding.missing(column, numeric).ifPresent(notes::add);
    }
}
