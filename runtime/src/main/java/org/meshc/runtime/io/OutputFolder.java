package org.meshc.runtime.io;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/**
 * One run's writing into a folder, as a transaction. The run says what it reads and what it will write, writes to
 * {@link #staged} paths from any thread, and commits. Closing without a commit leaves the folder as it was.
 *
 * <p>Only a file that the folder's record lists, and that is unchanged and unread by this run, is ever replaced or removed.
 * Runs that share a folder take turns to commit.
 */
public final class OutputFolder implements AutoCloseable {
    /**
     * What a commit did besides replacing its own files.
     *
     * @param diverted the names that a user's file held, each with the one that the run's file took instead
     * @param setAside where earlier output that had no record went
     * @param notRenewed the files and folders that only other runs wrote, by name
     */
    public record Outcome(Map<Path, Path> diverted, Optional<Path> setAside, List<String> notRenewed) {}

    @FunctionalInterface
    private interface Turn<T> {
        T run() throws IOException;
    }

    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private final Path folder;
    private final Duration patience;
    private final List<Path> created;
    private final Staging staging;
    private final Set<Path> inputs = new HashSet<>();
    private final Set<Path> retired = new LinkedHashSet<>();
    private final Thread onInterrupt = new Thread(this::discard);
    private Ownership ownership;

    private OutputFolder(Path folder, List<Path> created, Duration patience) throws IOException {
        this.folder = folder;
        this.patience = patience;
        this.created = created;
        staging = Staging.create(folder);
        try {
            ownership = inTurn(() -> Ownership.of(folder, inputs));
        } catch (IOException | InputException failure) {
            staging.delete();
            throw failure;
        }
    }

    /** Makes the folder if need be, proves that it can be written, and clears up after runs that were killed. */
    public static OutputFolder open(Path folder) {
        return open(folder, PATIENCE);
    }

    /** Waits at most this long for another run's commit. */
    static OutputFolder open(Path folder, Duration patience) {
        List<Path> missing = Stream.iterate(
                        folder.toAbsolutePath(),
                        path -> !Files.exists(path) && path.getParent() != null,
                        path -> Objects.requireNonNull(path.getParent()))
                .toList();
        try {
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            recoverAbandoned(folder);
            OutputFolder output = new OutputFolder(folder, missing, patience);
            Runtime.getRuntime().addShutdownHook(output.onInterrupt);
            return output;
        } catch (IOException failure) {
            throw new InputException(
                    InputException.Kind.UNWRITABLE_FILE,
                    "cannot write in this folder: " + InputException.reason(failure),
                    folder);
        }
    }

    private static void recoverAbandoned(Path folder) throws IOException {
        for (Staging abandoned : Staging.abandoned(folder)) {
            try {
                if (Files.exists(abandoned.whole())) {
                    abandoned.dropReplaced();
                    new Commit(abandoned, Ownership.of(folder, Set.of())).run(List.of(), true);
                }
            } finally {
                abandoned.delete();
            }
        }
    }

    /** Does work that needs the folder's files and its record to agree, while no other run changes them. */
    private <T> T inTurn(Turn<T> work) throws IOException {
        long start = System.nanoTime();
        for (Optional<String> other = staging.tryToMarkBusy(folder);
                other.isPresent();
                other = staging.tryToMarkBusy(folder)) {
            if (System.nanoTime() - start > patience.toNanos()) {
                throw new InputException(
                        InputException.Kind.UNWRITABLE_FILE,
                        "another run of meshc is writing to this folder (" + other.get()
                                + "); let it finish, or choose another folder with -o",
                        folder);
            }
            // A random pause keeps two runs from blocking each other again.
            LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(1_000_000, 20_000_000));
            recoverAbandoned(folder);
        }
        try {
            return work.run();
        } finally {
            staging.markIdle();
        }
    }

    /** Hears of files and folders that the run reads. One that holds the whole output folder is no obstacle. */
    public synchronized void protect(Collection<Path> read) {
        for (Path input : read) {
            try {
                if (Files.exists(input) && !folder.toRealPath().startsWith(input.toRealPath())) {
                    inputs.add(input.toRealPath());
                }
            } catch (IOException notAFile) {
                // A pipe has no real path, and is in nobody's way.
            }
        }
    }

    /** Refuses now, before any work, a file that could not be put in place. */
    public synchronized void expect(Path file) {
        try {
            Ownership.Claim claim = claimOn(file);
            if (!claim.givesWay()) {
                throw new IOException(claim.objection + "; move it, or choose another folder with -o");
            }
            Path parent = file.toAbsolutePath().resolveSibling("");
            while (!Files.exists(parent, LinkOption.NOFOLLOW_LINKS)) {
                parent = Objects.requireNonNull(parent.getParent());
            }
            if (!Files.isDirectory(parent) || !Files.isWritable(parent)) {
                throw new IOException(parent.getFileName() + " is not a folder that can be written");
            }
        } catch (IOException failure) {
            throw InputException.unwritable(file, failure);
        }
    }

    /** An objection is checked again, since another run may have committed after the record was read. */
    private Ownership.Claim claimOn(Path file) throws IOException {
        try {
            Ownership.Claim claim = ownership.claimOn(file);
            if (claim.givesWay()) {
                return claim;
            }
        } catch (NoSuchFileException replacedMeanwhile) {
            // Checked again below.
        }
        return inTurn(() -> {
            ownership = Ownership.of(folder, inputs);
            return ownership.claimOn(file);
        });
    }

    /** Has an earlier run's file, or folder of files, go with the commit, since it would pass for this run's. */
    public synchronized void retire(Path path) {
        retired.add(path);
    }

    /** Where to write a file, or a folder of files, that is meant for this path in the output folder. */
    public Path staged(Path path) {
        return staging.partial().resolve(folder.relativize(path));
    }

    /** Puts all that was staged in place. Where a user's file has the name, such as a filled-in template, ours goes beside it. */
    public Outcome commit() {
        return commit(true);
    }

    /** Commits files that are the user's from now on, and so are not recorded. */
    public void handOver() {
        commit(false);
    }

    private synchronized Outcome commit(boolean recorded) {
        try {
            return inTurn(() -> {
                ownership = Ownership.of(folder, inputs);
                Files.move(staging.partial(), staging.whole());
                return new Commit(staging, ownership).run(retired, recorded);
            });
        } catch (IOException failure) {
            throw InputException.unwritable(folder, failure);
        }
    }

    /** Waits for a commit that is under way. Of the folders that were made for the run, only empty ones go. */
    private synchronized void discard() {
        staging.delete();
        created.forEach(path -> path.toFile().delete());
    }

    @Override
    public void close() {
        discard();
        try {
            Runtime.getRuntime().removeShutdownHook(onInterrupt);
        } catch (IllegalStateException shuttingDown) {
            // The hook is running, and does the same.
        }
    }
}
