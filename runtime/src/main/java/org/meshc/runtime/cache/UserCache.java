package org.meshc.runtime.cache;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A store in a folder that only its user can enter, of bounded size: what was used longest ago goes first. A folder that
 * others can enter is left alone.
 */
public final class UserCache implements Store {
    /** The system property that names the cache's folder. Without it, nothing is kept on disk. */
    public static final String PROPERTY = "meshc.cache";

    private static final long USUAL_BYTES = 64L << 20;

    /** What the smallest entry counts for, which bounds their number too. */
    private static final long MIN_BYTES = 16L << 10;

    /** The folder is trimmed at a process's first entry, and each time that it has added this part of the bound. */
    private static final int PARTS = 16;

    private static final Pattern ENTRY = Pattern.compile("\\p{XDigit}{64}(\\.\\p{XDigit}+)?");

    private record Entry(File file, long used, long bytes) {}

    private final FolderStore files;
    private final long maxBytes;
    private long room;

    public UserCache(Path folder, long maxBytes) {
        this.files = new FolderStore(folder);
        this.maxBytes = maxBytes;
    }

    /** The one that {@link #PROPERTY} names. */
    public static Store configured() {
        String folder = System.getProperty(PROPERTY, "");
        try {
            return folder.isEmpty() ? NONE : new UserCache(Path.of(folder, "results"), USUAL_BYTES);
        } catch (InvalidPathException notAFolder) {
            return NONE;
        }
    }

    /** Where these environment variables put the cache, as in the launcher; empty for nowhere. */
    public static String folder(Map<String, String> environment) {
        String chosen = environment.getOrDefault("MESHC_CACHE", "");
        if (!chosen.isEmpty()) {
            return chosen.equals("off") ? "" : chosen;
        }
        for (String home : List.of("XDG_CACHE_HOME", "LOCALAPPDATA", "HOME")) {
            if (!environment.getOrDefault(home, "").isEmpty()) {
                return environment.get(home) + (home.equals("HOME") ? "/.cache/meshc" : "/meshc");
            }
        }
        return "";
    }

    @Override
    public Optional<byte[]> find(String key) {
        Optional<byte[]> found = isPrivate() ? files.find(key) : Optional.empty();
        if (found.isPresent()) {
            files.folder().resolve(key).toFile().setLastModified(System.currentTimeMillis());
        }
        return found;
    }

    @Override
    public synchronized void put(String key, byte[] value) {
        long bytes = Math.max(MIN_BYTES, value.length);
        if (bytes > maxBytes / PARTS || !create()) {
            return;
        }
        if (bytes > room) {
            room = maxBytes / PARTS;
            trim(maxBytes - room);
        }
        room -= bytes;
        files.put(key, value);
    }

    private boolean hasPermissions() {
        return files.folder().getFileSystem().supportedFileAttributeViews().contains("posix");
    }

    private boolean create() {
        try {
            if (hasPermissions()) {
                Files.createDirectories(files.folder(), PosixFilePermissions.asFileAttribute(ownerOnly()));
            }
            return isPrivate();
        } catch (IOException unwritable) {
            return false;
        }
    }

    private static Set<PosixFilePermission> ownerOnly() {
        return PosixFilePermissions.fromString("rwx------");
    }

    /** On Windows, a user's own folders are private already. */
    private boolean isPrivate() {
        try {
            return !hasPermissions() || ownerOnly().containsAll(Files.getPosixFilePermissions(files.folder()));
        } catch (IOException absent) {
            return false;
        }
    }

    private void trim(long kept) {
        File[] own = files.folder()
                .toFile()
                .listFiles((folder, name) -> ENTRY.matcher(name).matches());
        List<Entry> newestFirst = Arrays.stream(own == null ? new File[0] : own)
                .map(file -> new Entry(file, file.lastModified(), Math.max(MIN_BYTES, file.length())))
                .sorted(Comparator.comparingLong(Entry::used).reversed())
                .toList();
        long total = 0;
        for (Entry entry : newestFirst) {
            total += entry.bytes;
            if (total > kept) {
                entry.file.delete();
            }
        }
    }
}
