package org.meshc.runtime.lab.drive;

import java.nio.file.Path;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.DoublePredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.meshc.runtime.circuit.model.Chip;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.data.table.Column;
import org.meshc.runtime.data.table.Table;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.lab.LabTable;
import org.meshc.runtime.text.Wording;

/** Reads a calibration table, and checks it against its chip. */
public final class CalibrationReader {
    private static final int MAX_BITS = 32;
    private static final Pattern OTHER = Pattern.compile("([\\w.]+)=(-?\\d*[.,]?\\d+(?:[eE]-\\d+)?)");
    private static final Set<CalibrationColumn> OPTIONAL = Set.of(
            CalibrationColumn.LIMIT_MA,
            CalibrationColumn.CROSSTALK_TWIN,
            CalibrationColumn.CROSSTALK_NEIGHBOUR,
            CalibrationColumn.CROSSTALK_OTHERS,
            CalibrationColumn.COUPLER_IMBALANCE);

    private final Table table;
    private final Heaters heaters;
    private final Couplers couplers;
    private final Map<String, Integer> numbers = new HashMap<>();
    private final Map<String, Integer> couplerNumbers = new HashMap<>();
    private final Map<CalibrationColumn, Column> columns = new EnumMap<>(CalibrationColumn.class);

    private CalibrationReader(Table table, Heaters heaters) {
        this.table = table;
        this.heaters = heaters;
        heaters.names().forEach(name -> numbers.put(name, numbers.size()));
        couplers = new Couplers(heaters.wiring());
        IntStream.range(0, couplers.count()).forEach(coupler -> couplerNumbers.put(couplers.row(coupler), coupler));
    }

    /** Offsets may be blank, and so may the whole rows of dead cells. */
    public static Calibration read(Path file, Chip chip) {
        return LabTable.read(
                file,
                InputException.Kind.BAD_CALIBRATION,
                table -> new CalibrationReader(table, new Heaters(chip.wiring())).read(chip.dead()));
    }

    private Calibration read(Set<Integer> dead) {
        findColumns();
        Map<Integer, Actuator> actuators = new HashMap<>();
        Map<Integer, Double> imbalances = new HashMap<>();
        Map<String, Integer> rowOfName = new HashMap<>();
        Map<Integer, Integer> rowOfChannel = new HashMap<>();
        for (int row = 0; row < table.rows(); row++) {
            String name = column(CalibrationColumn.HEATER).text(row).toLowerCase(Locale.ROOT);
            requireFirst(rowOfName.put(name, row), CalibrationColumn.HEATER, row);
            Integer coupler = couplerNumbers.get(name);
            if (coupler != null && !dead.contains(couplers.partOf(coupler))) {
                imbalances.put(coupler, imbalance(row));
            }
            if (coupler != null && !couplers.isInCell(coupler)) {
                continue;
            }
            int heater = heater(name, CalibrationColumn.HEATER, row);
            if (coupler == null && !isBlank(CalibrationColumn.COUPLER_IMBALANCE, row)) {
                number(
                        CalibrationColumn.COUPLER_IMBALANCE,
                        row,
                        value -> value == 0,
                        "blank for a shifter, which has no coupler");
            }
            boolean driven = !dead.contains(heaters.partOf(heater));
            if (driven || !Double.isNaN(column(CalibrationColumn.CHANNEL).number(row))) {
                requireFirst(
                        rowOfChannel.put(whole(CalibrationColumn.CHANNEL, row, 0, Integer.MAX_VALUE), row),
                        CalibrationColumn.CHANNEL,
                        row);
            }
            if (driven) {
                actuators.put(heater, actuator(heater, row));
            }
        }
        List<String> missing = IntStream.range(0, heaters.count())
                .filter(heater -> !actuators.containsKey(heater) && !dead.contains(heaters.partOf(heater)))
                .mapToObj(heaters::name)
                .toList();
        if (!missing.isEmpty()) {
            throw table.fault("there is no row for " + Wording.listed(missing)
                    + "; `meshc calibrate --template` lists every heater of this chip");
        }
        return new Calibration(table.file(), heaters, actuators, imbalances);
    }

    private double imbalance(int row) {
        return isBlank(CalibrationColumn.COUPLER_IMBALANCE, row)
                ? 0
                : number(
                        CalibrationColumn.COUPLER_IMBALANCE,
                        row,
                        value -> Math.abs(value) < 0.5,
                        "a fraction between -0.5 and 0.5, such as 0.03 for a coupler of 47:53");
    }

