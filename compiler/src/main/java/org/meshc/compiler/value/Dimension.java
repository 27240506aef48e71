package org.meshc.compiler.value;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The kind of a quantity, as exponents of the base kinds. A level (dBm) and an angle are kinds of their own. */
public record Dimension(
        int length, int power, int time, int temperature, int decibel, int level, int angle, int voltage) {
    public static final Dimension NUMBER = new Dimension(0, 0, 0, 0, 0, 0, 0, 0);
    public static final Dimension LENGTH = new Dimension(1, 0, 0, 0, 0, 0, 0, 0);
    public static final Dimension POWER = new Dimension(0, 1, 0, 0, 0, 0, 0, 0);
    public static final Dimension TIME = new Dimension(0, 0, 1, 0, 0, 0, 0, 0);
    public static final Dimension FREQUENCY = new Dimension(0, 0, -1, 0, 0, 0, 0, 0);
    public static final Dimension PER_LENGTH = new Dimension(-1, 0, 0, 0, 0, 0, 0, 0);
    public static final Dimension TIME_PER_LENGTH = new Dimension(-1, 0, 1, 0, 0, 0, 0, 0);
    public static final Dimension DISPERSION = new Dimension(-2, 0, 1, 0, 0, 0, 0, 0);
    public static final Dimension TEMPERATURE = new Dimension(0, 0, 0, 1, 0, 0, 0, 0);
    public static final Dimension DECIBEL = new Dimension(0, 0, 0, 0, 1, 0, 0, 0);
    public static final Dimension LOSS_PER_LENGTH = new Dimension(-1, 0, 0, 0, 1, 0, 0, 0);
    public static final Dimension NOISE_DENSITY = new Dimension(0, 0, 1, 0, 1, 0, 0, 0);
    public static final Dimension LEVEL = new Dimension(0, 0, 0, 0, 0, 1, 0, 0);
    public static final Dimension ANGLE = new Dimension(0, 0, 0, 0, 0, 0, 1, 0);

    public static final Dimension VOLTAGE = new Dimension(0, 0, 0, 0, 0, 0, 0, 1);

    private static final Map<Dimension, String> NAMES = Map.ofEntries(
            Map.entry(VOLTAGE, "a voltage"),
            Map.entry(NUMBER, "a number"),
            Map.entry(LENGTH, "a length"),
            Map.entry(POWER, "a power"),
            Map.entry(TIME, "a time"),
            Map.entry(FREQUENCY, "a frequency"),
            Map.entry(PER_LENGTH, "a fraction per length"),
            Map.entry(DISPERSION, "a dispersion"),
            Map.entry(TIME_PER_LENGTH, "a delay per wavelength"),
            Map.entry(TEMPERATURE, "a temperature"),
            Map.entry(DECIBEL, "a ratio in dB"),
            Map.entry(LOSS_PER_LENGTH, "a loss per length"),
            Map.entry(NOISE_DENSITY, "a noise density"),
            Map.entry(LEVEL, "a power in dBm"),
            Map.entry(ANGLE, "an angle"));

    /** This times the other raised to a power. A radian is a pure number, so only a plain multiple of an angle is one. */
    Dimension times(Dimension other, int exponent) {
        Dimension product = new Dimension(
                length + exponent * other.length,
                power + exponent * other.power,
                time + exponent * other.time,
                temperature + exponent * other.temperature,
                decibel + exponent * other.decibel,
                level + exponent * other.level,
                0,
                voltage + exponent * other.voltage);
        return product.equals(NUMBER) && angle + exponent * other.angle == 1 ? ANGLE : product;
    }

    /** The dimension whose square this is, if there is one. */
    Optional<Dimension> root() {
        Dimension half =
                new Dimension(length / 2, power / 2, time / 2, temperature / 2, decibel / 2, 0, 0, voltage / 2);
        return isPlain() || half.times(half, 1).equals(this) ? Optional.of(half) : Optional.empty();
    }

    /** Whether a bare number can stand for it. */
    public boolean isPlain() {
        return equals(NUMBER) || equals(ANGLE);
    }

    public boolean isPower() {
        return equals(POWER) || equals(LEVEL);
    }

    public String describe() {
        return NAMES.getOrDefault(this, "a quantity in " + symbols());
    }

    String symbols() {
        List<String> symbols = List.of("m", "W", "s", "K", "dB", "dBm", "V");
        int[] exponents = {length, power, time, temperature, decibel, level, voltage};
        return IntStream.range(0, exponents.length)
                .filter(base -> exponents[base] != 0)
                .mapToObj(base -> symbols.get(base) + (exponents[base] == 1 ? "" : "^" + exponents[base]))
                .collect(Collectors.joining(" "));
    }
}
