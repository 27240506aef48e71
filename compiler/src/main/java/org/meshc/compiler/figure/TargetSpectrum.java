package org.meshc.compiler.figure;

import static org.meshc.compiler.value.Headings.has;
import static org.meshc.compiler.value.Headings.unit;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.compiler.value.Arguments;
import org.meshc.compiler.value.Builtin;
import org.meshc.compiler.value.Dimension;
import org.meshc.compiler.value.Headings;
import org.meshc.compiler.value.InputCode;
import org.meshc.compiler.value.Parameter;
import org.meshc.compiler.value.Types;
import org.meshc.compiler.value.Unit;
import org.meshc.runtime.circuit.analysis.Measure;
import org.meshc.runtime.circuit.analysis.PathEnds;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.solve.Spectrum;
import org.meshc.runtime.circuit.sparams.Convention;
import org.meshc.runtime.data.table.Column;
import org.meshc.runtime.data.table.Identifiers;
import org.meshc.runtime.data.table.Table;
import org.meshc.runtime.math.Decibels;
import org.meshc.runtime.text.Wording;

/** Finds the wavelengths, powers, phases and delays of a spectrum in a table, by the words and units in its headings. */
final class TargetSpectrum {
    private static final int MAX_ROWS = 1_000_000;
    private static final Set<Dimension> AXIS_UNITS = Set.of(Dimension.LENGTH, Dimension.FREQUENCY);
    private static final Set<Dimension> POWER_UNITS =
            Set.of(Dimension.DECIBEL, Dimension.LEVEL, Dimension.POWER, Dimension.NUMBER);
    private static final Pattern AXIS = Pattern.compile("wavel.*|lambdas?|λ|wl|freq.*");
    private static final Pattern LOSS = Pattern.compile(".*loss(es)?|il|attenuation");
    private static final Pattern ABSOLUTE = Pattern.compile("powers?|level|(channel|ch|detector)\\d*");
    private static final Pattern RELATIVE = Pattern.compile("transm.*|reflect.*|gain|through|drop|s\\d\\d");

    private static final Pattern PHASE = Pattern.compile("phases?|arg|phi|φ");
    private static final Pattern DELAY = Pattern.compile("(group)?delays?|gd");

    private static final Parameter<Path> TARGET = Parameter.required(
            "target", Types.PATH, "a table of wavelengths or frequencies, and powers, phases or delays");
    private static final Parameter<List<String>> COLUMN = Parameter.optional(
            "column",
            Types.STRING.upTo(3),
            "columns to compare; by default the first with a power heading, and its phase or delay");
    private static final Parameter<Integer> BASELINE = Parameter.optional(
            "baseline",
            Types.between(0, 20),
            "degree of a polynomial in wavelength that is subtracted from the power residuals");
    private static final Parameter<Convention> CONVENTION = Parameter.optional(
            "convention",
            Types.instance(Convention.class, "optics or radio"),
            "sign convention of the phases; optics by default");

    /** An axis with no unit has the only one of these that puts it between 0.4 and 12 µm. */
    private static final List<Unit> USUAL_AXES =
            List.of(Unit.NANOMETRE, Unit.MICROMETRE, Unit.METRE, Unit.TERAHERTZ, Unit.GIGAHERTZ, Unit.HERTZ);

    private TargetSpectrum() {}

    static Builtin builtin() {
        return FigureBuiltins.onPath(
                "mismatch",
                "The rms difference in dB from the spectrum in a file.",
                List.of(TARGET, COLUMN, FigureBuiltins.FROM, FigureBuiltins.TO, BASELINE, CONVENTION),
                (call, ends) -> InputCode.read(call, TARGET, file -> read(file, call, ends)));
    }

