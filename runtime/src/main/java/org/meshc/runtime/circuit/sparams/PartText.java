package org.meshc.runtime.circuit.sparams;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringTokenizer;
import org.meshc.runtime.data.table.Numerals;
import org.meshc.runtime.io.InputException;

/** The lines of a file of S-parameters that say anything, without their comments, and its faults by line. */
final class PartText {
    /** A line's number, from 1, and its text. */
    record Line(int number, String text) {
        List<String> words() {
            List<String> words = new ArrayList<>();
            for (StringTokenizer tokens = new StringTokenizer(text); tokens.hasMoreTokens(); ) {
                words.add(tokens.nextToken());
            }
            return words;
        }
    }

    static final double MAX_NUMBER = 1e18;

    final Path file;
    final List<Line> lines = new ArrayList<>();

    /** With its comment. */
    final String firstLine;

    /** Bytes that are not UTF-8 become replacement characters, so a comment may be in any encoding. */
    PartText(Path file, byte[] bytes) {
        this.file = file;
        List<String> all = new String(bytes, StandardCharsets.UTF_8).lines().toList();
        firstLine = all.isEmpty() ? "" : all.get(0);
        int number = 0;
        for (String line : all) {
            number++;
            String text = (line.indexOf('!') < 0 ? line : line.substring(0, line.indexOf('!')))
                    .replace('\u00a0', ' ')
                    .replace('\ufeff', ' ')
                    .strip();
            if (text.indexOf(0) >= 0) {
                throw fault(number, "this is binary data or UTF-16; save the file as UTF-8 text");
            }
            if (!text.isEmpty()) {
                lines.add(new Line(number, text));
            }
        }
    }

    /** {@code [column][row]} of rows that begin with a frequency in hertz, sorted by it. */
    double[][] columns(List<Line> rows, int width, String expected) {
        double[][] numbers = new double[rows.size()][];
        for (int row = 0; row < numbers.length; row++) {
            Line line = rows.get(row);
            numbers[row] = line.words().stream()
                    .mapToDouble(word -> number(line, word))
                    .toArray();
            if (numbers[row].length != width) {
                throw fault(line.number(), expected);
            }
        }
        return byFrequency(Arrays.asList(numbers), rows, 1);
    }

    /** The same for rows that begin at these lines, and whose frequencies are in a unit of so many hertz. */
    double[][] byFrequency(List<double[]> rows, List<Line> starts, double unit) {
        rows.forEach(row -> row[0] *= unit);
        double[] hertz = rows.stream().mapToDouble(row -> row[0]).toArray();
        int[] rising = PartFile.rising(file, hertz, row -> starts.get(row).number());
        double[][] columns = new double[rows.get(0).length][];
        Arrays.setAll(
                columns,
                at -> Arrays.stream(rising)
                        .mapToDouble(row -> rows.get(row)[at])
                        .toArray());
        return columns;
    }

    double number(Line line, String word) {
        double value = Numerals.parseUngrouped(word, '.');
        if (!(Math.abs(value) <= MAX_NUMBER)) {
            String shown = word.substring(0, Math.min(word.length(), 30));
            String help = "; write numbers with a decimal point, and spaces between them";
            throw fault(
                    line, "expected a number, found `" + shown + "`" + (word.matches("[-+.\\d].*[,;].*") ? help : ""));
        }
        return value;
    }

    InputException fault(Line line, String message) {
        return fault(line.number(), message);
    }

    int lastLine() {
        return lines.isEmpty() ? 0 : lines.get(lines.size() - 1).number();
    }

    InputException fault(int line, String message) {
        return PartFile.fault(file, line, message);
    }
}
