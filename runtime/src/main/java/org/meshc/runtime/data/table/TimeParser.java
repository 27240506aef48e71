package org.meshc.runtime.data.table;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the dates and times of one column in turn, as seconds. Each instance takes one order of a date's fields. */
final class TimeParser {
    /** The order of a date such as 01/02/03. A month's name, or a year of four digits in front, overrides it. */
    enum Order {
        DAY_FIRST,
        MONTH_FIRST,
        YEAR_FIRST
    }

    /** The date that a workbook gives to a time of day. */
    static final String NO_DATE = "1899-12-31T";

    private static final long NO_DAY = LocalDate.of(1899, 12, 31).toEpochDay();
    private static final int MAX_LENGTH = 48;
    private static final int DAY = 86_400;
    private static final String FIELD = "(\\d{1,4}+|[a-z]{3,9}+|q[1-4])(?:st|nd|rd|th)?";
    private static final String BETWEEN = "(?:[-/., 年月]{1,2}+|(?=q))";
    private static final Pattern TIME = Pattern.compile(
            "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
                    + "(?:" + FIELD + BETWEEN + FIELD + "(?:" + BETWEEN + FIELD + ")?[月日.]?(?:[t ,_]+|$))?"
                    + "(?:(\\d{1,5}):(\\d\\d?)(?::(\\d\\d?))?([.,]\\d+)? ?([ap]m)? ?(?:z|utc|gmt)?([-+]\\d\\d(?::?\\d\\d)?)?)?",
            Pattern.CASE_INSENSITIVE);

    private final Order order;
    private int lastYear = 2020;
    private double lastClock = Double.NaN;

    TimeParser(Order order) {
        this.order = order;
    }

    static boolean isTime(String cell) {
        return cell.length() <= MAX_LENGTH
                && cell.chars().anyMatch(Character::isDigit)
                && Stream.of(Order.values()).anyMatch(order -> !Double.isNaN(new TimeParser(order).next(cell)));
    }

    /** Whether a cell is a time of day with no date. */
    static boolean isClock(String cell) {
        return cell.replace(NO_DATE, "").matches("\\d+:.*") && isTime(cell);
    }

    /** The next row's time, or NaN. A century or a day that is not written is the one nearest to the row before. */
    double next(String cell) {
        Matcher fields = TIME.matcher(cell);
        if (cell.length() > MAX_LENGTH || !fields.matches() || (fields.group(1) == null && fields.group(4) == null)) {
            return Double.NaN;
        }
        try {
            double clock = fields.group(4) == null ? 0 : clock(fields);
            if (fields.group(1) != null && !cell.startsWith(NO_DATE)) {
                return (double) date(fields, cell).toEpochDay() * DAY + clock;
            }
            boolean wraps = clock < DAY && !Double.isNaN(lastClock);
            lastClock = clock + (wraps ? DAY * Math.rint((lastClock - clock) / DAY) : 0);
            return (double) NO_DAY * DAY + lastClock;
        } catch (DateTimeException | NumberFormatException invalid) {
            return Double.NaN;
        }
    }

    private static double clock(Matcher fields) {
        IntFunction<String> field = group -> Objects.requireNonNullElse(fields.group(group), "0");
        int hour = Integer.parseInt(field.apply(4));
        if (fields.group(8) != null) {
            hour = hour % 12 + (fields.group(8).equalsIgnoreCase("pm") ? 12 : 0);
        }
        int minute = Integer.parseInt(field.apply(5));
        double fraction =
                fields.group(7) == null ? 0 : Double.parseDouble(fields.group(7).replace(',', '.'));
        if (fields.group(6) == null && fields.group(7) != null) {
            // 12:34.5 is minutes and seconds.
            return 60.0 * hour + minute + fraction;
        }
        ZoneOffset zone = fields.group(9) == null ? ZoneOffset.UTC : ZoneOffset.of(fields.group(9));
        LocalTime pastHour = LocalTime.of(0, minute, Integer.parseInt(field.apply(6)));
        return 3600.0 * hour + pastHour.toSecondOfDay() + fraction - zone.getTotalSeconds();
    }

    private LocalDate date(Matcher fields, String cell) {
        String first = fields.group(1);
        String second = fields.group(2);
        String third = fields.group(3);
        if (isYear(first)) {
            return date(first, second, third == null ? "1" : third);
        }
        if (third == null) {
            // Spreadsheets write a month as Jan-24.
            return date(isYear(second) || (isName(first) && cell.contains("-")) ? second : "", first, "1");
        }
        return switch (isName(first) ? Order.MONTH_FIRST : isName(second) ? Order.DAY_FIRST : order) {
            case DAY_FIRST -> date(third, second, first);
            case MONTH_FIRST -> date(third, first, second);
            case YEAR_FIRST -> date(first, second, third);
        };
    }

    private LocalDate date(String year, String month, String day) {
        int written = Integer.parseInt(year);
        if (year.length() % 2 != 0) {
            throw new DateTimeException("a year has two or four digits");
        }
        int full = isYear(year) ? written : written + 100 * Math.round((lastYear - written) / 100f);
        LocalDate date = LocalDate.of(full, month(month.toUpperCase(Locale.ROOT)), Integer.parseInt(day));
        lastYear = full;
        return date;
    }

    private static int month(String field) {
        for (int month = 1; isName(field) && month <= 12; month++) {
            if (Month.of(month).name().startsWith(field) || field.equals("Q" + (month + 2) / 3)) {
                return month;
            }
        }
        return Integer.parseInt(field);
    }

    private static boolean isYear(String field) {
        return field.length() == 4 && !isName(field);
    }

    private static boolean isName(String field) {
        return Character.isLetter(field.charAt(0));
    }
}
