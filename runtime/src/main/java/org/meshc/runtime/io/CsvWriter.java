package org.meshc.runtime.io;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;

/** Writes comma-separated values. Numbers keep full precision, and text never runs as a spreadsheet formula. */
public final class CsvWriter {
    private static final Pattern FORMULA = Pattern.compile("^(\\s*[=+\\-@]|[\t\r])");
    private static final Pattern NUMBER = Pattern.compile("[+-]?(\\d+(\\.\\d*)?|\\.\\d+)([eE][+-]?\\d+)?");
    private static final Pattern PLAIN = Pattern.compile("[\\w.+-]*");

    private final Appendable sink;
    private boolean rowStarted;

    public CsvWriter(Appendable sink) {
        this.sink = sink;
    }

    /** Writes a file: the header, then whatever rows the content adds. */
    public static void write(Path file, List<String> header, OutputFile.Content<CsvWriter> rows) {
        OutputFile.writeText(file, text -> {
            CsvWriter csv = new CsvWriter(text);
            csv.row(header);
            rows.writeTo(csv);
        });
    }

    /** The shortest decimal that reads back as the same double, with infinities as NumPy and pandas spell them. */
    public static String decimal(double value) {
        if (Double.isFinite(value)) {
            return NumberOutput.toString(value, true);
        }
        return Double.isNaN(value) ? "nan" : value > 0 ? "inf" : "-inf";
    }

    public void row(List<String> texts) throws IOException {
        for (String text : texts) {
            text(text);
        }
        endRow();
    }

    /** Adds text. What a spreadsheet would take for a formula gets a leading apostrophe. */
    public CsvWriter text(String text) throws IOException {
        if (isWord(text)) {
            return cell(text);
        }
        boolean formula = FORMULA.matcher(text).find() && !NUMBER.matcher(text).matches();
        String safe = formula ? "'" + text : text;
        return cell(PLAIN.matcher(safe).matches() ? safe : CSVFormat.DEFAULT.format(safe));
    }

    private static boolean isWord(String text) {
        int at = 0;
        while (at < text.length() && (Character.isLetterOrDigit(text.charAt(at)) || text.charAt(at) == '.')) {
            at++;
        }
        return at == text.length();
    }

    public CsvWriter number(double value) throws IOException {
        return cell(decimal(value));
    }

    public CsvWriter integer(long value) throws IOException {
        return cell(Long.toString(value));
    }

    public void endRow() throws IOException {
        sink.append('\n');
        rowStarted = false;
    }

    private CsvWriter cell(String content) throws IOException {
        if (rowStarted) {
            sink.append(',');
        }
        sink.append(content);
        rowStarted = true;
        return this;
    }
}
