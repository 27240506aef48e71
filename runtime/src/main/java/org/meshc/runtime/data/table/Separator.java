package org.meshc.runtime.data.table;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.function.IOSupplier;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.io.Utf8;

/** Splits lines of text into cells. Each separator is tried on a sample, and of two that fit equally the earlier wins. */
enum Separator {
    TABS('\t'),
    /** Tabs, where quotes are text like any other. */
    PLAIN_TABS('\t'),
    SEMICOLONS(';'),
    BARS('|'),
    COMMAS(','),
    /** Runs of spaces and tabs. */
    SPACES(' ');

    private static final int SAMPLE_CHARACTERS = 1 << 18;
    private static final int WELL_QUOTED = 0;

    /** How a separator splits a sample: the rows of the usual width, and the characters that form numbers in them. */
    private record Score(Separator separator, int width, int evenRows, int digits) {
        boolean beats(Score earlier) {
            return 0.8 * evenRows > earlier.evenRows || (evenRows >= earlier.evenRows && digits > earlier.digits);
        }
    }

    private final char mark;

    Separator(char mark) {
        this.mark = mark;
    }

    /** Tries each separator on the top of a file, and splits all of it with the best. */
    static Sheet read(Path file, Table.Options options, int maxRows) throws IOException {
        Score best = choose(file, options);
        for (Separator separator = best.separator; ; separator = PLAIN_TABS) {
            Sheet sheet = new Sheet(file, separator);
            int strayQuote = separator.split(() -> Utf8.reader(file), sheet, best.width, maxRows);
            if (strayQuote == WELL_QUOTED) {
                return sheet;
            }
            if (separator != TABS) {
                String message = "a quoted cell in this row is not closed, or has text after its closing quote";
                throw InputException.badData(file, strayQuote, 0, message + "; inside quotes, write a quote twice");
            }
        }
    }

    private static Score choose(Path file, Table.Options options) throws IOException {
        String sample = sample(file);
        Score oneColumn = new Score(TABS, 1, 0, 0);
        Score best = oneColumn;
        for (Separator separator : values()) {
            if (sample.indexOf(separator.mark) >= 0 || separator == SPACES) {
                Score score = separator.score(separator.split(file, sample));
                best = score.beats(best) ? score : best;
            }
        }
        return best.separator.splitsNumbers(TABS.split(file, sample), options) ? oneColumn : best;
    }

    /** Lines such as {@code 1100,50} are one number each under a single name, or if the user gives that decimal mark. */
    private boolean splitsNumbers(Sheet lines, Table.Options options) {
        Optional<Character> given = options.decimalMark();
        BitSet numbers = new BitSet();
        for (int row = 0; row < lines.rows(); row++) {
            String line = lines.width(row) == 1 ? lines.cell(row, 0) : "";
            numbers.set(row, given.isPresent() ? Numerals.isNumber(line, given.get()) : Numerals.looksNumeric(line));
        }
        int name = Math.max(0, numbers.nextSetBit(0)) - 1;
        boolean named = name >= 0
                && !lines.startsLikeComment(name)
                && lines.cell(name, 0).indexOf(mark) < 0;
        boolean meant = (named && options.header().orElse(true)) || given.orElse('.') == ',';
        return meant && 2 * numbers.cardinality() >= lines.rows() - name;
    }

    /** The whole lines at the top of a file: some hundreds, or a few if they are very long. */
    private static String sample(Path file) throws IOException {
        try (BufferedReader text = Utf8.reader(file)) {
            StringBuilder sample = new StringBuilder();
            int count = 0;
            for (String line = text.readLine(); line != null; line = text.readLine()) {
                sample.append(line).append('\n');
                if (++count > 2 && sample.length() > SAMPLE_CHARACTERS) {
                    break;
                }
            }
            return sample.toString();
        }
    }

