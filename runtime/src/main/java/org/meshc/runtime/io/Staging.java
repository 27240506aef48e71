package org.meshc.runtime.io;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A hidden folder within the output folder, where one run's files wait until all are written. The run holds a lock in it,
 * which the system releases however the run ends, so a later run can tell what was abandoned.
 */
final class Staging {
    private static final String PREFIX = ".meshc-partial-";
    private static final String LOCK = "lock";
    private static final String BUSY = "busy";

    private final Path root;
    private final FileChannel lock;

    private Staging(Path root, FileChannel lock) {
        this.root = root;
        this.lock = lock;
    }

    static Staging create(Path folder) throws IOException {
        Path root = Files.createTempDirectory(folder, ownPrefix());
        // The file gets its name once it is locked, or a run that starts now would take this one for abandoned.
        Path unnamed = root.resolve(LOCK + ".new");
        FileChannel lock = FileChannel.open(unnamed, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        acquire(lock);
        Files.move(unnamed, root.resolve(LOCK));
        Files.createDirectory(new Staging(root, lock).partial());
        return new Staging(root, lock);
    }

    /** Takes over those of runs that were killed. This process's own are left unopened: closing one would unlock it. */
    static List<Staging> abandoned(Path folder) throws IOException {
        List<Staging> found = new ArrayList<>();
        for (String name : Objects.requireNonNullElse(folder.toFile().list(), new String[0])) {
            Path file = folder.resolve(name).resolve(LOCK);
            if (name.startsWith(PREFIX)
                    && !name.startsWith(ownPrefix())
                    && !Files.isSymbolicLink(folder.resolve(name))
                    && Files.isWritable(file)) {
                try {
                    FileChannel lock = FileChannel.open(file, StandardOpenOption.WRITE);
                    if (acquire(lock)) {
                        found.add(new Staging(folder.resolve(name), lock));
                    } else {
                        lock.close();
                    }
                } catch (NoSuchFileException finished) {
                    // That run has just removed its own folder.
                }
            }
        }
        return found;
    }

    /**
     * Marks this run as the one that uses the folder's record, unless another has that mark. Each sets its mark before it
     * looks for others, so two never both succeed, even on a file system without locks.
     *
     * @return a description of the other run, or nothing if this one now has the mark
     */
    Optional<String> tryToMarkBusy(Path folder) throws IOException {
        Files.createFile(root.resolve(BUSY));
        Optional<String> other = Stream.of(
                        Objects.requireNonNullElse(folder.toFile().list(), new String[0]))
                .filter(name -> name.startsWith(PREFIX) && !name.equals(String.valueOf(root.getFileName())))
                .filter(name -> Files.exists(folder.resolve(name).resolve(BUSY)))
                .findFirst();
        if (other.isPresent()) {
            markIdle();
        }
        return other.map(name ->
                "process " + name.substring(PREFIX.length()).split("-", 2)[0] + ", whose files wait in " + name);
    }

    void markIdle() {
        root.resolve(BUSY).toFile().delete();
    }

    /** In a container every run has the same process number, so the start time goes with it. */
    private static String ownPrefix() {
        ProcessHandle process = ProcessHandle.current();
        return PREFIX + process.pid() + "-"
                + process.info()
                        .startInstant()
                        .map(start -> start.toEpochMilli())
                        .orElse(0L) + "-";
    }

    /** Some cluster file systems have no locks. There a run goes on without one, and nothing counts as abandoned. */
    private static boolean acquire(FileChannel lock) {
        try {
            return lock.tryLock() != null;
        } catch (IOException | OverlappingFileLockException unavailable) {
            return false;
        }
    }

    /** Where a staged path will be once its run is done. Any other path is its own destination. */
    static Path destinationOf(Path path) {
        for (Path inner = path; inner.getParent() != null; inner = inner.getParent()) {
            Path root = inner.getParent();
            if (String.valueOf(root.getFileName()).startsWith(PREFIX)) {
                return root.resolveSibling(inner.relativize(path));
            }
        }
        return path;
    }

    /** The files while they are being written. */
    Path partial() {
        return root.resolve("partial");
    }

    /** The same folder, renamed once all are written. */
    Path whole() {
        return root.resolve("whole");
    }

    /** The files that they replace, until all are in place. */
    Path replaced() {
        return root.resolve("replaced");
    }

    void dropReplaced() {
        deleteTree(replaced());
    }

    /** The lock goes last, so that whatever cannot be removed now is found by the next run. */
    void delete() {
        // Renamed first, so that a kill halfway cannot leave part of a run to pass for whole.
        whole().toFile().renameTo(partial().toFile());
        boolean emptied = Stream.of(partial(), whole(), replaced()).allMatch(Staging::deleteTree);
        markIdle();
        try {
            lock.close();
        } catch (IOException releasedOnExit) {
            return;
        }
        if (emptied) {
            deleteTree(root);
        }
    }

    private static boolean deleteTree(Path tree) {
        try (Stream<Path> paths = Files.walk(tree)) {
            return paths.sorted(Comparator.reverseOrder())
                    .allMatch(path -> path.toFile().delete());
        } catch (IOException | UncheckedIOException failure) {
            return !Files.exists(tree);
        }
    }
}
