package org.meshc.runtime.cache;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.zip.CRC32C;

/**
 * A file for each key, which is renamed into place, so that processes may share the folder without a lock. A checksum over
 * the key and the value makes a damaged or misplaced file count as none.
 */
public record FolderStore(Path folder) implements Store {
    /** Beyond it, a file is not one of ours. */
    private static final long MAX_BYTES = 1 << 30;

    @Override
    public Optional<byte[]> find(String key) {
        Path file = folder.resolve(key);
        try {
            if (!Files.isRegularFile(file) || Files.size(file) < Integer.BYTES || Files.size(file) > MAX_BYTES) {
                return Optional.empty();
            }
            byte[] bytes = Files.readAllBytes(file);
            byte[] value = Arrays.copyOfRange(bytes, Integer.BYTES, Math.max(Integer.BYTES, bytes.length));
            return Optional.of(value)
                    .filter(whole -> Arrays.equals(checksum(key, whole), Arrays.copyOf(bytes, Integer.BYTES)));
        } catch (IOException unreadable) {
            return Optional.empty();
        }
    }

    @Override
    public void put(String key, byte[] value) {
        Path partial = folder.resolve(
                key + "." + Long.toHexString(ThreadLocalRandom.current().nextLong()));
        try {
            Files.createDirectories(folder);
            try (OutputStream bytes = Files.newOutputStream(partial, StandardOpenOption.CREATE_NEW)) {
                bytes.write(checksum(key, value));
                bytes.write(value);
            }
            Files.move(partial, folder.resolve(key), StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException unwritable) {
            partial.toFile().delete();
        }
    }

    private static byte[] checksum(String key, byte[] value) {
        CRC32C sum = new CRC32C();
        sum.update(key.getBytes(StandardCharsets.UTF_8));
        sum.update(value);
        return ByteBuffer.allocate(Integer.BYTES).putInt((int) sum.getValue()).array();
    }
}
