package org.meshc.runtime.io;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/** Reads a user's text file, gzipped or not. Bytes that are not UTF-8 raise a {@code CharacterCodingException}. */
public final class Utf8 {
    private static final char BYTE_ORDER_MARK = '\ufeff';

    private Utf8() {}

    /** The text after any byte-order mark. */
    public static BufferedReader reader(Path file) throws IOException {
        BufferedReader text =
                new BufferedReader(new InputStreamReader(InputFile.open(file), StandardCharsets.UTF_8.newDecoder()));
        try {
            text.mark(1);
            if (text.read() != BYTE_ORDER_MARK) {
                text.reset();
            }
            return text;
        } catch (IOException failure) {
            text.close();
            throw failure;
        }
    }

    public static String read(Path file) throws IOException {
        try (BufferedReader reader = reader(file)) {
            StringWriter text = new StringWriter();
            reader.transferTo(text);
            return text.toString();
        }
    }
}
