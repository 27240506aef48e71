package org.meshc.runtime.data.table;

import static org.meshc.runtime.data.table.TimeParser.Order.DAY_FIRST;
import static org.meshc.runtime.data.table.TimeParser.Order.MONTH_FIRST;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.LongUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.meshc.runtime.text.Wording;

/**
 * A table's rows in order of time.
 *
 * @param steps each row's time, in steps from the first row. A difference above 1 is a gap
 * @param columns where the time was found
 */
record Timeline(Table table, long[] steps, List<Column> columns) {
    private static final int WEEK = 7;

    /** Working days may skip this many days in a row, besides weekends. */
    private static final int MAX_HOLIDAYS = 3;

    /** One way to read the times: the rows that have one, oldest first, and their steps. */
    private record Parse(TimeParser.Order order, double[] times, int[] rows, long[] steps, boolean workingDays) {
        /** How many rows come before the one that precedes them in time. */
        long reversals() {
            return IntStream.range(1, rows.length)
                    .filter(at -> rows[at] < rows[at - 1])
                    .count();
        }

        long gaps() {
            return IntStream.range(1, steps.length)
                    .filter(at -> steps[at] > steps[at - 1] + 1)
                    .count();
        }
    }

    /** @param series the columns that are known to hold the series, and so are no time */
    static Timeline of(Table table, List<Column> series, TimeOptions options) {
        TimeColumns columns = TimeColumns.find(table, series, options);
        if (columns.parts().isEmpty()) {
            Table whole = table.withEmptyRows();
            return new Timeline(whole, LongStream.range(0, whole.rows()).toArray(), List.of());
        }
        Parse parse = choose(columns, options);
        requireTimes(columns, parse);
        String time = columns.first().mention();
        List<String> notes = new ArrayList<>(table.notes());
        if (parse.rows.length < table.rows()) {
            notes.add(
                    "left out " + Wording.count(table.rows() - parse.rows.length, "row") + " with no time in " + time);
        }
        if (parse.reversals() > 0) {
            notes.add("sorted the rows by " + time + ", oldest first");
        }
        if (parse.workingDays) {
            notes.add(time + " counts working days: weekends and up to " + MAX_HOLIDAYS
                    + " holidays in a row do not count as a gap");
        }
        if (parse.gaps() > 0) {
            notes.add(time + " has " + Wording.count(parse.gaps(), "gap"));
        }
        Table sorted = table.select(parse.rows, notes);
        return new Timeline(sorted, parse.steps, sorted.columns(Schema.positionsOf(columns.parts())));
    }

    /**
     * Of the orders of day and month that read the most rows, takes the user's, or else the one under which the file is
     * sorted and has no gap. Orders that give the same series need no choice.
     */
    private static Parse choose(TimeColumns columns, TimeOptions options) {
        List<Parse> parses = new ArrayList<>();
        columns.orders().forEach(order -> parses.add(parse(order, columns.times(order))));
        int maxRows = parses.stream().mapToInt(each -> each.rows.length).max().orElseThrow();
        prefer(parses, each -> each.rows.length == maxRows);
        options.dayFirst().ifPresent(day -> prefer(parses, each -> each.order == (day ? DAY_FIRST : MONTH_FIRST)));
        prefer(parses, each -> each.reversals() == 0 || each.reversals() == maxRows - 1);
        prefer(parses, each -> each.gaps() == 0);
        Parse first = parses.get(0);
        for (Parse other : parses) {
            if (!Arrays.equals(first.rows, other.rows) || !Arrays.equals(first.steps, other.steps)) {
                IntStream differing = IntStream.of(first.rows).filter(at -> first.times[at] != other.times[at]);
                String fix = "set `day_first = true` or `false`, or write the dates as 2024-01-31";
                throw columns.first().badValue(differing.min().orElse(0), "could be day-first or month-first; " + fix);
            }
        }
        return first;
    }

    private static void prefer(List<Parse> parses, Predicate<Parse> test) {
        if (parses.stream().anyMatch(test)) {
            parses.removeIf(test.negate());
        }
    }

    /** The usual step is the median, and each difference is rounded to it, so that months of any length are one step. */
    private static Parse parse(TimeParser.Order order, double[] times) {
        int[] rows = IntStream.range(0, times.length)
                .filter(row -> !Double.isNaN(times[row]))
                .boxed()
                .sorted(Comparator.comparingDouble(row -> times[row]))
                .mapToInt(row -> row)
                .toArray();
        IntToDoubleFunction difference = at -> times[rows[at]] - times[rows[at - 1]];
        double[] sorted =
                IntStream.range(1, rows.length).mapToDouble(difference).sorted().toArray();
        long[] steps = new long[rows.length];
        int weekdays = 1;
        for (int at = 1; at < steps.length; at++) {
            long passed = Math.round(difference.applyAsDouble(at) / sorted[(sorted.length - 1) / 2]);
            steps[at] = steps[at - 1] + Math.max(1, Math.min(Integer.MAX_VALUE, passed));
            weekdays |= 1 << (int) (steps[at] % WEEK);
        }
        int daysOff = WEEK - Integer.bitCount(weekdays);
        boolean workingDays = (daysOff == 1 || daysOff == 2) && steps[steps.length - 1] >= WEEK;
        return new Parse(order, times, rows, workingDays ? inWorkingDays(steps, weekdays) : steps, workingDays);
    }

    /** @param weekdays a bit for each of the seven steps of a week on which there is ever a row */
    private static long[] inWorkingDays(long[] days, int weekdays) {
        LongUnaryOperator worked = day ->
                day / WEEK * Integer.bitCount(weekdays) + Integer.bitCount(weekdays & ((1 << (int) (day % WEEK)) - 1));
        long[] steps = new long[days.length];
        for (int at = 1; at < steps.length; at++) {
            long passed = worked.applyAsLong(days[at]) - worked.applyAsLong(days[at - 1]);
            steps[at] = steps[at - 1] + (passed > MAX_HOLIDAYS + 1 ? passed : 1);
        }
        return steps;
    }

    /** A row may lack its time, and notes may follow the last time. No time may be unreadable or repeated. */
    private static void requireTimes(TimeColumns columns, Parse parse) {
        Column time = columns.first();
        String ignore = ", or set `time = false` to use the rows in file order";
        int last = IntStream.of(parse.rows).max().orElse(0);
        for (int row = 0; row < time.rows(); row++) {
            boolean footer = row > last && time.rows() - last <= TableRegion.MAX_FOOTERS;
            boolean mayLack =
                    2 * parse.rows.length > time.rows() && (footer || Numerals.isMissingNumber(time.text(row)));
            if (Double.isNaN(parse.times[row]) && !mayLack) {
                String fix = "write it as 2024-01-31 or 2024-01-31 14:30" + ignore;
                throw time.fault(
                        row, columns.quote(row) + " in " + time.mention() + " is not a date or a time; " + fix);
            }
        }
        for (int at = 1; at < parse.rows.length; at++) {
            int row = parse.rows[at];
            if (parse.times[row] == parse.times[parse.rows[at - 1]]) {
                String fault =
                        "the time " + columns.quote(row) + " is already on line " + time.table.line(parse.rows[at - 1]);
                throw time.fault(
                        row, fault + "; keep one row for each time, or choose another column with `time =`" + ignore);
            }
        }
    }

    /** The row that lies so many steps after another, or a negative number if there is none. */
    int rowAfter(int row, int ahead) {
        return Arrays.binarySearch(steps, row, Math.min(steps.length, row + ahead + 1), steps[row] + ahead);
    }
}
