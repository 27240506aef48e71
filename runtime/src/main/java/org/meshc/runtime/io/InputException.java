package org.meshc.runtime.io;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A fault in what the user supplied, as opposed to a fault in meshc. It is shown without a stack trace. */
public final class InputException extends RuntimeException {
    /** What was at fault. Each kind is shown under the diagnostic code of the same name. */
    public enum Kind {
        UNREADABLE_FILE,
        UNWRITABLE_FILE,
        BAD_DATA,
        BAD_PART,
        OUTSIDE_DATA,
        BAD_MODEL,
        BAD_CALIBRATION,
        BAD_READINGS,
        CANNOT_TRAIN,
        CANNOT_EXPORT,
        CANNOT_DRIVE,
        NOT_ENOUGH_MEMORY
    }

    /** A place in a user's file. Lines and columns count from 1, and are 0 where they do not apply. */
    public record Place(Path file, int line, int column) {}

    private final Kind kind;
    private final transient @Nullable Place place;

    /** A fault with no file of its own. The message gives the cause and the way out. */
    public InputException(Kind kind, String message) {
        this(kind, message, (Place) null);
    }

    /** A fault in a file as a whole. */
    public InputException(Kind kind, String message, Path file) {
        this(kind, message, new Place(file, 0, 0));
    }

    /** A fault at a place in a file. */
    public InputException(Kind kind, String message, @Nullable Place place) {
        super(message);
        this.kind = kind;
        this.place = place;
    }

    /** A fault in a data file as a whole. */
    public static InputException badData(Path file, String message) {
        return badData(file, 0, 0, message);
    }

    public static InputException badData(Path file, int line, int column, String message) {
        return new InputException(Kind.BAD_DATA, message, new Place(file, line, column));
    }

    /** The data do not suit the training that the program asks for. */
    public static InputException cannotTrain(String message) {
        return new InputException(Kind.CANNOT_TRAIN, message);
    }

    public static InputException unreadable(Path file, IOException cause) {
        return new InputException(Kind.UNREADABLE_FILE, "cannot read this file: " + reason(cause), file);
    }

    public static InputException unwritable(Path file, IOException cause) {
        return new InputException(Kind.UNWRITABLE_FILE, "cannot write this file: " + reason(cause), file);
    }

    /** The cause of a failed read or write, in a user's words. */
    public static String reason(IOException cause) {
        if (cause instanceof NoSuchFileException) {
            return "it does not exist";
        }
        if (cause instanceof AccessDeniedException) {
            return "permission is denied";
        }
        if (cause instanceof FileAlreadyExistsException) {
            return "a file has the name of one of its parent folders";
        }
        if (cause instanceof CharacterCodingException) {
            return "it is not UTF-8 text; save it as UTF-8";
        }
        String reason = cause instanceof FileSystemException known ? known.getReason() : cause.getMessage();
        return reason == null ? "it is truncated" : reason;
    }

    public Kind kind() {
        return kind;
    }

    public Optional<Place> place() {
        return Optional.ofNullable(place);
    }
}
