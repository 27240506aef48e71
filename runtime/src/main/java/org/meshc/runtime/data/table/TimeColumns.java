package org.meshc.runtime.data.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The columns that give a row's time: one, or several from the coarsest to the finest, or none. */
record TimeColumns(List<Column> parts) {
    private static final String UNIT = "(in)?([mnupµ]?s|sec|seconds|min|minutes|h|hours|days|utc|unix)?";
    private static final Pattern TIME = Pattern.compile("(times?|timestamp|date|datetime|year)" + UNIT);

    /** These also name features, such as the day of the week, or T for a temperature. */
    private static final Pattern MAYBE_TIME =
            Pattern.compile("(t|(month|week|day|hour|minute|second|step|timestep)s?|epoch|period|elapsed)" + UNIT);

    private static final Pattern COMPACT =
            Pattern.compile("((?:1[89]|20)\\d\\d)(0[1-9]|1[0-2])(0[1-9]|[12]\\d|3[01])?");
    private static final int DATE_FIELDS = 3;

    /** @param series the columns that are known to hold the series */
    static TimeColumns find(Table table, List<Column> series, TimeOptions options) {
        if (options.columns().isPresent()) {
            return new TimeColumns(ColumnRef.in(table, options.columns().get()));
        }
        boolean oneNumeric = series.isEmpty() && table.numericColumns().size() == 1;
        List<Column> others = table.columns(
                column -> !series.contains(column) && !column.isEmpty() && !(oneNumeric && column.isNumeric()));
        Optional<Column> clock = first(others, column -> column.holdsMostly(TimeParser::isClock));
        Optional<Column> date = first(others, TimeColumns::isDate);
        List<Column> parts =
                new ArrayList<>(date.map(List::of).orElseGet(() -> fields(others, "year", "month", "day")));
        Predicate<String> hasClock = cell -> cell.matches(".*\\d:\\d.*") && !cell.endsWith("T00:00");
        if (date.isPresent() ? !date.get().holdsMostly(hasClock) : parts.size() == DATE_FIELDS) {
            parts.addAll(clock.map(List::of).orElseGet(() -> fields(others, "hour|hr", "minute", "second")));
        }
        Predicate<Column> counter = column -> MAYBE_TIME.matcher(column.key).matches() && column.isMonotonic();
        Supplier<Optional<Column>> named =
                () -> first(others, TimeColumns::isNamed).or(() -> first(others, counter));
        return new TimeColumns(
                date.isPresent() || parts.size() > 1
                        ? parts
                        : clock.or(named).stream().toList());
    }

    /** The columns with these names, up to the first that is absent. */
    private static List<Column> fields(List<Column> columns, String... names) {
        return Stream.of(names)
                .map(name -> first(columns, column -> column.key.matches(name)))
                .takeWhile(Optional::isPresent)
                .map(Optional::orElseThrow)
                .toList();
    }

    private static Optional<Column> first(List<Column> columns, Predicate<Column> test) {
        return columns.stream().filter(test).findFirst();
    }

    /** The coarsest part. */
    Column first() {
        return parts.get(0);
    }

    private static boolean isDate(Column column) {
        return column.isNumeric()
                ? isNamed(column) && isCompactDate(column)
                : column.holdsMostly(cell -> TimeParser.isTime(cell) && !TimeParser.isClock(cell));
    }

    private static boolean isNamed(Column column) {
        return column.name().equals("t") || TIME.matcher(column.key).matches();
    }

    /** Whether a column holds dates such as 20240131 or 202401. */
    private static boolean isCompactDate(Column column) {
        return column.isNumeric()
                && column.texts().filter(Numerals::looksNumeric).allMatch(COMPACT.asMatchPredicate());
    }

    /** The orders of day, month and year that the dates could have. Dates with points start with the day. */
    List<TimeParser.Order> orders() {
        boolean open = first().holdsMostly(cell -> cell.matches("\\d\\d?[-/ ]\\d\\d?[-/ ]\\d\\d.*"));
        return open ? List.of(TimeParser.Order.values()) : List.of(TimeParser.Order.DAY_FIRST);
    }

    /** Each row's time, or NaN. A column of numbers is taken as it is, and dates become seconds. */
    double[] times(TimeParser.Order order) {
        boolean compact = isCompactDate(first());
        boolean numbers = first().isNumeric() && !compact;
        TimeParser reader = new TimeParser(order);
        double[] times = new double[first().rows()];
        Arrays.setAll(
                times,
                numbers && parts.size() == 1
                        ? first()::numberIfAny
                        : row -> reader.next(joined(row, compact, numbers ? DATE_FIELDS : 1)));
        return times;
    }

    /** A row's parts as one text, such as {@code 2024-1-31 14:0}. */
    private String joined(int row, boolean compact, int dateFields) {
        String text = first().text(row);
        if (compact) {
            text = COMPACT.matcher(text).replaceFirst("$1-$2-$3").replaceFirst("-$", "");
        }
        for (int part = 1; part < parts.size(); part++) {
            String between = part < dateFields ? "-" : part == dateFields ? " " : ":";
            text = text.replace("T00:00", "")
                    + between
                    + parts.get(part).text(row).replace(TimeParser.NO_DATE, "");
        }
        return parts.size() > dateFields && !text.contains(":") ? text + ":0" : text;
    }

    String quote(int row) {
        return String.join(" ", parts.stream().map(part -> part.quote(row)).toList());
    }
}
