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
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;

/** Tells whether files have changed, whatever their sizes and times say. */
public final class ContentHash {
    private ContentHash() {}

    /** The SHA-256 of these files and of all in these folders, with their names, as the run's {@link InputSnapshot} holds them. Empty if one cannot be read, or is a pipe. */
    public static Optional<String> of(List<Path> paths) {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            for (Path path : paths) {
                for (Path entry : InputSnapshot.walk(path)) {
                    if (Files.isRegularFile(entry)) {
                        add(entry, digest);
                    } else if (!Files.isDirectory(entry)) {
                        return Optional.empty();
                    }
                }
            }
            return Optional.of(HexFormat.of().formatHex(digest.digest()));
        } catch (IOException | NoSuchAlgorithmException unknown) {
            return Optional.empty();
        }
    }

    /** The CRC-32C of an output file, as it is now on the disk. */
    public static long checksum(Path file) throws IOException {
        try (CheckedInputStream bytes = new CheckedInputStream(Files.newInputStream(file), new CRC32C())) {
            bytes.transferTo(OutputStream.nullOutputStream());
            return bytes.getChecksum().getValue();
        }
    }

    private static void add(Path file, MessageDigest digest) throws IOException {
        try (InputStream bytes = InputSnapshot.open(file)) {
            long size = bytes.transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
            digest.update(("\0" + file + "\0" + size + "\0").getBytes(StandardCharsets.UTF_8));
        }
    }
}
