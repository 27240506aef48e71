package org.meshc.runtime.data.text;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.io.Utf8;

/** Reads files that hold nothing but text. */
final class TextFiles {
    static final List<String> ENDINGS = List.of(".txt");

    private TextFiles() {}

    /** A UTF-8 file, gzipped or not. */
    static String whole(Path file) {
        try {
            return Utf8.read(file);
        } catch (IOException failure) {
            throw InputException.unreadable(file, failure);
        }
    }

    /** The lines that are not blank. There is at least one. */
    static List<String> lines(Path file) {
        List<String> lines = whole(file).lines().filter(line -> !line.isBlank()).toList();
        if (lines.isEmpty()) {
            throw InputException.badData(file, "this file is empty");
        }
        return lines;
    }

    /** The cells of a CSV file of one column, which may span lines; or the lines, if its quotes are plain text. */
    static List<String> cells(List<String> lines) {
        CSVFormat oneColumn = CSVFormat.DEFAULT.builder().setDelimiter('\0').get();
        try (CSVParser parser = CSVParser.parse(String.join("\n", lines), oneColumn)) {
            return parser.stream().map(record -> record.get(0)).toList();
        } catch (IOException | UncheckedIOException strayQuote) {
            return lines;
        }
    }
}
