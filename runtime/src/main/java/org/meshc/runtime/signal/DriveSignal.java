package org.meshc.runtime.signal;

import java.util.Arrays;
import java.util.function.LongToDoubleFunction;
import org.meshc.runtime.circuit.model.Phases;

/**
 * The voltage on a circuit's modulators, at even steps. Before its first time it has always had its first value.
 *
 * @param start the time of its first value, in seconds, as the step is
 * @param isGenerated whether meshc made it, and so may choose the times of its waveforms
 * @param bits those that it carries, each for {@link #STEPS_A_BIT} steps; none for any other drive
 */
public record DriveSignal(double start, double step, double[] volts, boolean isGenerated, boolean[] bits) {
    public static final int STEPS_A_BIT = 32;

    private static final int STEPS_A_WIDTH = 16;
    /** A generated drive ends with so many steps at rest. */
    private static final int REST = 4 * STEPS_A_BIT;

    public static DriveSignal of(double start, double step, double[] volts) {
        return new DriveSignal(start, step, volts, false, new boolean[0]);
    }

    /** A Gaussian pulse whose peak lies at time 0, with this full width at half its height. */
    public static DriveSignal pulse(double width, double peakVolts) {
        int before = 3 * STEPS_A_WIDTH;
        double[] volts = new double[2 * before + REST];
        Arrays.setAll(volts, at -> peakVolts * Math.pow(0.5, Math.pow(2.0 * (at - before) / STEPS_A_WIDTH, 2)));
        return new DriveSignal(-before * width / STEPS_A_WIDTH, width / STEPS_A_WIDTH, volts, true, new boolean[0]);
    }

    /** The sequence PRBS15 without return to zero, from time 0 on. The swing is from a zero to a one, evenly around 0 V. */
    public static DriveSignal bits(double rate, int count, double swingVolts) {
        boolean[] bits = new boolean[count];
        double[] levels = new double[count];
        // This state of x¹⁵ + x¹⁴ + 1 lies far from the sequence's longest runs.
        for (int bit = 0, state = 0x6b35; bit < count; bit++) {
            state = (state << 1 | ((state >> 14 ^ state >> 13) & 1)) & 0x7fff;
            bits[bit] = (state & 1) == 1;
            levels[bit] = (bits[bit] ? swingVolts : -swingVolts) / 2;
        }
        double[] volts = new double[count * STEPS_A_BIT + REST];
        Arrays.setAll(volts, symbols(levels, STEPS_A_BIT)::applyAsDouble);
        return new DriveSignal(0, 1 / rate / STEPS_A_BIT, volts, true, bits);
    }

    /** The volts by step of symbols that each last so many. Each moves to its level along a raised cosine, in the first half of its time. */
    public static LongToDoubleFunction symbols(double[] levels, int steps) {
        double[] edge = new double[steps];
        Arrays.setAll(edge, at -> 2 * at < steps ? (1 + Math.cos(Phases.FULL_TURN * at / steps)) / 2 : 0);
        return step -> {
            long symbol = Math.floorDiv(step, steps);
            double level = levels[(int) Math.max(0, Math.min(levels.length - 1, symbol))];
            return symbol < 1 || symbol >= levels.length
                    ? level
                    : level + (levels[(int) symbol - 1] - level) * edge[Math.floorMod(step, steps)];
        };
    }
}
