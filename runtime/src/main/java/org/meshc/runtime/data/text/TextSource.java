package org.meshc.runtime.data.text;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.meshc.runtime.data.ClassFolders;
import org.meshc.runtime.data.Dataset;
import org.meshc.runtime.data.Labels;
import org.meshc.runtime.data.Task;
import org.meshc.runtime.data.table.Column;
import org.meshc.runtime.data.table.ColumnRef;
import org.meshc.runtime.data.table.Groupable;
import org.meshc.runtime.data.table.Identifiers;
import org.meshc.runtime.data.table.LabelColumn;
import org.meshc.runtime.data.table.Table;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.math.Seed;

/**
 * Labelled texts, in a table or in a folder for each class.
 *
 * @param column the texts' column, if not the longest
 */
public record TextSource(
        Path file,
        Optional<ColumnRef> label,
        Optional<ColumnRef> column,
        Table.Options options,
        Optional<ColumnRef> group)
        implements Groupable {

    @Override
    public TextSource groupedBy(ColumnRef groups) {
        return new TextSource(file, label, column, options, Optional.of(groups));
    }

    @Override
    public List<Path> files() {
        return List.of(file);
    }

    @Override
    public Dataset load(Task task, Seed seed) {
        return read(task, Optional.empty());
    }

    @Override
    public Dataset loadLike(Dataset training, Seed seed) {
        return read(training.labels().task(), Optional.of(training));
    }

    private Dataset read(Task task, Optional<Dataset> training) {
        if (Files.isDirectory(file)) {
            if (group.isPresent()) {
                throw InputException.badData(file, "a folder has no column for `group`; put the texts in a table");
            }
            ClassFolders folders = ClassFolders.read(file, TextFiles.ENDINGS, options.rows());
            Texts texts = Texts.ofFiles(
                    folders.files(), new TextLayout("", folders.labels().classes()));
            Dataset data = folders.dataset(file, texts, "the text of each file", task);
            return training.map(data::spelledLike).orElse(data);
        }
        Table table = Table.read(file, options);
        Optional<Column> asked =
                label.map(ref -> ref.in(table)).or(() -> training.flatMap(data -> named(table, data.label())));
        String known = training.isPresent() && training.get().samples() instanceof Texts earlier
                ? earlier.layout().column()
                : "";
        Column texts = column.map(ref -> ref.in(table))
                .or(() -> named(table, known))
                .or(() -> TextLayout.longest(others(table, asked)))
                .filter(found -> !asked.equals(Optional.of(found)) && !found.isNumeric())
                .orElseThrow(() -> table.fault("no column of text was found beside the label; name it with `column =`,"
                        + " or read numbers with `table`"));
        Optional<Column> groups = group.map(ref -> ref.in(table));
        Column labelColumn = asked.orElseGet(() -> labelBeside(table, texts, groups));
        List<String> notes = new ArrayList<>(table.notes());
        Labels labels = LabelColumn.read(labelColumn, task, training.map(Dataset::labels), notes);
        others(table, Optional.of(labelColumn)).stream()
                .filter(other -> !other.equals(texts) && !groups.equals(Optional.of(other)))
                .forEach(other -> notes.add("left out " + other.mention()));
        int[] numbers = Groupable.groups(groups, notes);
        Texts samples = Texts.of(table.rows(), texts::text, new TextLayout(texts.name(), labels.classes()));
        List<String> features = List.of("the text of " + texts.mention());
        return new Dataset(
                String.valueOf(file.getFileName()), samples, features, labels, labelColumn.title(), notes, numbers);
    }

    private static Optional<Column> named(Table table, String name) {
        return name.isEmpty() ? Optional.empty() : table.find(name);
    }

    private static List<Column> others(Table table, Optional<Column> taken) {
        return table.columns(other -> !taken.equals(Optional.of(other)) && !other.isEmpty());
    }

    /** The only other column that is no identifier, or the one whose name says that it is the label. */
    private static Column labelBeside(Table table, Column texts, Optional<Column> groups) {
        List<Column> candidates = others(table, Optional.of(texts)).stream()
                .filter(other -> !Identifiers.isIdentifier(table, other) && !groups.equals(Optional.of(other)))
                .toList();
        if (candidates.isEmpty()) {
            throw table.fault(
                    "training needs a label beside each text; separate the two with a tab, or save them as CSV");
        }
        List<Column> named = candidates.size() == 1
                ? candidates
                : candidates.stream().filter(LabelColumn::isNamedAsOne).toList();
        if (named.size() != 1) {
            throw table.fault("the label could be any of " + Table.titles(candidates) + "; choose it with `label =`");
        }
        return named.get(0);
    }
}
