package org.meshc.runtime.data.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.meshc.runtime.data.Dataset;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.data.Task;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.io.OutputFile;
import org.meshc.runtime.math.Seed;

/** However a series is saved, its windows are those that a loop over its values gives. */
class SeriesSourceTest {
    private static final int ROWS = 60;
    private static final LocalDate START = LocalDate.of(2024, 1, 1);

    @TempDir
    Path folder;

    private static double value(int step) {
        return 900 + step * 37 % 61 * 9.25;
    }

    private static List<String> lines(IntFunction<Object> line) {
        return new ArrayList<>(
                IntStream.range(0, ROWS).mapToObj(line).map(String::valueOf).toList());
    }

    private static List<String> timed(IntFunction<Object> time) {
        return lines(step -> time.apply(step) + ";" + value(step));
    }

    private static String file(String header, List<String> lines) {
        return header + "\n" + String.join("\n", lines) + "\n";
    }

    private static String daily() {
        return file("date;price", timed(START::plusDays));
    }

    private static List<LocalDate> tradingDays() {
        List<LocalDate> holidays = List.of(START.plusDays(11), START.plusDays(14), START.plusDays(30));
        return START.datesUntil(START.plusYears(1))
                .filter(day -> day.getDayOfWeek().compareTo(DayOfWeek.SATURDAY) < 0 && !holidays.contains(day))
                .toList();
    }

    static Stream<Named<List<String>>> times() {
        List<Named<List<String>>> all = new ArrayList<>();
        for (String pattern : List.of(
                "uuuu-MM-dd",
                "M/d/uuuu",
                "dd/MM/uuuu",
                "dd.MM.uu",
                "MM/dd/uu",
                "uu-MM-dd",
                "uuuu/M/d",
                "uuuuMMdd",
                "MMM dd, uuuu",
                "d MMMM uuuu",
                "dd-MMM-uu",
                "EEE, d MMM uuuu",
                "uuuu年M月d日")) {
            all.add(spelled(pattern, step -> START.plusDays(step).atStartOfDay()));
        }
        for (String pattern : List.of("uuuu-MM-dd'T'HH:mm", "M/d/uuuu h:mm:ss a", "dd.MM.uuuu HH:mm")) {
            all.add(spelled(pattern, step -> START.atStartOfDay().plusHours(5L * step)));
        }
        for (String pattern : List.of("uuuu-MM", "MM/uuuu", "MMM-uu", "MMMM uuuu", "uuuuMM", "dd.MM.uuuu")) {
            all.add(spelled(
                    pattern, step -> START.minusYears(56).plusMonths(step).atStartOfDay()));
        }
        all.add(spelled("uuuu'Q'Q", step -> START.plusMonths(3L * step).atStartOfDay()));
        all.add(spelled("HH:mm:ss", step -> START.atTime(23, 30).plusMinutes(step)));
        all.add(Named.of("month ends", timed(step -> START.plusMonths(step).minusDays(1))));
        all.add(Named.of("trading days", timed(tradingDays()::get)));
        all.add(Named.of(
                "serial trading days", timed(step -> tradingDays().get(step).toEpochDay() + 25569)));
        all.add(Named.of("seconds", timed(step -> step * 0.1)));
        all.add(Named.of(
                "the end of summer time",
                timed(step -> LocalDateTime.of(2024, 10, 26, 0, 0)
                        .atZone(ZoneId.of("Europe/Paris"))
                        .plusHours(step)
                        .toOffsetDateTime())));
        return all.stream();
    }