    private Score score(Sheet sample) {
        int width = sample.usualWidth();
        int[] even = sample.sample(row -> width > 1 && sample.width(row) == width);
        Stream<String> cells = Arrays.stream(even).mapToObj(sample::cells).flatMap(List::stream);
        int digits =
                cells.filter(Numerals::looksNumeric).mapToInt(String::length).sum();
        return new Score(this, width, even.length, digits);
    }

    private Sheet split(Path file, String sample) throws IOException {
        Sheet sheet = new Sheet(file, this);
        split(() -> new BufferedReader(new StringReader(sample)), sheet, Integer.MAX_VALUE, Sheet.SAMPLE_ROWS);
        return sheet;
    }

    /** Adds rows to a sheet until it has this many. Returns the line of the row at which a stray quote stopped it. */
    private int split(IOSupplier<BufferedReader> source, Sheet sheet, int width, int maxRows) throws IOException {
        int lines = 0;
        try (BufferedReader text = source.get()) {
            // The parser takes several times as long, so it starts at the first line with a quote.
            String row = text.readLine();
            for (;
                    row != null
                            && sheet.rows() < maxRows
                            && (this == PLAIN_TABS || this == SPACES || row.indexOf('"') < 0);
                    row = text.readLine()) {
                sheet.add(++lines, this == SPACES ? words(row) : unpadded(cells(row), width));
            }
            if (row == null || sheet.rows() >= maxRows) {
                return WELL_QUOTED;
            }
        }
        try (BufferedReader text = source.get()) {
            for (int line = 0; line < lines; line++) {
                text.readLine();
            }
            return parse(text, lines, sheet, width, maxRows);
        }
    }

    private List<String> cells(String row) {
        List<String> cells = new ArrayList<>();
        for (int from = 0, to = 0; to >= 0; from = to + 1) {
            to = row.indexOf(mark, from);
            cells.add(row.substring(from, to < 0 ? row.length() : to).strip());
        }
        return cells;
    }

    private int parse(BufferedReader text, int linesBefore, Sheet sheet, int width, int maxRows) throws IOException {
        int line = linesBefore + 1;
        CSVFormat.Builder format = CSVFormat.DEFAULT.builder().setDelimiter(mark);
        format.setIgnoreEmptyLines(false).setIgnoreSurroundingSpaces(true);
        try (CSVParser parser = format.get().parse(text)) {
            Iterator<CSVRecord> records = parser.iterator();
            while (sheet.rows() < maxRows && records.hasNext()) {
                List<String> cells = unpadded(Arrays.asList(records.next().values()), width);
                int last = linesBefore + (int) parser.getCurrentLineNumber();
                // Two unmatched quotes in plain text can pair up, and so hide the rows between them in one cell.
                if (this == TABS && last > line && cells.stream().anyMatch(Separator::holdsRows)) {
                    return line;
                }
                sheet.add(line, cells);
                line = last + 1;
            }
            return WELL_QUOTED;
        } catch (UncheckedIOException failure) {
            if (failure.getCause() instanceof CSVException) {
                return line;
            }
            throw Objects.requireNonNull(failure.getCause());
        }
    }

    private static boolean holdsRows(String cell) {
        return cell.contains("\t") && (cell.contains("\n") || cell.contains("\r"));
    }

    /** Drops the empty cells of a row that is too wide only because runs of tabs align it. */
    private List<String> unpadded(List<String> cells, int width) {
        boolean wide = mark == '\t' && cells.size() > width;
        List<String> filled =
                wide ? cells.stream().filter(cell -> !cell.isBlank()).toList() : cells;
        return filled.size() == width ? filled : cells;
    }

    private static List<String> words(String line) {
        List<String> words = new ArrayList<>();
        int at = 0;
        while (at < line.length()) {
            int closing = line.charAt(at) == '"' ? line.indexOf('"', at + 1) : -1;
            int end = closing < 0 ? at : closing;
            while (closing < 0 && end < line.length() && line.charAt(end) > ' ') {
                end++;
            }
            if (end > at) {
                words.add(line.substring(closing < 0 ? at : at + 1, end));
            }
            at = end + 1;
        }
        return words;
    }
}
