package org.meshc.runtime.data.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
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
record Timeline(Table table, long[] steps, TimeColumns columns) {
    private static final int WEEK = 7;

    /** Working days may skip this many days in a row, besides weekends. */
    private static final int MAX_HOLIDAYS = 3;

    /** One way to read the times: the rows that have one, oldest first, and their steps. */
    private record Reading(Times.Order order, double[] times, int[] rows, long[] steps, boolean workingDays) {
        boolean keepsOrder() {
            return IntStream.range(1, rows.length).allMatch(at -> (rows[at] > rows[at - 1]) == (rows[1] > rows[0]));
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
            return new Timeline(whole, LongStream.range(0, whole.rows()).toArray(), columns);
        }
        Reading reading = choose(columns, options);
        Column time = columns.parts().get(0);
        requireTimes(columns, reading);
        int[] rows = reading.rows;
        List<String> notes = new ArrayList<>();
        if (rows.length < table.rows()) {
            notes.add("left out " + Wording.count(table.rows() - rows.length, "row") + " with no time in "
                    + time.mention());
        }
        if (IntStream.range(1, rows.length).anyMatch(at -> rows[at] < rows[at - 1])) {
            notes.add("sorted the rows by " + time.mention() + ", oldest first");
        }
        if (reading.workingDays) {
            notes.add(time.mention() + " counts working days: weekends and up to " + MAX_HOLIDAYS
                    + " holidays in a row are no gap");
        }
        if (reading.gaps() > 0) {
            notes.add(time.mention() + " has " + Wording.count(reading.gaps(), "gap"));
        }
        return new Timeline(table.select(rows, notes), reading.steps, columns);
    }

    /**
     * Of the orders of day and month that read the most rows, takes the user's, or else the one under which the file is
     * sorted and has no gap. Orders that give the same series need no choice.
     */
    private static Reading choose(TimeColumns columns, TimeOptions options) {
        List<Reading> readings = columns.orders().stream()
                .map(order -> read(order, columns.times(order)))
                .toList();
        int most = readings.stream().mapToInt(each -> each.rows.length).max().orElseThrow();
        readings = prefer(readings, each -> each.rows.length == most);
        Optional<Times.Order> asked =
                options.dayFirst().map(dayFirst -> dayFirst ? Times.Order.DAY_FIRST : Times.Order.MONTH_FIRST);
        readings = prefer(readings, each -> asked.equals(Optional.of(each.order)));
        readings = prefer(prefer(readings, Reading::keepsOrder), each -> each.gaps() == 0);
        Reading first = readings.get(0);
        for (Reading other : readings) {
            if (!Arrays.equals(first.rows, other.rows) || !Arrays.equals(first.steps, other.steps)) {
                int row = IntStream.of(first.rows)
                        .filter(at -> first.times[at] != other.times[at])
                        .min()
                        .orElse(0);
                Column time = columns.parts().get(0);
                throw time.fault(
                        row,
                        time.quote(row) + " in " + time.mention() + " could start with the day or not;"
                                + " say `day_first = true` or `false`, or write the dates as 2024-01-31");
            }
        }
        return first;
    }

    private static List<Reading> prefer(List<Reading> readings, Predicate<Reading> test) {
        return readings.stream().anyMatch(test) ? readings.stream().filter(test).toList() : readings;
    }

    /** The usual step is the median, and each difference is rounded to it, so that months of any length are one step. */
    private static Reading read(Times.Order order, double[] times) {
        int[] rows = IntStream.range(0, times.length)
                .filter(row -> !Double.isNaN(times[row]))
                .boxed()
                .sorted(Comparator.comparingDouble(row -> times[row]))
                .mapToInt(row -> row)
                .toArray();
        double[] differences = IntStream.range(1, rows.length)
                .mapToDouble(at -> times[rows[at]] - times[rows[at - 1]])
                .toArray();
        double usual = Arrays.stream(differences)
                .sorted()
                .skip(Math.max(0, differences.length - 1) / 2)
                .findFirst()
                .orElse(1);
        long[] steps = new long[rows.length];
        int weekdays = 1;
        for (int at = 1; at < steps.length; at++) {
            steps[at] =
                    steps[at - 1] + Math.max(1, Math.min(Integer.MAX_VALUE, Math.round(differences[at - 1] / usual)));
            weekdays |= 1 << (int) (steps[at] % WEEK);
        }
        int daysOff = WEEK - Integer.bitCount(weekdays);
        boolean workingDays = (daysOff == 1 || daysOff == 2) && steps[steps.length - 1] >= WEEK;
        return new Reading(order, times, rows, workingDays ? inWorkingDays(steps, weekdays) : steps, workingDays);
    }

    /** @param weekdays a bit for each of the seven steps of a week on which there is ever a row */
    private static long[] inWorkingDays(long[] days, int weekdays) {
        long[] working = Arrays.stream(days)
                .map(day -> day / WEEK * Integer.bitCount(weekdays)
                        + Integer.bitCount(weekdays & ((1 << (int) (day % WEEK)) - 1)))
                .toArray();
        long[] steps = new long[days.length];
        for (int at = 1; at < steps.length; at++) {
            long passed = working[at] - working[at - 1];
            steps[at] = steps[at - 1] + (passed > MAX_HOLIDAYS + 1 ? passed : 1);
        }
        return steps;
    }

    /** A row may lack its time, and notes may follow the last time. No time may be unreadable or repeated. */
    private static void requireTimes(TimeColumns columns, Reading reading) {
        Column time = columns.parts().get(0);
        String wayOut = "say `time = false` to take the rows as they come";
        int last = IntStream.of(reading.rows).max().orElse(0);
        boolean mostlyTimed = 2 * reading.rows.length > time.rows();
        for (int row = 0; row < time.rows(); row++) {
            if (Double.isNaN(reading.times[row])
                    && !(mostlyTimed
                            && ((row > last && time.rows() - last <= TableRegion.MAX_FOOTERS)
                                    || Numerals.isMissingNumber(time.text(row))))) {
                throw time.fault(
                        row,
                        columns.quote(row) + " in " + time.mention()
                                + " is no date or time; write it as 2024-01-31 or 2024-01-31 14:30, or " + wayOut);
            }
        }
        for (int at = 1; at < reading.rows.length; at++) {
            int row = reading.rows[at];
            if (reading.times[row] == reading.times[reading.rows[at - 1]]) {
                throw time.fault(
                        row,
                        "the time " + columns.quote(row) + " is already on line " + time.line(reading.rows[at - 1])
                                + "; keep one row for each time, or choose another column with `time =`, or " + wayOut);
            }
        }
    }

    /** The row that lies so many steps after another, or a negative number if there is none. */
    int rowAfter(int row, int ahead) {
        return Arrays.binarySearch(steps, row, Math.min(steps.length, row + ahead + 1), steps[row] + ahead);
    }
}