    static Mismatch read(Path file, Arguments call, PathEnds ends) {
        Table table = inColumns(Table.read(file));
        List<Column> numeric = table.numericColumns().stream()
                .filter(each -> isAxis(each.heading()) || !Identifiers.isIdentifier(table, each))
                .toList();
        if (numeric.size() < 2 || table.rows() > MAX_ROWS) {
            String texts = table.columns().stream()
                    .filter(each -> !each.isNumeric())
                    .findFirst()
                    .map(each -> ", but " + each.mention() + " holds " + each.quote(0))
                    .orElse("");
            throw table.fault(
                    "a spectrum needs numbers for wavelengths and for powers, in 1 to 1,000,000 rows" + texts);
        }
        Column axis = numeric.stream()
                .filter(each -> isAxis(each.heading()))
                .min(Comparator.comparing(each -> !has(each.heading(), AXIS)))
                .orElse(numeric.get(0));
        List<Column> columns = call.find(COLUMN)
                .map(names -> names.stream().map(table::column).toList())
                .orElseGet(() -> compared(table, numeric, axis));
        Unit axisUnit = unit(axis.heading(), AXIS_UNITS).orElseGet(() -> axisUnit(table, axis));
        int sign = call.find(CONVENTION).equals(Optional.of(Convention.RADIO)) ? -1 : 1;
        List<double[]> values =
                columns.stream().map(column -> values(table, column, sign)).toList();
        // A reading that is missing or below the floor has nothing to compare.
        List<Integer> rows = IntStream.range(0, table.rows())
                .filter(row -> values.stream().allMatch(each -> Double.isFinite(each[row])))
                .boxed()
                .toList();
        if (rows.isEmpty()) {
            throw table.fault(
                    columns.get(0).mention() + " has no reading above the floor; choose another with `column =`");
        }
        double[] wavelengths = new double[table.rows()];
        for (int row : rows) {
            wavelengths[row] = wavelength(axis.number(row), axisUnit);
            if (!(wavelengths[row] >= 1e-12 && wavelengths[row] <= 1e4)) {
                throw axis.fault(row, axis.quote(row) + " is not a wavelength or a frequency");
            }
        }
        List<Integer> rising = rows.stream()
                .sorted(Comparator.comparingDouble(row -> wavelengths[row]))
                .toList();
        List<Mismatch.Target> targets = new ArrayList<>();
        for (Column column : columns) {
            double[] own = values.get(targets.size());
            int degree = switch (measure(column)) {
                case LOSS -> call.find(BASELINE).orElse(isAbsolute(column) ? 0 : -1);
                case PHASE -> 1;
                case DELAY -> 0;
            };
            if (call.has(BASELINE) && degree + 1 >= rows.size()) {
                throw table.fault("a baseline of degree " + degree + " passes through all of its "
                        + Wording.count(rows.size(), "row"));
            }
            targets.add(new Mismatch.Target(
                    measure(column), rising.stream().map(row -> own[row]).toList(), degree));
        }
        return new Mismatch(ends, rising.stream().map(row -> wavelengths[row]).toList(), List.copyOf(targets));
    }

    /** Whether it holds a meter's powers, which are compared up to a constant. */
    private static boolean isAbsolute(Column powers) {
        return unit(powers.heading(), POWER_UNITS)
                .map(unit -> unit == Unit.DBM || unit.dimension().equals(Dimension.POWER))
                .orElse(has(powers.heading(), ABSOLUTE) && median(readings(powers)) < 0);
    }

    /** A unit of power decides, since the name of a port may hold any word. */
    private static Measure measure(Column column) {
        String heading = column.heading();
        if (unit(heading, POWER_UNITS).isPresent()) {
            return Measure.LOSS;
        }
        boolean isDelay =
                has(heading, DELAY) && unit(heading, Set.of(Dimension.ANGLE)).isEmpty();
        return isDelay ? Measure.DELAY : has(heading, PHASE) ? Measure.PHASE : Measure.LOSS;
    }

    /** In the unit of its measure; NaN where it has no reading. */
    private static double[] values(Table table, Column column, int phaseSign) {
        if (measure(column) == Measure.LOSS) {
            double[] levels = levelsDb(table, column);
            IntStream.range(0, levels.length)
                    .filter(row -> levels[row] > Spectrum.DARK_DB)
                    .findFirst()
                    .ifPresent(row -> {
                        throw column.fault(
                                row, column.quote(row) + " is not a valid power; check the unit in the heading");
                    });
            return Arrays.stream(levels)
                    .map(level -> level >= -Spectrum.DARK_DB ? -level : Double.NaN)
                    .toArray();
        }
        boolean isPhase = measure(column) == Measure.PHASE;
        double[] readings = readings(column);
        boolean withinATurn = Arrays.stream(readings).noneMatch(reading -> Math.abs(reading) > Phases.FULL_TURN + 0.01);
        Unit unit = unit(column.heading(), Set.of(isPhase ? Dimension.ANGLE : Dimension.TIME))
                .or(() -> Optional.of(Unit.RADIAN).filter(radian -> isPhase && withinATurn))
                .orElseThrow(() -> table.fault(column.mention() + " has no unit; end its heading in "
                        + (isPhase ? "deg or rad" : "ps, ns or s") + ", or name the others with `column =`"));
        return Arrays.stream(readings)
                .map(reading -> (isPhase ? phaseSign : 1) * unit.times(reading).value())
                .toArray();
    }

