package org.meshc.runtime.signal;

import java.util.Arrays;
import java.util.List;
import java.util.function.LongToDoubleFunction;
import java.util.stream.IntStream;
import org.ejml.data.Complex_F64;
import org.meshc.runtime.circuit.model.ElectroOpticModulator;
import org.meshc.runtime.circuit.solve.Lanes;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.math.Vectors;
import org.meshc.runtime.text.Decimals;

/**
 * A drive between its samples, at steps that are fine enough for the light that it modulates and for that light's square. A
 * smooth drive is taken to be band-limited. One with jumps would then ring, so its samples are joined by straight lines.
 */
final class Oversampling {
    static final WindowedSinc KERNEL = new WindowedSinc(16);

    private static final int REACH = KERNEL.reach();
    private static final double[] HALFWAY = KERNEL.weights(0.5);
    /** A drive has jumps if more than this share of the energy of its changes lies near half its sampling rate. */
    private static final double JUMP_SHARE = 0.01;

    private static final int MIN_FACTOR_OF_JUMPS = 8;
    private static final int MAX_FACTOR = 64;
    private static final double TOLERANCE = 3e-4;
    /** The steps to each side of a quick change over which a factor is tried. */
    private static final int TRIAL_STEPS = 48;

    final boolean hasJumps;
    /** How many fine steps make one of the drive's. */
    final int factor;

    private final double[] volts;

    Oversampling(double[] volts, List<ElectroOpticModulator> modulators) {
        this.volts = volts;
        double[] changes = differences(volts);
        hasJumps = hasJumps(changes);
        int[] quickest = {largest(changes), largest(differences(changes))};
        factor = modulators.stream()
                .distinct()
                .mapToInt(modulator -> factor(modulator, quickest, Math.abs(changes[quickest[0]])))
                .max()
                .orElseThrow();
    }

    /** Each value less the one before it, from 0 for the first. */
    private static double[] differences(double[] values) {
        double[] changes = new double[values.length];
        for (int at = 1; at < values.length; at++) {
            changes[at] = values[at] - values[at - 1];
        }
        return changes;
    }

    private static int largest(double[] values) {
        int largest = 0;
        for (int at = 1; at < values.length; at++) {
            largest = Math.abs(values[at]) > Math.abs(values[largest]) ? at : largest;
        }
        return largest;
    }

    /** A delay of half a step loses what lies near half the sampling rate. */
    private static boolean hasJumps(double[] changes) {
        double[] padded = new double[changes.length + 4 * REACH];
        System.arraycopy(changes, 0, padded, 2 * REACH, changes.length);
        double kept = IntStream.range(0, changes.length + 2 * REACH)
                .mapToDouble(at -> Math.pow(Vectors.dot(HALFWAY, 0, padded, at, HALFWAY.length), 2))
                .reduce(0, Double::sum);
        return kept < (1 - JUMP_SHARE) * Vectors.dot(changes, changes);
    }

    private int factor(ElectroOpticModulator modulator, int[] quickest, double largestChange) {
        double halfTurns = largestChange / modulator.vpi();
        for (int tried = 1; tried <= MAX_FACTOR; tried += Math.max(1, tried / 2)) {
            int each = tried;
            if (hasJumps
                    ? tried >= MIN_FACTOR_OF_JUMPS * Math.max(1, halfTurns / 2)
                    : IntStream.of(quickest).allMatch(step -> resolves(modulator, each, step))) {
                return tried;
            }
        }
        throw new InputException(
                InputException.Kind.CANNOT_DRIVE,
                "the drive changes by " + Decimals.significant(halfTurns, 3)
                        + " times the modulator's vpi within one step; check its unit, or sample it more finely");
    }

    /** Whether the squared field, around a step of the drive, follows from its values at this many fine steps to each. */
    private boolean resolves(ElectroOpticModulator modulator, int tried, int around) {
        LongToDoubleFunction halves = at(2 * tried);
        int count = 2 * TRIAL_STEPS * tried;
        long first = 2L * tried * (Math.min(around, volts.length) - TRIAL_STEPS);
        Lanes[] squared = Lanes.array(2, count);
        for (int half = 0; half < 2 * count; half++) {
            Complex_F64 field = modulator.factor(halves.applyAsDouble(first + half));
            squared[half % 2].set(half / 2, field.times(field).real, field.times(field).imaginary);
        }
        double error = 0;
        double range = 0;
        for (int at = REACH - 1; at < count - REACH; at++) {
            double real = Vectors.dot(HALFWAY, 0, squared[0].real, at + 1 - REACH, HALFWAY.length);
            double imaginary = Vectors.dot(HALFWAY, 0, squared[0].imaginary, at + 1 - REACH, HALFWAY.length);
            error = Math.max(error, Math.hypot(real - squared[1].real[at], imaginary - squared[1].imaginary[at]));
            range = Math.max(
                    range, Math.hypot(real - squared[0].real[count / 2], imaginary - squared[0].imaginary[count / 2]));
        }
        return error <= TOLERANCE * range + 1e-14;
    }

    /** The volts by fine step, with so many to each of the drive's. */
    LongToDoubleFunction at(int fine) {
        double[][] weights = new double[fine][];
        Arrays.setAll(weights, part -> part == 0 ? new double[0] : KERNEL.weights((double) part / fine));
        return step -> {
            long before = fine == 1 ? step : Math.floorDiv(step, fine);
            int part = (int) (step - before * fine);
            if (part == 0 || hasJumps || before < -REACH) {
                return part == 0
                        ? sample(before)
                        : sample(before) + (sample(before + 1) - sample(before)) * part / fine;
            } else if (before >= REACH && before + REACH < volts.length) {
                return Vectors.dot(weights[part], 0, volts, (int) before + 1 - REACH, 2 * REACH);
            }
            double sum = 0;
            for (int at = 0; at < 2 * REACH; at++) {
                sum += weights[part][at] * sample(before + 1 - REACH + at);
            }
            return sum;
        };
    }

    /** A smooth drive is continued for a while by its reflection in its last value, since a corner there would ring. */
    private double sample(long step) {
        int last = volts.length - 1;
        if (step <= last) {
            return volts[(int) Math.max(0, step)];
        }
        return 2 * volts[last] - volts[last - (int) Math.min(step - last, hasJumps ? 0 : Math.min(last, 4 * REACH))];
    }
}
