package org.meshc.runtime.io;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/**
 * The input files and folders of one run, as each was when the run first read it. So a file that is edited meanwhile has one
 * content for the whole run, and a hash of it is that of the bytes that were used. It belongs to the threads that do the run's
 * work, and a thread outside any run reads straight from the disk.
 *
 * <p>Files are held in memory up to a limit. One beyond it is read again, and must then be unchanged.
 */
public final class InputSnapshot {
    private static final ThreadLocal<InputSnapshot> CURRENT = new ThreadLocal<>();

    private final Map<Path, IOSupplier<InputStream>> files = new ConcurrentHashMap<>();
    private final Map<Path, List<Path>> folders = new ConcurrentHashMap<>();
    private final AtomicLong freeBytes;

    private InputSnapshot(long maxBytes) {
        freeBytes = new AtomicLong(maxBytes);
    }

    /** Does one run's work. */
    public static void during(Runnable work) {
        during(Math.min(1L << 30, Runtime.getRuntime().maxMemory() / 16), work);
    }

    static void during(long maxBytes, Runnable work) {
        within(new InputSnapshot(maxBytes), work);
    }

    /** Work for another thread, which then sees the files as this one does. */
    public static Runnable shared(Runnable work) {
        InputSnapshot snapshot = CURRENT.get();
        return () -> within(snapshot, work);
    }

    private static void within(@Nullable InputSnapshot snapshot, Runnable work) {
        InputSnapshot outer = CURRENT.get();
        CURRENT.set(snapshot);
        try {
            work.run();
        } finally {
            CURRENT.set(outer);
        }
    }

    public static InputStream open(Path file) throws IOException {
        InputSnapshot snapshot = CURRENT.get();
        if (snapshot == null) {
            return Files.newInputStream(file);
        }
        return once(snapshot.files, file.toAbsolutePath(), () -> snapshot.read(file))
                .get();
    }

    /** What a folder holds, in order. */
    public static List<Path> list(Path folder) throws IOException {
        InputSnapshot snapshot = CURRENT.get();
        return once(snapshot == null ? new HashMap<>() : snapshot.folders, folder, () -> {
            try (Stream<Path> entries = Files.list(folder)) {
                return entries.sorted().toList();
            }
        });
    }

    /** A path and all below it, each folder before its content. A loop of links ends where the system refuses the path. */
    public static List<Path> walk(Path path) throws IOException {
        List<Path> all = new ArrayList<>(List.of(path));
        for (Path entry : Files.isDirectory(path) ? list(path) : List.<Path>of()) {
            all.addAll(walk(entry));
        }
        return all;
    }

    private static <T> T once(Map<Path, T> known, Path path, IOSupplier<T> reader) throws IOException {
        try {
            return known.computeIfAbsent(path, unseen -> Uncheck.get(reader));
        } catch (UncheckedIOException wrapped) {
            throw wrapped.getCause();
        }
    }

    /** A pipe or a device has no size, and may have no end, so it is passed through. */
    private IOSupplier<InputStream> read(Path file) throws IOException {
        BasicFileAttributes first = Files.readAttributes(file, BasicFileAttributes.class);
        if (!first.isRegularFile()) {
            return () -> Files.newInputStream(file);
        }
        if (freeBytes.getAndUpdate(free -> free >= first.size() ? free - first.size() : free) >= first.size()) {
            byte[] bytes = Files.readAllBytes(file);
            return () -> new ByteArrayInputStream(bytes);
        }
        return () -> {
            BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
            if (now.size() != first.size() || !now.lastModifiedTime().equals(first.lastModifiedTime())) {
                throw new IOException("it was changed during this run; run again");
            }
            return Files.newInputStream(file);
        };
    }
}
