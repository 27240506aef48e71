package org.meshc.runtime.io;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A hidden folder within the output folder, where one run's files wait until all are written. The run holds a file lock
 * in it, which the system releases however the run ends, so a later run can tell that it was abandoned.
 *
 * <p>Some cluster file systems have no locks. A run that gets none has no lock file, so its folder is never taken for
 * abandoned.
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
        return create(folder, Staging::tryLock);
    }

    /** @param locking tries to lock a file, and tells whether it did */
    static Staging create(Path folder, Predicate<FileChannel> locking) throws IOException {
        Path root = Files.createTempDirectory(folder, ownPrefix());
        Path unlocked = root.resolve(LOCK + ".new");
        Staging staging =
                new Staging(root, FileChannel.open(unlocked, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE));
        // The file gets its name only once it is locked, since another run takes over any such file that it can lock.
        if (locking.test(staging.lock)) {
            Files.move(unlocked, root.resolve(LOCK));
        }
        Files.createDirectory(staging.partial());
        return staging;
    }

    /** Takes over those of runs that were killed. This process's own are left unopened: closing one would unlock it. */
    static List<Staging> abandoned(Path folder) throws IOException {
        List<Staging> found = new ArrayList<>();
        for (String name : namesIn(folder)) {
            Path root = folder.resolve(name);
            if (!name.startsWith(ownPrefix()) && !Files.isSymbolicLink(root) && Files.isWritable(root.resolve(LOCK))) {
                try {
                    FileChannel lock = FileChannel.open(root.resolve(LOCK), StandardOpenOption.WRITE);
                    if (tryLock(lock)) {
                        found.add(new Staging(root, lock));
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

    private static List<String> namesIn(Path folder) {
        return List.of(
                Objects.requireNonNullElse(folder.toFile().list((in, name) -> name.startsWith(PREFIX)), new String[0]));
    }

    /**
     * Marks this run as the one that uses the folder's record, unless another has that mark. Each sets its mark before
     * it looks for others, so two never both succeed, even on a file system without locks.
     *
     * @return a description of the other run, or nothing if this one now has the mark
     */
    Optional<String> tryToMarkBusy(Path folder) throws IOException {
        Files.createFile(root.resolve(BUSY));
        for (String name : namesIn(folder)) {
            if (!root.endsWith(name) && Files.exists(folder.resolve(name).resolve(BUSY))) {
                markIdle();
                String process = name.substring(PREFIX.length()).split("-", 2)[0];
                return Optional.of("process " + process + ", whose temporary files are in " + name);
            }
        }
        return Optional.empty();
    }

    void markIdle() {
        root.resolve(BUSY).toFile().delete();
    }

    /** In a container every run has the same process number, so the start time goes with it. */
    private static String ownPrefix() {
        ProcessHandle process = ProcessHandle.current();
        long started = process.info().startInstant().orElse(Instant.EPOCH).toEpochMilli();
        return PREFIX + process.pid() + "-" + started + "-";
    }

    private static boolean tryLock(FileChannel file) {
        try {
            return file.tryLock() != null;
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

    /** Drops the replaced files of a killed run. If it died between the old record and the new, the old one returns. */
    void dropReplaced() throws IOException {
        Path record = root.resolveSibling(FileRecord.NAME);
        if (!Files.exists(record) && Files.exists(replaced().resolve(FileRecord.NAME))) {
            Files.move(replaced().resolve(FileRecord.NAME), record);
        }
        deleteTree(replaced());
    }

    /** The lock goes last, so that whatever cannot be removed now is found by the next run. */
    void delete() {
        // Renamed first, so that a kill halfway cannot leave an incomplete folder under the name of a complete one.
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
            return paths.sorted(Comparator.reverseOrder()).map(Path::toFile).allMatch(File::delete);
        } catch (IOException | UncheckedIOException failure) {
            return !Files.exists(tree);
        }
    }
}
