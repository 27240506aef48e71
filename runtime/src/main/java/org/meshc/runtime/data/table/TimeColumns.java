package org.meshc.runtime.data.table;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The columns that give a row's time: one, or several from the coarsest to the finest, or none. */
record TimeColumns(List<Column> parts) {
    private static final String UNIT = "(in)?([mnupµ]?s|sec|seconds|min|minutes|h|hours|days|utc|unix)?";
    private static final Pattern TIME = Pattern.compile("(times?|timestamp|date|datetime|year)" + UNIT);

    /** These also name features, such as the day of the week, or T for a temperature. */
    private static final Pattern MAYBE_TIME =
            Pattern.compile("(t|(month|week|day|hour|minute|second|step|timestep)s?|epoch|period|elapsed)" + UNIT);

    private static final List<String> FIELDS = List.of("year", "month", "day", "hour|hr", "minute", "second");
    private static final int DATE_FIELDS = 3;

    /** @param series the columns that are known to hold the series */
    static TimeColumns find(Table table, List<Column> series, TimeOptions options) {
        if (options.columns().isPresent()) {
            return new TimeColumns(ColumnRef.in(table, options.columns().get()));
        }
        boolean oneNumeric = series.isEmpty() && table.numericColumns().size() == 1;
        List<Column> others = table.columns().stream()
                .filter(column -> !series.contains(column) && !column.isEmpty() && !(oneNumeric && column.isNumeric()))
                .toList();
        Optional<Column> clock = first(others, column -> column.holdsMostly(Times::isClock));
        Optional<Column> date = first(
                others,
                column -> isCompactDate(column)
                        ? isNamed(column)
                        : !column.isNumeric()
                                && column.holdsMostly(cell -> Times.isTime(cell) && !Times.isClock(cell)));
        List<Column> parts = new ArrayList<>(date.stream().toList());
        if (date.isEmpty()) {
            addFields(others, FIELDS.subList(0, DATE_FIELDS), parts);
        }
        boolean wholeDay = date.map(
                        column -> !column.holdsMostly(cell -> cell.matches(".*\\d:\\d.*") && !cell.endsWith("T00:00")))
                .orElse(parts.size() == DATE_FIELDS);
        if (wholeDay && clock.isPresent()) {
            parts.add(clock.get());
        } else if (wholeDay) {
            addFields(others, FIELDS.subList(DATE_FIELDS, FIELDS.size()), parts);
        }
        if (date.isPresent() || parts.size() > 1) {
            return new TimeColumns(parts);
        }
        return new TimeColumns(clock
                .or(() -> first(others, TimeColumns::isNamed))
                .or(() ->
                        first(others, column -> MAYBE_TIME.matcher(column.key()).matches() && column.isMonotonic()))
                .stream()
                .toList());
    }

    private static void addFields(List<Column> columns, List<String> names, List<Column> parts) {
        names.stream()
                .map(name -> first(columns, column -> column.key().matches(name)))
                .takeWhile(Optional::isPresent)
                .forEach(found -> parts.add(found.orElseThrow()));
    }

    private static Optional<Column> first(List<Column> columns, Predicate<Column> test) {
        return columns.stream().filter(test).findFirst();
    }

    private static boolean isNamed(Column column) {
        return column.name().equals("t") || TIME.matcher(column.key()).matches();
    }

    /** Whether a column holds dates such as 20240131 or 202401. */
    private static boolean isCompactDate(Column column) {
        Pattern date = Pattern.compile("(1[89]|20)\\d\\d(0[1-9]|1[0-2])(0[1-9]|[12]\\d|3[01])?");
        return column.isNumeric()
                && IntStream.range(0, column.rows())
                        .mapToObj(column::text)
                        .allMatch(cell -> date.matcher(cell).matches() || !Numerals.looksNumeric(cell));
    }

    /** The orders of day, month and year that the dates could have. Dates with points start with the day. */
    List<Times.Order> orders() {
        return parts.get(0).holdsMostly(cell -> cell.matches("\\d\\d?[-/ ]\\d\\d?[-/ ]\\d\\d.*"))
                ? List.of(Times.Order.values())
                : List.of(Times.Order.DAY_FIRST);
    }

    /** Each row's time, or NaN. A column of numbers is taken as it is, and dates become seconds. */
    double[] times(Times.Order order) {
        Column first = parts.get(0);
        boolean compact = isCompactDate(first);
        boolean numbers = parts.size() == 1 && first.isNumeric() && !compact;
        int dateFields = compact || !first.isNumeric() ? 1 : DATE_FIELDS;
        Times reader = new Times(order);
        double[] times = new double[first.rows()];
        for (int row = 0; row < times.length; row++) {
            if (numbers) {
                times[row] = Numerals.looksNumeric(first.text(row)) ? first.number(row) : Double.NaN;
            } else {
                times[row] = reader.next(joined(row, compact, dateFields));
            }
        }
        return times;
    }

    /** A row's parts as one text, such as {@code 2024-1-31 14:0}. */
    private String joined(int row, boolean compact, int dateFields) {
        String text = parts.get(0).text(row);
        if (compact) {
            text = text.replaceFirst("(\\d{4})(\\d\\d)(\\d\\d)?", "$1-$2-$3").replaceFirst("-$", "");
        }
        for (int part = 1; part < parts.size(); part++) {
            text = text.replace("T00:00", "")
                    + (part < dateFields ? "-" : part == dateFields ? " " : ":")
                    + parts.get(part).text(row).replace(Times.NO_DATE, "");
        }
        return parts.size() > dateFields && !text.contains(":") ? text + ":0" : text;
    }

    String quote(int row) {
        return String.join(" ", parts.stream().map(part -> part.quote(row)).toList());
    }
}
