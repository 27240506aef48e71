package org.meshc.compiler.value;

import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The closed list of units. Within a kind, the one that messages suggest comes first. */
@SuppressWarnings("ImmutableEnumChecker") // A Dimension is a record of ints.
public enum Unit {
    MICROMETRE("um", Dimension.LENGTH, 1e6),
    PICOMETRE("pm", Dimension.LENGTH, 1e12),
    NANOMETRE("nm", Dimension.LENGTH, 1e9),
    MILLIMETRE("mm", Dimension.LENGTH, 1e3),
    CENTIMETRE("cm", Dimension.LENGTH, 1e2),
    METRE("m", Dimension.LENGTH, 1),
    KILOMETRE("km", Dimension.LENGTH, 1e-3),
    MILLIWATT("mW", Dimension.POWER, 1e3),
    PICOWATT("pW", Dimension.POWER, 1e12),
    NANOWATT("nW", Dimension.POWER, 1e9),
    MICROWATT("uW", Dimension.POWER, 1e6),
    WATT("W", Dimension.POWER, 1),
    DBM("dBm", Dimension.LEVEL, 1),
    DB("dB", Dimension.DECIBEL, 1),
    DB_PER_CENTIMETRE("dB/cm", Dimension.LOSS_PER_LENGTH, 1e-2),
    DB_PER_MICROMETRE("dB/um", Dimension.LOSS_PER_LENGTH, 1e-6),
    DB_PER_MILLIMETRE("dB/mm", Dimension.LOSS_PER_LENGTH, 1e-3),
    DB_PER_METRE("dB/m", Dimension.LOSS_PER_LENGTH, 1),
    DB_PER_KILOMETRE("dB/km", Dimension.LOSS_PER_LENGTH, 1e3),
    DB_PER_HERTZ("dB/Hz", Dimension.NOISE_DENSITY, 1),
    PICOSECOND("ps", Dimension.TIME, 1e12),
    FEMTOSECOND("fs", Dimension.TIME, 1e15),
    NANOSECOND("ns", Dimension.TIME, 1e9),
    MICROSECOND("us", Dimension.TIME, 1e6),
    MILLISECOND("ms", Dimension.TIME, 1e3),
    SECOND("s", Dimension.TIME, 1),
    GIGAHERTZ("GHz", Dimension.FREQUENCY, 1e-9),
    HERTZ("Hz", Dimension.FREQUENCY, 1),
    KILOHERTZ("kHz", Dimension.FREQUENCY, 1e-3),
    MEGAHERTZ("MHz", Dimension.FREQUENCY, 1e-6),
    TERAHERTZ("THz", Dimension.FREQUENCY, 1e-12),
    PERCENT_PER_NANOMETRE("%/nm", Dimension.PER_LENGTH, 1e-7),
    PICOSECOND_PER_NANOMETRE("ps/nm", Dimension.TIME_PER_LENGTH, 1e3),
    PICOSECOND_PER_NANOMETRE_KILOMETRE("ps/nm/km", Dimension.DISPERSION, 1e6),
    KELVIN("K", Dimension.TEMPERATURE, 1),
    MILLIKELVIN("mK", Dimension.TEMPERATURE, 1e3),
    VOLT("V", Dimension.VOLTAGE, 1),
    MILLIVOLT("mV", Dimension.VOLTAGE, 1e3),
    DEGREE("deg", Dimension.ANGLE, 180 / Math.PI),
    RADIAN("rad", Dimension.ANGLE, 1),
    PERCENT("%", Dimension.NUMBER, 100);

    private static final Map<String, Unit> BY_SYMBOL =
            Arrays.stream(values()).collect(Collectors.toMap(Unit::symbol, unit -> unit));

    private final String symbol;
    private final Dimension dimension;

    /** How many make one SI unit. */
    private final double perSi;

    Unit(String symbol, Dimension dimension, double perSi) {
        this.symbol = symbol;
        this.dimension = dimension;
        this.perSi = perSi;
    }

    /** Takes the micro sign and the Greek mu for {@code u}. */
    public static Optional<Unit> of(String symbol) {
        return Optional.ofNullable(BY_SYMBOL.get(symbol.replace('µ', 'u').replace('μ', 'u')));
    }

    public static Set<String> symbols() {
        return BY_SYMBOL.keySet();
    }

    static Optional<Unit> usualFor(Dimension dimension) {
        return Arrays.stream(values())
                .filter(unit -> unit.dimension.equals(dimension))
                .findFirst();
    }

    public String symbol() {
        return symbol;
    }

    public Dimension dimension() {
        return dimension;
    }

    /** A positive power of ten is exact and a negative one is not, so this rounds only once. */
    public Quantity times(double amount) {
        return new Quantity(perSi < 1 ? amount * Math.rint(1 / perSi) : amount / perSi, dimension, this);
    }

    /** An SI value as a number of these. */
    public double count(double si) {
        return si * perSi;
    }
}
