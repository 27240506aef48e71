package org.meshc.runtime.data.table;

import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Numbers as cells spell them: with a decimal point or comma, and perhaps with their thousands grouped. */
final class Numerals {
    /** What {@link #provenMark} returns for a cell that proves nothing. */
    static final char UNKNOWN_MARK = '?';

    private static final Set<String> MISSING = Set.of("", "na", "n/a", "nan", "-nan", "null", "?", "#n/a", "<na>");

    /** These could name a category, so they mean "missing" only among numbers. */
    private static final Set<String> MISSING_NUMBER = Set.of("none", "-", "--", ".", "–", "—", "missing");

    private static final int LONGEST_MISSING = 7;
    private static final int LONGEST_NUMBER = 400;
    private static final int GROUP = 3;

    /** Compiled only for files that need them. */
    private static final class Rare {
        static final Pattern WITH_POINT = grouped(",", "\\.");
        static final Pattern WITH_COMMA = grouped(".", ",");
        static final String REAL = "(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][-+]?\\d++)?";
        static final Pattern COMPLEX =
                Pattern.compile("\\(?(?:([-+]?" + REAL + ") ?(?=[-+]))?([-+]? ?-?" + REAL + ")(?:[ij]|im)\\)?");

        /** Thousands are grouped by the other mark, by spaces or by apostrophes. */
        private static Pattern grouped(String other, String mark) {
            return Pattern.compile(
                    "([-+]?[1-9]\\d{0,2}([" + other + " \u202f\u2009'’])\\d{3}(?:\\2\\d{3})*+)(?:" + mark + "(\\d+))?");
        }
    }

    private Numerals() {}

    static boolean isMissing(String cell) {
        return cell.length() <= LONGEST_MISSING && MISSING.contains(cell.toLowerCase(Locale.ROOT));
    }

    static boolean isMissingNumber(String cell) {
        return isMissing(cell)
                || (cell.length() <= LONGEST_MISSING && MISSING_NUMBER.contains(cell.toLowerCase(Locale.ROOT)));
    }

    /** Whether a cell is a real or complex number under either decimal mark. */
    static boolean looksNumeric(String cell) {
        return !Double.isNaN(parse(cell, '.'))
                || !Double.isNaN(parse(cell, ','))
                || isMinusInfinity(cell)
                || complex(cell).isPresent();
    }

    static boolean isMinusInfinity(String cell) {
        return cell.equalsIgnoreCase("-inf") || cell.equalsIgnoreCase("-infinity") || cell.equals("-∞");
    }

    /** The value of a cell under this decimal mark, or NaN if it is no number. */
    static double parse(String cell, char mark) {
        if (cell.isEmpty() || cell.length() > LONGEST_NUMBER || Character.isLetter(cell.charAt(0))) {
            return Double.NaN;
        }
        String plain = cell.replace('−', '-');
        if (isPlain(plain, mark)) {
            return value(plain, mark);
        }
        Matcher grouped = (mark == '.' ? Rare.WITH_POINT : Rare.WITH_COMMA).matcher(plain);
        return grouped.matches()
                ? Double.parseDouble(grouped.group(1).replace(grouped.group(2), "") + "."
                        + Objects.requireNonNullElse(grouped.group(3), ""))
                : Double.NaN;
    }

    /** Up to 15 digits and their power of ten are exact, so one division rounds correctly, and beats Java's parser. */
    private static double value(String plain, char mark) {
        if (plain.length() > 15 || plain.indexOf('e') >= 0 || plain.indexOf('E') >= 0) {
            return Double.parseDouble(plain.replace(',', '.'));
        }
        long digits = 0;
        long scale = 0;
        for (int at = afterSign(plain, 0); at < plain.length(); at++) {
            digits = plain.charAt(at) == mark ? digits : 10 * digits + (plain.charAt(at) - '0');
            scale = plain.charAt(at) == mark ? 1 : 10 * scale;
        }
        return (plain.charAt(0) == '-' ? -1.0 : 1.0) * digits / Math.max(1, scale);
    }

    /** Java's own parser would also take {@code 1d}, {@code 0x1p3} and {@code Infinity}. */
    private static boolean isPlain(String text, char mark) {
        int start = afterSign(text, 0);
        int at = afterDigits(text, start);
        boolean digits = at > start;
        if (at < text.length() && text.charAt(at) == mark) {
            start = at + 1;
            at = afterDigits(text, start);
            digits = at > start || (digits && mark == '.');
        }
        if (at < text.length() && Character.toLowerCase(text.charAt(at)) == 'e') {
            start = afterSign(text, at + 1);
            at = afterDigits(text, start);
            digits &= at > start;
        }
        return digits && at == text.length();
    }

    private static int afterSign(String text, int at) {
        return at < text.length() && (text.charAt(at) == '-' || text.charAt(at) == '+') ? at + 1 : at;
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
        int mark = cell.length() - GROUP - 1;
        int start = cell.startsWith("−") ? 1 : afterSign(cell, 0);
        return mark > start
                && mark - start <= GROUP
                && (cell.charAt(mark) == '.' || cell.charAt(mark) == ',')
                && cell.charAt(start) != '0'
                && afterDigits(cell, start) == mark
                && afterDigits(cell, mark + 1) == cell.length();
    }

    /** The only decimal mark under which this cell is a number. */
    static char provenMark(String cell) {
        if ((cell.indexOf('.') < 0 && cell.indexOf(',') < 0) || isAmbiguous(cell)) {
            return UNKNOWN_MARK;
        }
        if (!Double.isNaN(parse(cell, '.'))) {
            return '.';
        }
        return Double.isNaN(parse(cell, ',')) ? UNKNOWN_MARK : ',';
    }

    /** The real and imaginary parts of a cell such as {@code 1+2j}, {@code (1-2j)} or {@code 0.5i}. */
    static Optional<double[]> complex(String cell) {
        if (cell.length() > LONGEST_NUMBER || cell.length() < 2 || Character.isLetter(cell.charAt(0))) {
            return Optional.empty();
        }
        Matcher parts = Rare.COMPLEX.matcher(cell);
        if (!parts.matches()) {
            return Optional.empty();
        }
        // NumPy writes a negative imaginary part as +-2j.
        double imaginary = parse(parts.group(2).replace(" ", "").replace("+-", "-"), '.');
        double real = parts.group(1) == null ? 0 : Double.parseDouble(parts.group(1));
        return Double.isNaN(imaginary) ? Optional.empty() : Optional.of(new double[] {real, imaginary});
    }
}
