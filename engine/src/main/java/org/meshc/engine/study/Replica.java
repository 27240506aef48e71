package org.meshc.engine.study;

import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.io.InputSnapshot;

/**
 * A copy of another machine's files, each under its whole path there, so that paths between them still hold.
 *
 * @param root stands for the root of the other machine's file system
 * @param workingFolder the other machine's, as a whole path
 */
public record Replica(Path root, String workingFolder) {
    /** Writes the archive that a replica is unpacked from: these files and folders, and these texts in place of their files. */
    public static void pack(Collection<Path> paths, Map<Path, String> texts, Path archive) {
        Set<String> written = new HashSet<>();
        try (ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(archive)))) {
            zip.setLevel(Deflater.BEST_SPEED);
            for (Map.Entry<Path, String> text : texts.entrySet()) {
                if (enter(text.getKey(), zip, written)) {
                    zip.write(text.getValue().getBytes(StandardCharsets.UTF_8));
                }
            }
            enter(Path.of(""), zip, written);
            for (Path path : paths) {
                for (Path file : InputSnapshot.walk(path)) {
                    if (enter(file, zip, written) && Files.isRegularFile(file)) {
                        try (InputStream bytes = InputSnapshot.open(file)) {
                            bytes.transferTo(zip);
                        }
                    }
                }
            }
        } catch (IOException failure) {
            throw InputException.unwritable(archive, failure);
        }
    }

    /** Starts an entry, unless it was written. Each folder on the way gets one too, since {@code ..} must pass through it. */
    private static boolean enter(Path path, ZipOutputStream zip, Set<String> written) throws IOException {
        Path whole = path.toAbsolutePath();
        for (int count = 1; count <= whole.getNameCount(); count++) {
            boolean last = count == whole.getNameCount();
            String name = whole.subpath(0, count).normalize().toString().replace(File.separatorChar, '/');
            if (!name.isEmpty() && !name.startsWith("../") && !name.equals("..") && written.add(name)) {
                zip.putNextEntry(new ZipEntry(last && !Files.isDirectory(whole) ? name : name + "/"));
                if (last) {
                    return true;
                }
            }
        }
        return false;
    }

    /** The dots mark a path that was relative, for {@link #original}. */
    private Path start() {
        return Path.of(root.toString(), ".", workingFolder, ".");
    }

    /** Where the other machine's path is here. */
    public Path locate(Path path) {
        if (path.startsWith(root)) {
            return path;
        }
        return path.isAbsolute() ? Path.of(root.toString(), path.toString()) : start().resolve(path);
    }

    /** A text with its paths as the other machine writes them. */
    public String original(String text) {
        return text.replace(start() + File.separator, "").replace(root.toString(), "");
    }
}
