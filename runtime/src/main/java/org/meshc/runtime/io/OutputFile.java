package org.meshc.runtime.io;

import java.io.BufferedOutputStream;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;

/** Writes a file whole or not at all: an interrupt or a full disk leaves any earlier version as it was. */
public final class OutputFile {
    private static final int BUFFER_BYTES = 1 << 16;

    /** Writes a file's content to a sink. */
    @FunctionalInterface
    public interface Content<T> {
        void writeTo(T sink) throws IOException;
    }

    private OutputFile() {}

    /** Makes the folder if need be. Unless the file is staged already, fills one beside it and renames that into place. */
    public static void write(Path file, Content<OutputStream> content) {
        Path destination = Staging.destinationOf(file);
        boolean staged = !destination.equals(file);
        long process = ProcessHandle.current().pid();
        Path partial = staged ? file : file.resolveSibling("." + file.getFileName() + "." + process + ".partial");
        try {
            Files.createDirectories(partial.toAbsolutePath().resolveSibling(""));
            try (OutputStream bytes = new BufferedOutputStream(Files.newOutputStream(partial), BUFFER_BYTES)) {
                content.writeTo(bytes);
            }
            if (!staged) {
                Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
            }
        } catch (IOException failure) {
            throw InputException.unwritable(destination, failure);
        } catch (UncheckedIOException failure) {
            throw InputException.unwritable(destination, Objects.requireNonNull(failure.getCause()));
        } finally {
            if (!staged) {
                partial.toFile().delete();
            }
        }
    }

    /** Refuses at the start a file that the disk has no room for. */
    public static void requireRoom(Path file, long bytes) {
        Path existing = file.toAbsolutePath();
        while (!Files.exists(existing) && existing.getParent() != null) {
            existing = existing.getParent();
        }
        long free = existing.toFile().getUsableSpace();
        if (free > 0 && bytes > free) {
            String reason = "it would take " + (bytes >> 20) + " MB, and the disk has " + (free >> 20) + " MB free";
            throw InputException.unwritable(Staging.destinationOf(file), new IOException(reason));
        }
    }

    /** Writes UTF-8 text. */
    public static void writeText(Path file, Content<Writer> content) {
        write(file, bytes -> {
            Writer text = new BufferedWriter(new OutputStreamWriter(bytes, StandardCharsets.UTF_8));
            content.writeTo(text);
            text.flush();
        });
    }

    /** Replaces the text of a user's own file in place, so that its owner, its permissions and all links to it stay. */
    public static void rewrite(Path file, String text) {
        try {
            // The superuser may write anything, but expects a file with no write permission to stay as it is.
            PosixFileAttributeView posix = Files.getFileAttributeView(file, PosixFileAttributeView.class);
            String mode = posix == null
                    ? "w"
                    : PosixFilePermissions.toString(posix.readAttributes().permissions());
            if (!Files.isWritable(file) || !mode.contains("w")) {
                throw new IOException("it is read-only");
            }
            byte[] before = Files.readAllBytes(file);
            try {
                overwrite(file, text.getBytes(StandardCharsets.UTF_8));
            } catch (IOException failure) {
                overwrite(file, before);
                throw failure;
            }
        } catch (IOException failure) {
            throw InputException.unwritable(file, failure);
        }
    }

    /** Truncates the file last, so that its old bytes keep their space on a full disk. */
    private static void overwrite(Path file, byte[] bytes) throws IOException {
        try (RandomAccessFile open = new RandomAccessFile(file.toFile(), "rw")) {
            open.write(bytes);
            open.setLength(bytes.length);
        }
    }

    public static void writeString(Path file, String text) {
        writeText(file, writer -> writer.write(text));
    }
}
