package org.meshc.runtime.data.table;

import java.util.List;
import java.util.Optional;
import org.meshc.runtime.modelfile.archive.Archive;

/**
 * What the user has said about the time of a series. A model keeps it for new rows.
 *
 * @param columns those that give the time, which are none if the rows are to be taken as they come
 * @param dayFirst whether 01/02/2024 is the first of February
 */
public record TimeOptions(Optional<List<ColumnRef>> columns, Optional<Boolean> dayFirst) {
    public static final TimeOptions FROM_FILE = new TimeOptions(Optional.empty(), Optional.empty());

    /** These, with the other's wherever these say nothing. */
    TimeOptions or(TimeOptions other) {
        return new TimeOptions(columns.or(other::columns), dayFirst.or(other::dayFirst));
    }

    /** The same, but with the columns named as they are in this table. Where they have no names, the time is found. */
    TimeOptions byName(Table table) {
        Optional<List<String>> names = columns.map(refs -> Schema.namesOf(ColumnRef.in(table, refs)));
        return new TimeOptions(names.filter(all -> !all.contains("")).map(ColumnRef::named), dayFirst);
    }

    /** Options that {@link #byName} gave, for another table. If it lacks those columns, its time is found. */
    TimeOptions within(Table table) {
        boolean found =
                names(columns.orElse(List.of())).stream().map(table::find).allMatch(Optional::isPresent);
        return found ? this : new TimeOptions(Optional.empty(), dayFirst);
    }

    private static List<String> names(List<ColumnRef> refs) {
        return refs.stream().map(ref -> ((ColumnRef.Named) ref).name()).toList();
    }

    /** Saves options that {@link #byName} gave. */
    void save(Archive archive) {
        columns.ifPresent(refs -> archive.putTexts("time", names(refs)));
        dayFirst.ifPresent(first -> archive.putInts("day_first", first ? 1 : 0));
    }

    static TimeOptions load(Archive archive) {
        return new TimeOptions(
                Optional.of("time").filter(archive::has).map(archive::texts).map(ColumnRef::named),
                Optional.of("day_first").filter(archive::has).map(name -> archive.integer(name) == 1));
    }
}
