package org.meshc.runtime.io;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Moves a run's staged files into place: first the old ones out, then the record, then the new ones in. So the folder
 * never mixes two runs, and repeating the commit after a kill at any point completes it. If a move fails, those before
 * it are undone.
 */
final class Commit {
    private record Move(Path from, Path to) {}

    private final Path folder;
    private final Staging staging;
    private final FileRecord record;
    private final Set<Move> removals = new LinkedHashSet<>();
    private final List<Move> additions = new ArrayList<>();
    private final Map<Path, Path> diverted = new LinkedHashMap<>();

    Commit(Path folder, Staging staging, Set<Path> inputs) throws IOException {
        this.folder = folder;
        this.staging = staging;
        record = new FileRecord(folder, inputs);
    }

    /**
     * Performs the moves.
     *
     * @param retired files, and folders of files, whose earlier versions must go even if this run has no new ones
     * @param recorded whether to list the new files in the record
     */
    OutputFolder.CommitSummary run(Collection<Path> retired, boolean recorded) throws IOException {
        for (Path path : retired) {
            for (Path file : filesIn(path, 1)) {
                if (record.objection(file).isEmpty()) {
                    remove(file);
                }
            }
        }
        for (Path staged : filesIn(staging.whole(), Integer.MAX_VALUE)) {
            add(staged);
        }
        removals.forEach(move -> record.remove(move.from));
        Set<String> notRenewed =
                record.names().stream().map(Commit::outermost).collect(Collectors.toCollection(TreeSet::new));
        for (Move addition : additions) {
            record.add(addition.to, addition.from);
            notRenewed.remove(outermost(record.nameOf(addition.to)));
        }
        if (recorded) {
            Path renewed = Files.createDirectories(staging.replaced()).resolve(FileRecord.NAME + ".new");
            remove(folder.resolve(FileRecord.NAME));
            additions.add(0, new Move(Files.writeString(renewed, record.text()), folder.resolve(FileRecord.NAME)));
        }
        perform(Stream.concat(removals.stream(), additions.stream()).toList());
        return new OutputFolder.CommitSummary(diverted, List.copyOf(notRenewed));
    }

    /** Where a file of the user's has the name, the new one gets a number after its own. */
    private void add(Path staged) throws IOException {
        Path wanted = folder.resolve(staging.whole().relativize(staged));
        Path file = wanted;
        for (int number = 2; record.objection(file).isPresent(); number++) {
            String name = String.valueOf(wanted.getFileName());
            file = wanted.resolveSibling(name.replaceFirst("(\\.[^.]*)?$", "-" + number + "$1"));
            diverted.put(wanted, file);
        }
        remove(file);
        additions.add(new Move(staged, file));
    }

    private void remove(Path file) {
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            removals.add(new Move(file, staging.replaced().resolve(folder.relativize(file))));
        }
    }

    private static void perform(List<Move> moves) throws IOException {
        Deque<Move> done = new ArrayDeque<>();
        for (Move move : moves) {
            try {
                Files.createDirectories(move.to.resolveSibling(""));
                Files.move(move.from, move.to);
                done.push(move);
            } catch (IOException failure) {
                for (Move undone : done) {
                    Files.move(undone.to, undone.from);
                }
                throw InputException.unwritable(Staging.destinationOf(move.to), failure);
            }
        }
    }

    private static String outermost(String name) {
        return name.split("/", 2)[0];
    }

    private static List<Path> filesIn(Path path, int depth) throws IOException {
        if (!Files.exists(path)) {
            return List.of();
        }
        try (Stream<Path> paths = Files.walk(path, depth, FileVisitOption.FOLLOW_LINKS)) {
            return paths.filter(Files::isRegularFile).sorted().toList();
        } catch (UncheckedIOException failure) {
            throw Objects.requireNonNull(failure.getCause());
        }
    }
}