    private static Named<List<String>> spelled(String pattern, IntFunction<LocalDateTime> time) {
        DateTimeFormatter format = DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH);
        return Named.of(pattern, timed(step -> format.format(time.apply(step))));
    }

    @ParameterizedTest
    @MethodSource("times")
    void oldestOrNewestMayComeFirst(List<String> lines) {
        assertWindows(file("date;price", lines), step -> true);
        Collections.reverse(lines);
        assertWindows(file("date;price", lines), step -> true);
    }

    @ParameterizedTest
    @MethodSource("times")
    void noWindowSpansAGap(List<String> lines) {
        lines.subList(30, 35).clear();
        assertWindows(file("date;price", lines), step -> step < 30 || step >= 35);
    }

    static Stream<Named<String>> sameSeries() {
        List<String> shuffled = timed(START::plusDays);
        Collections.shuffle(shuffled, new Random(1));
        IntFunction<String> grouped = step -> String.format(Locale.GERMANY, "%,.2f", value(step));
        return Stream.of(
                Named.of("shuffled", file("date;price", shuffled)),
                Named.of(
                        "months, day first",
                        file("date;price", timed(step -> "1/" + (step % 12 + 1) + "/" + (1990 + step / 12)))),
                Named.of(
                        "months, month first",
                        file("date;price", timed(step -> step % 12 + 1 + "/1/" + (1990 + step / 12)))),
                Named.of(
                        "one column and a footer",
                        file("price", lines(step -> grouped.apply(step).replace(".", ""))) + "Total\n"),
                Named.of("no header", daily().replace("date;price\n", "")),
                Named.of(
                        "spaces in thousands",
                        file(
                                "date;price",
                                lines(step -> START.plusDays(step) + ";"
                                        + grouped.apply(step).replace('.', ' ')))),
                Named.of(
                        "one column with decimal commas",
                        file("price", lines(step -> grouped.apply(step).replace(".", "")))),
                Named.of(
                        "one column with thousands",
                        file("price", lines(step -> String.format(Locale.US, "%,.2f", value(step))))),
                Named.of("double-spaced", file("price", lines(step -> value(step) + "\n"))),
                Named.of("a preamble", "Station;North pier\nLatitude;54.2\nElevation;12\n\n" + daily()),
                Named.of("a total and a note", daily() + "Total;99999\n\nSource: the harbour;\n"),
                Named.of("other footers", daily() + "Max;2000\nCount;60\nSpread;n.a.\n;77\n"),
                Named.of(
                        "footers and no time",
                        file("day;price", timed(step -> "d" + step)) + "Total;99999\nMax;2000\n"),
                Named.of(
                        "year and month",
                        file("year;month;price", timed(step -> 1990 + step / 12 + ";" + (step % 12 + 1)))),
                Named.of(
                        "date and clock",
                        file("day;time;price", timed(step -> START.plusDays(step / 24) + ";" + step % 24 + ":00"))),
                Named.of(
                        "date and hour",
                        file("date;hour;price", timed(step -> START.plusDays(step / 24) + ";" + step % 24))));
    }

    @ParameterizedTest
    @MethodSource("sameSeries")
    void readsTheSameSeriesHoweverItIsSaved(String text) {
        assertWindows(text, step -> true);
    }

    @Test
    void anEmptyRowIsAMissingValue() {
        assertWindows(file("price", lines(step -> step == 30 ? "" : value(step))), step -> step != 30);
        assertWindows(file("site,price", lines(step -> step == 30 ? "," : "A," + value(step))), step -> step != 30);
        assertWindows(daily().replace("2024-01-31", ""), step -> step != 30);
        assertWindows(file("site,price", lines(step -> (step == 30 ? "\nA," : "A,") + value(step))), step -> true);
    }

    @ParameterizedTest
    @CsvSource({
        "2024-01-05, 2024-01-04, 6, is already on line 5",
        "2024-01-05, 2024-02-30, 6, is not a date or a time",
        "2024-01-05, Subtotal, 6, is not a date or a time",
        "2024-, Jänner, 2, is not a date or a time"
    })
    void aFaultyTimeIsFoundAtItsLine(String right, String wrong, int line, String cause) {
        String text = daily().replace(right, wrong);
        InputException fault = catchThrowableOfType(InputException.class, () -> load(text, TimeOptions.FROM_FILE));
        assertThat(fault).hasMessageContaining(cause).hasMessageContaining("`time = false`");
        assertThat(fault.place().orElseThrow().line()).isEqualTo(line);
        assertThat(windows(load(text, new TimeOptions(Optional.of(List.of()), Optional.empty()))))
                .isEqualTo(expected(step -> true));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void datesThatCouldBeReadTwoWaysNeedTheUsersWord(boolean dayFirst) {
        List<String> dates = List.of("1/1", "2/1", "3/1", "1/2", "2/2", "1/3", "4/1", "3/2", "2/3");
        String text = file(
                "date;price",
                dates.stream()
                        .map(date -> date + "/2024;" + (dates.indexOf(date) + 1))
                        .toList());
        assertThatThrownBy(() -> load(text, TimeOptions.FROM_FILE)).hasMessageContaining("`day_first = true`");
        assertThat(windows(load(text, new TimeOptions(Optional.empty(), Optional.of(dayFirst))))
                        .get(0))
                .isEqualTo(dayFirst ? List.of(1.0, 2.0, 3.0) : List.of(1.0, 4.0, 6.0));
    }

    @Test
    void inputsFillTheWindowAndTheTargetLabelsIt() {
        Path file = write("rows.csv", file("u,y", lines(step -> value(step) + "," + -step)));
        Dataset data = source(file, List.of("u"), List.of("y"), List.of(0)).load(Task.REGRESS, new Seed(0));
        assertThat(windows(data))
                .isEqualTo(IntStream.range(1, ROWS)
                        .mapToObj(step -> List.of(value(step - 1), value(step), (double) -step))
                        .toList());
        assertThat(((Series) data.samples()).lastValues()).isEmpty();
        Dataset both =
                source(file, List.of("u", "y"), List.of("y"), List.of(1, 2)).load(Task.REGRESS, new Seed(0));
        assertThat(((Series) both.samples()).lastValues()).containsExactly(3, 3);
        assertThatThrownBy(() -> source(file, List.of("u", "y"), List.of("y"), List.of(0))
                        .load(Task.REGRESS, new Seed(0)))
                .hasMessageContaining("leaks the label");
    }

    @Test
    void aTargetMayHoldClasses() {
        Path file = write("rows.csv", file("u,y", lines(step -> value(step) + (step % 3 == 0 ? ",on" : ",off"))));
        Dataset data = source(file, List.of("u"), List.of("y"), List.of(0)).load(Task.CLASSIFY, new Seed(0));
        assertThat(Arrays.stream(data.labels().values()).limit(3).mapToObj(data.labels()::text))
                .containsExactly("off", "off", "on");
    }

    @Test
    void testColumnsGoByNameUnlessOthersAreAskedFor() {
        Path first = write("first.csv", file("a,b", lines(step -> value(step) + "," + value(3 * step))));
        Path swapped = write("swapped.csv", file("b,a", lines(step -> value(3 * step) + "," + value(step))));
        Dataset training = indexed(first, 0, 1).load(Task.REGRESS, new Seed(0));
        assertThat(windows(indexed(swapped, 0, 1).loadLike(training, new Seed(0))))
                .isEqualTo(windows(training));
        assertThat(windows(source(swapped, List.of("b", "a"), List.of(), List.of(1))
                        .loadLike(training, new Seed(0))))
                .isEqualTo(windows(training));
        assertThat(indexed(first, 1)
                        .loadLike(indexed(first, 0).load(Task.REGRESS, new Seed(0)), new Seed(0))
                        .label())
                .isEqualTo("b[t+1]");
    }

    private void assertWindows(String text, IntPredicate present) {
        assertThat(windows(load(text, TimeOptions.FROM_FILE))).isEqualTo(expected(present));
    }

    private static List<List<Double>> expected(IntPredicate present) {
        return IntStream.range(0, ROWS - 2)
                .filter(step -> IntStream.rangeClosed(step, step + 2).allMatch(present))
                .mapToObj(step -> List.of(value(step), value(step + 1), value(step + 2)))
                .toList();
    }

    /** Each labelled row's features, followed by its labels. */
    private static List<List<Double>> windows(Dataset data) {
        Features features = ((Series) data.samples()).window().apply(data.samples());
        return Arrays.stream(data.labels().labelled())
                .mapToObj(row -> Stream.of(
                                features.row(row),
                                data.labels().select(data.labels().values(), new int[] {row}))
                        .flatMapToDouble(Arrays::stream)
                        .boxed()
                        .toList())
                .toList();
    }

    private Dataset load(String text, TimeOptions time) {
        return new SeriesSource(
                        write("rows.csv", text), List.of(), List.of(), 2, List.of(1), time, Table.Options.DEFAULT)
                .load(Task.REGRESS, new Seed(0));
    }

    private static SeriesSource source(Path file, List<String> inputs, List<String> targets, List<Integer> horizons) {
        return new SeriesSource(
                file,
                ColumnRef.named(inputs),
                ColumnRef.named(targets),
                2,
                horizons,
                TimeOptions.FROM_FILE,
                Table.Options.DEFAULT);
    }

    private static SeriesSource indexed(Path file, int... columns) {
        List<ColumnRef> refs = IntStream.of(columns)
                .<ColumnRef>mapToObj(ColumnRef.Indexed::new)
                .toList();
        return new SeriesSource(file, refs, List.of(), 2, List.of(1), TimeOptions.FROM_FILE, Table.Options.DEFAULT);
    }

    private Path write(String name, String text) {
        OutputFile.writeString(folder.resolve(name), text);
        return folder.resolve(name);
    }
}
