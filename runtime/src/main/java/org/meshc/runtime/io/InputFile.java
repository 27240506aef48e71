package org.meshc.runtime.io;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.zip.GZIPInputStream;

/** Opens users' data files, as the run's {@link InputSnapshot} has them. */
public final class InputFile {
    private static final int BUFFER_BYTES = 1 << 16;

    private InputFile() {}

    /** A buffered stream of a file's bytes, unzipped if its name ends in .gz. */
    public static InputStream open(Path file) throws IOException {
        InputStream bytes = InputSnapshot.open(file);
        try {
            return new BufferedInputStream(
                    hasEnding(file, List.of(".gz")) ? new GZIPInputStream(bytes, BUFFER_BYTES) : bytes);
        } catch (IOException notZipped) {
            bytes.close();
            throw notZipped;
        }
    }

    /** All that {@link #open} gives. */
    public static byte[] bytes(Path file) throws IOException {
        try (InputStream bytes = open(file)) {
            return bytes.readAllBytes();
        }
    }

    /** Whether a file's name has one of these endings, in either case. */
    public static boolean hasEnding(Path file, Collection<String> endings) {
        return endings.stream().anyMatch(file.toString().toLowerCase(Locale.ROOT)::endsWith);
    }
}