    /** The powers if there are any, and the phases that belong to them, or else the delays. */
    private static List<Column> compared(Table table, List<Column> numeric, Column axis) {
        List<Column> others = numeric.stream()
                .filter(column -> !column.equals(axis) && !isAxis(column.heading()))
                .toList();
        List<Column> levels = others.stream()
                .filter(column -> measure(column) == Measure.LOSS)
                .toList();
        Optional<Column> powers = powers(levels);
        // Where a table holds several paths, each one's phase follows its power.
        Stream<Column> own = levels.size() > 1 && powers.isPresent()
                ? others.stream()
                        .skip(others.indexOf(powers.get()) + 1L)
                        .takeWhile(column -> measure(column) != Measure.LOSS)
                : others.stream().filter(column -> measure(column) != Measure.LOSS);
        List<Column> compared = Stream.concat(
                        powers.stream(), own.min(Comparator.comparing(TargetSpectrum::measure)).stream())
                .toList();
        if (compared.isEmpty()) {
            throw table.fault("none of " + Table.titles(numeric) + " holds powers");
        }
        return compared;
    }

    /** Probe stations write a row of wavelengths and a row for each channel, with their names in the first column. */
    private static Table inColumns(Table table) {
        Column first = table.columns().get(0);
        boolean inRows = !first.isNumeric()
                && table.numericColumns().stream().noneMatch(column -> isAxis(column.heading()))
                && (isAxis(first.name()) || IntStream.range(0, table.rows()).anyMatch(row -> isAxis(first.text(row))));
        return inRows ? table.transposed() : table;
    }

    /** The first column that is headed as a power, or else the first with no unit. */
    private static Optional<Column> powers(List<Column> others) {
        List<Column> unitless =
                others.stream().filter(TargetSpectrum::isUnitless).toList();
        return Stream.concat(
                        others.stream()
                                .filter(column ->
                                        unit(column.heading(), POWER_UNITS).isPresent()
                                                || (unitless.contains(column)
                                                        && has(column.heading(), LOSS, ABSOLUTE, RELATIVE))),
                        unitless.stream())
                .findFirst();
    }

    /** Each row's transmission in dB, or its power in dBm. */
    private static double[] levelsDb(Table table, Column powers) {
        double[] values = readings(powers);
        boolean loss = has(powers.heading(), LOSS);
        double median = median(values);
        Optional<Unit> unit = unit(powers.heading(), POWER_UNITS);
        if (unit.map(known -> known == Unit.DB || known == Unit.DBM).orElse(median < 0)) {
            // Instruments write a loss with either sign, and a passive device has no gain.
            return Arrays.stream(values)
                    .map(value -> loss && median > 0 ? -value : value)
                    .toArray();
        }
        boolean shares = table.hasHeader()
                && !loss
                && !isAxis(powers.heading())
                && isUnitless(powers)
                && Arrays.stream(values).filter(Double::isFinite).allMatch(value -> value > -0.01 && value < 2);
        if (unit.isEmpty() && !shares) {
            throw table.fault(
                    powers.mention() + " could hold powers in several units; end its heading in dB, dBm, mW or %,"
                            + " or choose another with `column =`");
        }
        boolean watts =
                unit.filter(known -> known.dimension().equals(Dimension.POWER)).isPresent();
        return Arrays.stream(values)
                .map(value -> unit.map(known -> known.times(value).value()).orElse(value))
                .map(value -> watts ? Decibels.dbm(value) : Decibels.ofRatio(loss ? 1 - value : value))
                .toArray();
    }

    private static double[] readings(Column powers) {
        return IntStream.range(0, powers.rows()).mapToDouble(powers::reading).toArray();
    }

    private static double median(double[] values) {
        double[] sorted =
                Arrays.stream(values).filter(Double::isFinite).sorted().toArray();
        return sorted.length == 0 ? 0 : sorted[sorted.length / 2];
    }

    private static Unit axisUnit(Table table, Column axis) {
        List<Unit> fitting = USUAL_AXES.stream()
                .filter(unit -> Arrays.stream(axis.numbers())
                        .map(value -> wavelength(value, unit))
                        .noneMatch(wavelength -> wavelength < 0.4e-6 || wavelength > 12e-6))
                .toList();
        if (fitting.size() != 1 || axis.name().toLowerCase(Locale.ROOT).matches(".*wave.?n.*")) {
            throw table.fault(
                    "no heading gives the unit of the wavelengths or frequencies; end the heading with the unit,"
                            + " as in wavelength_nm or frequency_thz");
        }
        return fitting.get(0);
    }

    private static double wavelength(double amount, Unit unit) {
        double value = unit.times(amount).value();
        return unit.dimension().equals(Dimension.LENGTH) ? value : Guide.SPEED_OF_LIGHT / value;
    }

    private static boolean isAxis(String heading) {
        return unit(heading, POWER_UNITS).isEmpty()
                && !has(heading, LOSS, ABSOLUTE, RELATIVE)
                && (has(heading, AXIS) || unit(heading, AXIS_UNITS).isPresent());
    }

    /** A meter's volts are in proportion to the power, as a column with no unit may be. */
    private static boolean isUnitless(Column column) {
        return Headings.units(column.heading())
                .allMatch(unit -> unit.dimension().equals(Dimension.VOLTAGE));
    }
}
