package org.meshc.runtime.data.table;

import com.fasterxml.jackson.core.io.NumberInput;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses numbers as cells spell them: with a decimal point or comma, and perhaps with their thousands grouped. */
public final class Numerals {
    private static final Set<String> MISSING = Set.of("", "na", "n/a", "nan", "-nan", "null", "?", "#n/a", "<na>");

    /** These could name a category, so they mean "missing" only among numbers. */
    private static final Set<String> MISSING_NUMBER = Set.of("none", "-", "--", ".", "–", "—", "missing");

    private static final int MAX_MISSING_LENGTH = 7;
    private static final int MAX_LENGTH = 400;

    /** Compiled only for files that need them. */
    private static final class Patterns {
        static final Pattern WITH_POINT = grouped(",", "\\.");
        static final Pattern WITH_COMMA = grouped(".", ",");
        static final String REAL = "(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][-+]?\\d++)?";
        static final Pattern COMPLEX =
                Pattern.compile("\\(?(?:([-+]?" + REAL + ") ?(?=[-+]))?([-+]? ?-?" + REAL + ")(?:[ij]|im)\\)?");

        /** Thousands are grouped by the other mark, by spaces or by apostrophes. */
        private static Pattern grouped(String other, String mark) {
            String whole = "([-+]?[1-9]\\d{0,2}([" + other + " \u202f\u2009'’])\\d{3}(?:\\2\\d{3})*+)";
            return Pattern.compile(whole + "(?:" + mark + "\\d+)?");
        }
    }

    private Numerals() {}

    static boolean isMissing(String cell) {
        return cell.length() <= MAX_MISSING_LENGTH && MISSING.contains(cell.toLowerCase(Locale.ROOT));
    }

    static boolean isMissingNumber(String cell) {
        return cell.length() <= MAX_MISSING_LENGTH
                && (isMissing(cell) || MISSING_NUMBER.contains(cell.toLowerCase(Locale.ROOT)));
    }

    /** Whether a cell is a real or complex number under either decimal mark. */
    static boolean looksNumeric(String cell) {
        boolean real = isNumber(cell, '.') || isNumber(cell, ',') || isMinusInfinity(cell);
        return real || complex(cell).isPresent();
    }

    static boolean isNumber(String cell, char mark) {
        return !Double.isNaN(parse(cell, mark));
    }

    static boolean isMinusInfinity(String cell) {
        return cell.equalsIgnoreCase("-inf") || cell.equalsIgnoreCase("-infinity") || cell.equals("-∞");
    }

    /** The value of digits with this decimal mark and perhaps an exponent, or NaN. Java's parser would also take {@code 1d} and {@code 0x1p3}. */
    public static double parseUngrouped(String text, char mark) {
        int start = afterSign(text, 0);
        int point = afterDigits(text, start);
        int end = point < text.length() && text.charAt(point) == mark ? afterDigits(text, point + 1) : point;
        boolean digits = end > point + 1 || (point > start && (end == point || mark == '.'));
        int power = afterSign(text, end + 1);
        boolean exponent = power < text.length() && "eE".indexOf(text.charAt(end)) >= 0;
        return digits && (exponent ? afterDigits(text, power) : end) == text.length()
                ? NumberInput.parseDouble(text.replace('−', '-').replace(',', '.'), true)
                : Double.NaN;
    }

    /** The value under this decimal mark, or NaN. */
    static double parse(String cell, char mark) {
        if (cannotBeNumber(cell)) {
            return Double.NaN;
        }
        double value = parseUngrouped(cell, mark);
        if (!Double.isNaN(value)) {
            return value;
        }
        String text = cell.replace('−', '-');
        Matcher grouped = (mark == '.' ? Patterns.WITH_POINT : Patterns.WITH_COMMA).matcher(text);
        return grouped.matches()
                ? Double.parseDouble(text.replace(grouped.group(2), "").replace(',', '.'))
                : Double.NaN;
    }

    private static boolean cannotBeNumber(String cell) {
        return cell.isEmpty() || cell.length() > MAX_LENGTH || Character.isLetter(cell.charAt(0));
    }

    private static int afterSign(String text, int at) {
        return at < text.length() && "+-−".indexOf(text.charAt(at)) >= 0 ? at + 1 : at;
    }

    private static int afterDigits(String text, int start) {
        int at = start;
        while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
            at++;
        }
        return at;
    }

    /** Whether a cell has one value under each decimal mark, as {@code 1,234} and {@code 1.234} do. */
    static boolean isAmbiguous(String cell) {
        int start = afterSign(cell, 0);
        int mark = afterDigits(cell, start);
        boolean oneGroup = mark == cell.length() - 4 && ".,".indexOf(cell.charAt(mark)) >= 0;
        boolean leading = oneGroup && mark > start && mark - start <= 3 && cell.charAt(start) != '0';
        return leading && afterDigits(cell, mark + 1) == cell.length();
    }

    /** Whether a cell is a number under this decimal mark alone. */
    static boolean proves(String cell, char mark) {
        return isNumber(cell, mark) && !isNumber(cell, mark == '.' ? ',' : '.');
    }

    /** The real and imaginary parts of a cell such as {@code 1+2j}, {@code (1-2j)} or {@code 0.5i}. */
    static Optional<double[]> complex(String cell) {
        Matcher parts = cannotBeNumber(cell) ? null : Patterns.COMPLEX.matcher(cell);
        if (parts == null || !parts.matches()) {
            return Optional.empty();
        }
        // NumPy writes a negative imaginary part as +-2j.
        double imaginary = parse(parts.group(2).replace(" ", "").replace("+-", "-"), '.');
        double real = parts.group(1) == null ? 0 : Double.parseDouble(parts.group(1));
        return Double.isNaN(imaginary) ? Optional.empty() : Optional.of(new double[] {real, imaginary});
    }
}
