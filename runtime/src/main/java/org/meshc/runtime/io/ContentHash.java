package org.meshc.runtime.io;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.meshc.runtime.InputSnapshot;

/** Tells whether files have changed, whatever their sizes and times say. It hashes what the run's {@link InputSnapshot} holds. */
public final class ContentHash {
    private ContentHash() {}

    /** The SHA-256 of these files and of all in these folders, with their names. Empty if one cannot be read, or is a pipe. */
    public static Optional<String> of(List<Path> paths) {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            for (Path path : paths) {
                add(path, digest);
            }
            return Optional.of(HexFormat.of().formatHex(digest.digest()));
        } catch (IOException | NoSuchAlgorithmException unknown) {
            return Optional.empty();
        }
    }

    /** A loop of links ends where the system refuses the path. */
    private static void add(Path path, MessageDigest digest) throws IOException {
        if (Files.isDirectory(path)) {
            for (Path entry : InputSnapshot.list(path)) {
                add(entry, digest);
            }
        } else if (Files.isRegularFile(path)) {
            try (InputStream bytes = InputSnapshot.open(path)) {
                long size = bytes.transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
                digest.update(("\0" + path + "\0" + size + "\0").getBytes(StandardCharsets.UTF_8));
            }
        } else {
            throw new IOException("not a file");
        }
    }
}
