package org.meshc.runtime.io;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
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
import org.apache.commons.io.function.IOSupplier;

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
     * @param notRenewed the files and folders that only other runs wrote, by name
     */
    public record CommitSummary(Map<Path, Path> diverted, List<String> notRenewed) {}

    private static final Duration TIMEOUT = Duration.ofMinutes(1);

    private final Path folder;
    private final Duration timeout;
    private final List<Path> created;
    private final Staging staging;
    private final Set<Path> inputs = new HashSet<>();
    private final Set<Path> retired = new LinkedHashSet<>();
    private final Thread onInterrupt = new Thread(this::discard);
    private FileRecord record;

    private OutputFolder(Path folder, List<Path> created, Duration timeout) throws IOException {
        this.folder = folder;
        this.timeout = timeout;
        this.created = created;
        staging = Staging.create(folder);
        try {
            record = exclusively(() -> new FileRecord(folder, inputs));
        } catch (IOException | InputException failure) {
            staging.delete();
            throw failure;
        }
    }

    /** Makes the folder if need be, proves that it can be written, and clears up after runs that were killed. */
    public static OutputFolder open(Path folder) {
        return open(folder, TIMEOUT);
    }

    /** Waits at most this long for another run's commit. */
    static OutputFolder open(Path folder, Duration timeout) {
        List<Path> missing = new ArrayList<>();
        for (Path path = folder.toAbsolutePath(); path != null && !Files.exists(path); path = path.getParent()) {
            missing.add(path);
        }
        try {
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            recoverAbandoned(folder);
            OutputFolder output = new OutputFolder(folder, missing, timeout);
            Runtime.getRuntime().addShutdownHook(output.onInterrupt);
            return output;
        } catch (IOException failure) {
            String message = "cannot write in this folder: " + InputException.reason(failure);
            throw new InputException(InputException.Kind.UNWRITABLE_FILE, message, folder);
        }
    }

    private static void recoverAbandoned(Path folder) throws IOException {
        for (Staging abandoned : Staging.abandoned(folder)) {
            try {
                if (Files.exists(abandoned.whole())) {
                    abandoned.dropReplaced();
                    new Commit(folder, abandoned, Set.of()).run(List.of(), true);
                }
            } finally {
                abandoned.delete();
            }
        }
    }

    /** Does work that needs the folder's files and its record to agree, while no other run changes them. */
    private <T> T exclusively(IOSupplier<T> work) throws IOException {
        long start = System.nanoTime();
        Optional<String> other = staging.tryToMarkBusy(folder);
        while (other.isPresent()) {
            if (System.nanoTime() - start > timeout.toNanos()) {
                String message = "another run of meshc is writing to this folder (" + other.get()
                        + "); let it finish, delete those files if it was killed, or choose another folder with -o";
                throw new InputException(InputException.Kind.UNWRITABLE_FILE, message, folder);
            }
            // A random pause keeps two runs from blocking each other again.
            LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(1_000_000, 20_000_000));
            recoverAbandoned(folder);
            other = staging.tryToMarkBusy(folder);
        }
        try {
            return work.get();
        } finally {
            staging.markIdle();
        }
    }

    /** Keeps what the run reads from being replaced. A folder that holds the whole output folder is exempt. */
    public synchronized void protect(Collection<Path> read) {
        for (Path input : read) {
            try {
                if (Files.exists(input) && !folder.toRealPath().startsWith(input.toRealPath())) {
                    inputs.add(input.toRealPath());
                }
            } catch (IOException notAFile) {
                // A pipe has no real path, and cannot be replaced.
            }
        }
    }

    /** Refuses now, before any work, a file that could not be put in place. */
    public synchronized void expect(Path file) {
        try {
            Optional<String> objection = objection(file);
            if (objection.isPresent()) {
                throw new IOException(objection.get() + "; move it, or choose another folder with -o");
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
    private Optional<String> objection(Path file) throws IOException {
        try {
            if (record.objection(file).isEmpty()) {
                return Optional.empty();
            }
        } catch (NoSuchFileException replacedMeanwhile) {
            // Checked again below.
        }
        return exclusively(() -> {
            record = new FileRecord(folder, inputs);
            return record.objection(file);
        });
    }

    /** Makes the commit remove an earlier run's file, or folder of files, which would be mistaken for this run's. */
    public synchronized void retire(Path path) {
        retired.add(path);
    }

    /** Where to write a file, or a folder of files, that is meant for this path in the output folder. */
    public Path staged(Path path) {
        return staging.partial().resolve(folder.relativize(path));
    }

    /** Puts all that was staged in place. Where a user's file has the name, such as a filled-in template, ours goes beside it. */
    public CommitSummary commit() {
        return commit(true);
    }

    /** Commits files that are the user's from now on, and so are not recorded. */
    public void handOver() {
        commit(false);
    }

    private synchronized CommitSummary commit(boolean recorded) {
        try {
            return exclusively(() -> {
                Files.move(staging.partial(), staging.whole());
                return new Commit(folder, staging, inputs).run(retired, recorded);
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
