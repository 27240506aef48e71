package org.meshc.engine.study;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.meshc.runtime.cache.FolderStore;
import org.meshc.runtime.cache.Memo;
import org.meshc.runtime.cache.Store;
import org.meshc.runtime.io.ContentHash;
import org.meshc.runtime.io.InputException;

/**
 * A flat folder with what an unfinished study has computed: entries of a {@link Store}, and the files of each finished point.
 * A point is known by a fingerprint of all that it depends on, and is finished once the list of its files is stored. Whatever is
 * missing or damaged here is computed again.
 */
public record Journal(Path folder) {
    /** Within an output folder. It holds a journal for each kind of command. */
    public static final String NAME = ".meshc-points";

    private static final Pattern OWN = Pattern.compile("\\p{XDigit}{64}([-.]\\p{XDigit}+)?");

    private record Listing(List<String> names, List<Long> checksums) {}

    public Store store() {
        return new FolderStore(folder);
    }

    public Memo memo(String point, UnaryOperator<String> texts) {
        return new Memo(store(), point, texts);
    }

    private Optional<Listing> listing(String point) {
        return memo(point, UnaryOperator.identity()).find(Listing.class, List.of(), List::of);
    }

    private Path file(String point, int index) {
        return folder.resolve(point + "-" + index);
    }

    public boolean has(String point) {
        return listing(point).isPresent();
    }

    /** Marks a point as finished, with these files of a folder. */
    public void keep(String point, Path from, List<String> names) {
        try {
            Files.createDirectories(folder);
            List<Long> checksums = new ArrayList<>();
            for (String name : names) {
                link(from.resolve(name), file(point, checksums.size()));
                checksums.add(ContentHash.checksum(from.resolve(name)));
            }
            memo(point, UnaryOperator.identity()).put(List.of(), new Listing(names, checksums), List.of());
        } catch (IOException notKept) {
            // The run continues. If the disk is full, writing its own files reports that.
        }
    }

    /** Puts all of a finished point's files into a folder, or else none. They must be among those wanted. */
    public boolean restore(String point, Path into, Supplier<List<String>> wanted) {
        Optional<Listing> found = listing(point).filter(listing -> wanted.get().containsAll(listing.names));
        if (found.isEmpty()) {
            return false;
        }
        List<String> names = found.get().names;
        try {
            Files.createDirectories(into);
            for (int index = 0; index < names.size(); index++) {
                link(file(point, index), into.resolve(names.get(index)));
                if (ContentHash.checksum(into.resolve(names.get(index)))
                        != found.get().checksums.get(index)) {
                    throw new IOException("damaged");
                }
            }
            return true;
        } catch (IOException damaged) {
            names.forEach(name -> into.resolve(name).toFile().delete());
            return false;
        }
    }

    /** Uses a hard link where the file system supports one, and else a copy. */
    private static void link(Path existing, Path other) throws IOException {
        if (!Files.isRegularFile(existing, LinkOption.NOFOLLOW_LINKS)) {
            throw new NoSuchFileException(existing.toString());
        }
        Files.deleteIfExists(other);
        try {
            Files.createLink(other, existing);
        } catch (IOException | UnsupportedOperationException noLinks) {
            Files.copy(existing, other);
        }
    }

    private List<File> files() {
        File[] own =
                folder.toFile().listFiles((parent, name) -> OWN.matcher(name).matches());
        return own == null ? List.of() : List.of(own);
    }

    /** Whether any point was finished, by this program or by another version of it. */
    public boolean hasPoints() {
        return files().stream().anyMatch(file -> file.getName().contains("-"));
    }

    /** Removes its own files, and then the folders that this leaves empty. */
    public void delete() {
        files().forEach(File::delete);
        Stream.of(folder, folder.resolveSibling(""))
                .filter(path -> !Files.isSymbolicLink(path))
                .forEach(path -> path.toFile().delete());
    }

    /** All of it, for {@link #unpack} on another machine. */
    public byte[] pack() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            zip.setLevel(Deflater.BEST_SPEED);
            // The points' files go first, so that no interruption leaves a listing without them.
            for (File file : files().stream()
                    .sorted(Comparator.comparing(each -> !each.getName().contains("-")))
                    .toList()) {
                zip.putNextEntry(new ZipEntry(file.getName()));
                Files.copy(file.toPath(), zip);
            }
        }
        return bytes.toByteArray();
    }

    /** Adds what another journal held. */
    public void unpack(byte[] packed) {
        try (ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(packed))) {
            Files.createDirectories(folder);
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                if (OWN.matcher(entry.getName()).matches()) {
                    Files.copy(zip, folder.resolve(entry.getName()), StandardCopyOption.REPLACE_EXISTING);
                }
            }
        } catch (IOException failure) {
            throw InputException.unwritable(folder, failure);
        }
    }
}