    /** A misspelt heading must not pass for a column that was left out. */
    private void findColumns() {
        columns.put(CalibrationColumn.FORMAT, table.column(CalibrationColumn.FORMAT.heading()));
        int format = whole(CalibrationColumn.FORMAT, 0, 1, Integer.MAX_VALUE);
        if (format > CalibrationColumn.VERSION) {
            throw column(CalibrationColumn.FORMAT)
                    .fault(
                            0,
                            "a newer meshc wrote this table, and this one reads up to format "
                                    + CalibrationColumn.VERSION + "; update meshc");
        }
        for (CalibrationColumn field : CalibrationColumn.values()) {
            Optional<Column> found =
                    OPTIONAL.contains(field) ? table.find(field.heading()) : Optional.of(table.column(field.heading()));
            found.ifPresent(column -> columns.put(field, column));
        }
        // Format 1 leaves a column about imbalance to the lab's own notes.
        String suspect = format == 1 ? ".*(talk|limit).*" : ".*(talk|limit|balanc).*";
        for (Column column : table.columns()) {
            if (!columns.containsValue(column)
                    && column.name().toLowerCase(Locale.ROOT).matches(suspect)) {
                throw table.fault(column.mention() + " is none of "
                        + OPTIONAL.stream()
                                .sorted()
                                .map(CalibrationColumn::heading)
                                .collect(Collectors.joining(", "))
                        + "; rename it");
            }
        }
    }

    private void requireFirst(@Nullable Integer earlier, CalibrationColumn field, int row) {
        if (earlier != null) {
            throw column(field)
                    .fault(
                            row,
                            field.heading() + " " + column(field).quote(row) + " is already used on line "
                                    + table.line(earlier));
        }
    }

    private Actuator actuator(int heater, int row) {
        Output output = new Output(
                whole(CalibrationColumn.CHANNEL, row, 0, Integer.MAX_VALUE),
                positive(CalibrationColumn.RESISTANCE_OHM, row),
                positive(CalibrationColumn.LIMIT_V, row),
                isBlank(CalibrationColumn.LIMIT_MA, row)
                        ? Double.POSITIVE_INFINITY
                        : positive(CalibrationColumn.LIMIT_MA, row) / 1e3,
                positive(CalibrationColumn.DAC_FULL_SCALE_V, row),
                whole(CalibrationColumn.DAC_BITS, row, 1, MAX_BITS));
        return new Actuator(
                output,
                isBlank(CalibrationColumn.OFFSET_RAD, row)
                        ? OptionalDouble.empty()
                        : OptionalDouble.of(number(
                                CalibrationColumn.OFFSET_RAD,
                                row,
                                offset -> Math.abs(offset) <= 2 * Phases.FULL_TURN,
                                "in radians, from -4π to 4π")),
                positive(CalibrationColumn.PI_POWER_MW, row) / 1e3,
                new ThermalCoupling(
                        share(CalibrationColumn.CROSSTALK_TWIN, row),
                        share(CalibrationColumn.CROSSTALK_NEIGHBOUR, row),
                        others(heater, row)));
    }

    private Map<Integer, Double> others(int heater, int row) {
        Map<Integer, Double> others = new HashMap<>();
        String text = columns.containsKey(CalibrationColumn.CROSSTALK_OTHERS)
                ? column(CalibrationColumn.CROSSTALK_OTHERS).text(row)
                : "";
        for (String entry : text.isEmpty() ? new String[0] : text.split("\\s+", -1)) {
            Matcher parts = OTHER.matcher(entry);
            double share = parts.matches() ? Double.parseDouble(parts.group(2).replace(',', '.')) : 1;
            int other = Math.abs(share) < 1 ? heater(parts.group(1), CalibrationColumn.CROSSTALK_OTHERS, row) : heater;
            if (other == heater || others.put(other, share) != null) {
                throw column(CalibrationColumn.CROSSTALK_OTHERS)
                        .fault(
                                row,
                                "list each other heater once, with a fraction below 1, as in `cell3.theta1=0.02 cell4.theta2=0.01`");
            }
        }
        return others;
    }

    private int heater(String name, CalibrationColumn field, int row) {
        Integer heater = numbers.get(name.toLowerCase(Locale.ROOT));
        if (heater == null) {
            throw column(field)
                    .fault(
                            row,
                            column(field).quote(row) + " names no heater of this chip"
                                    + (heaters.count() == 0
                                            ? ""
                                            : ", which has " + heaters.name(0) + " to "
                                                    + heaters.name(heaters.count() - 1)));
        }
        return heater;
    }

    private double share(CalibrationColumn field, int row) {
        return isBlank(field, row)
                ? 0
                : number(field, row, value -> Math.abs(value) < 1, "a fraction below 1, such as 0.05");
    }

    private double positive(CalibrationColumn field, int row) {
        return number(field, row, value -> value > 0, "above zero");
    }

    private int whole(CalibrationColumn field, int row, int min, int max) {
        return (int) number(
                field,
                row,
                value -> value == Math.rint(value) && value >= min && value <= max,
                "an integer from " + min + (max == Integer.MAX_VALUE ? "" : " to " + max));
    }

    private double number(CalibrationColumn field, int row, DoublePredicate test, String rule) {
        double value = column(field).number(row);
        if (!test.test(value)) {
            throw column(field)
                    .fault(
                            row,
                            "`" + field.heading() + "` "
                                    + (Double.isNaN(value)
                                            ? "is blank; fill it in, since meshc never guesses a drive value"
                                            : "must be " + rule + ", not "
                                                    + column(field).quote(row)));
        }
        return value;
    }

    private boolean isBlank(CalibrationColumn field, int row) {
        return !columns.containsKey(field) || Double.isNaN(column(field).number(row));
    }

    private Column column(CalibrationColumn field) {
        return Objects.requireNonNull(columns.get(field));
    }
}
