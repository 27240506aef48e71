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
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Moves a run's staged files into place: first the old ones out, then the record, then the new ones in. So the folder never
 * mixes two runs, and doing it again after a kill at any point finishes the job. A move that fails undoes those before it.
 */
final class Commit {
    private record Move(Path from, Path to) {}

    private final Staging staging;
    private final Ownership ownership;
    private final Path folder;
    private final Path aside;
    private final Map<String, FileRecord.Stamp> record;
    private final Map<Path, Move> departures = new LinkedHashMap<>();
    private final List<Move> arrivals = new ArrayList<>();
    private final Map<Path, Path> diverted = new LinkedHashMap<>();

    Commit(Staging staging, Ownership ownership) {
        this.staging = staging;
        this.ownership = ownership;
        folder = ownership.folder();
        record = new TreeMap<>(ownership.record());
        aside = Stream.iterate(1, number -> number + 1)
                .map(number -> folder.resolve("earlier-" + number))
                .filter(path -> !Files.exists(path, LinkOption.NOFOLLOW_LINKS))
                .findFirst()
                .orElseThrow();
    }

    /** Takes the files, and folders of files, whose earlier versions must go even if this run has no new ones, and whether to list the new ones in the record. */
    OutputFolder.Outcome run(Collection<Path> retired, boolean recorded) throws IOException {
        for (Path staged : filesIn(staging.whole(), Integer.MAX_VALUE)) {
            admit(staged);
        }
        for (Path path : retired) {
            for (Path file : filesIn(path, 1)) {
                if (!departures.containsKey(file)) {
                    evict(file, ownership.claimOn(file));
                }
            }
        }
        List<Move> moves = new ArrayList<>(departures.values());
        if (recorded) {
            moves.addAll(renewRecord());
        }
        moves.addAll(arrivals);
        perform(moves);
        return new OutputFolder.Outcome(diverted, Optional.of(aside).filter(Files::exists), notRenewed());
    }

    private List<Move> renewRecord() throws IOException {
        Path file = folder.resolve(FileRecord.NAME);
        Path renewed = Files.createDirectories(staging.replaced()).resolve(FileRecord.NAME + ".new");
        Move in = new Move(Files.writeString(renewed, FileRecord.text(record)), file);
        return Files.exists(file, LinkOption.NOFOLLOW_LINKS)
                ? List.of(new Move(file, staging.replaced().resolve(FileRecord.NAME)), in)
                : List.of(in);
    }

    private void admit(Path staged) throws IOException {
        Path wanted = folder.resolve(staging.whole().relativize(staged));
        Path file = wanted;
        Ownership.Claim claim = ownership.claimOn(file);
        for (int number = 2; !claim.givesWay(); number++) {
            file = wanted.resolveSibling(
                    String.valueOf(wanted.getFileName()).replaceFirst("(\\.[^.]*)?$", "-" + number + "$1"));
            claim = ownership.claimOn(file);
            diverted.put(wanted, file);
        }
        boolean same = claim == Ownership.Claim.UNRECORDED && Files.mismatch(file, staged) < 0;
        evict(file, same ? Ownership.Claim.RECORDED : claim);
        record.put(FileRecord.nameOf(file, folder), FileRecord.Stamp.of(staged));
        arrivals.add(new Move(staged, file));
    }

    private void evict(Path file, Ownership.Claim claim) {
        if (claim == Ownership.Claim.RECORDED || claim == Ownership.Claim.UNRECORDED) {
            Path home = claim == Ownership.Claim.RECORDED ? staging.replaced() : aside;
            departures.put(file, new Move(file, home.resolve(folder.relativize(file))));
            record.remove(FileRecord.nameOf(file, folder));
        }
    }

    private void perform(List<Move> moves) throws IOException {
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

    private List<String> notRenewed() {
        Set<String> names =
                record.keySet().stream().map(Commit::outermost).collect(Collectors.toCollection(TreeSet::new));
        arrivals.forEach(move -> names.remove(outermost(FileRecord.nameOf(move.to, folder))));
        return List.copyOf(names);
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
