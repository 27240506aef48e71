package org.meshc.runtime.io;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The list of the files that meshc wrote into a folder. Any file that is not in it, or has changed, is the user's. */
final class FileRecord {
    static final String NAME = ".meshc-files";

    private static final String HEADING =
            "# Files that meshc wrote here and may replace: CRC-32C, bytes, time, name.\n";
    private static final Pattern LINE = Pattern.compile("([0-9a-f]{1,8}) (\\d{1,18}) (\\S+) (.+)");

    /** What a file was like when it was written. */
    private record Stamp(long checksum, long bytes, String modified) {
        /** A copied folder has new times, so the content decides where the time differs. */
        boolean matches(Path file) throws IOException {
            return Files.size(file) == bytes
                    && (modifiedAt(file).equals(modified) || ContentHash.checksum(file) == checksum);
        }
    }

    private final Path folder;
    private final Set<Path> inputs;
    private final Map<String, Stamp> stamps = new TreeMap<>();

    /**
     * Reads a folder's record, if it has one. A damaged line is skipped, which leaves its file to the user.
     *
     * @param inputs the real paths of the files and folders that the run reads
     */
    FileRecord(Path folder, Set<Path> inputs) throws IOException {
        this.folder = folder;
        this.inputs = inputs;
        byte[] bytes =
                Files.isRegularFile(folder.resolve(NAME)) ? Files.readAllBytes(folder.resolve(NAME)) : new byte[0];
        new String(bytes, StandardCharsets.UTF_8).lines().map(LINE::matcher).forEach(line -> {
            if (line.matches() && new File(folder.toFile(), line.group(4)).exists()) {
                long checksum = Long.parseLong(line.group(1), 16);
                stamps.put(line.group(4), new Stamp(checksum, Long.parseLong(line.group(2)), line.group(3)));
            }
        });
    }

    /** Why whatever is at this path must not be replaced or removed. Empty if it may be, or if there is nothing. */
    Optional<String> objection(Path file) throws IOException {
        if (!Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            return Optional.empty();
        }
        if (Files.exists(file) && inputs.stream().anyMatch(file.toRealPath()::startsWith)) {
            return Optional.of("this run reads it");
        }
        Stamp stamp = stamps.get(nameOf(file));
        if (stamp == null || !Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS) || !Files.isReadable(file)) {
            return Optional.of("meshc did not write the existing file, or has no record of it in " + NAME);
        }
        return stamp.matches(file) ? Optional.empty() : Optional.of("it has been changed since meshc wrote it");
    }

    /** Records a file with the content that is staged for it. */
    void add(Path file, Path staged) throws IOException {
        stamps.put(nameOf(file), new Stamp(ContentHash.checksum(staged), Files.size(staged), modifiedAt(staged)));
    }

    void remove(Path file) {
        stamps.remove(nameOf(file));
    }

    /** The names of the files, relative to the folder. */
    Set<String> names() {
        return stamps.keySet();
    }

    String text() {
        StringBuilder text = new StringBuilder(HEADING);
        stamps.forEach((name, stamp) -> text.append(
                Long.toHexString(stamp.checksum) + " " + stamp.bytes + " " + stamp.modified + " " + name + "\n"));
        return text.toString();
    }

    String nameOf(Path file) {
        return folder.relativize(file).toString().replace(File.separatorChar, '/');
    }

    private static String modifiedAt(Path file) throws IOException {
        return Files.getLastModifiedTime(file).toString();
    }
}
