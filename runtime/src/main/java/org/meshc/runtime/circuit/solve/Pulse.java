package org.meshc.runtime.circuit.solve;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.math.Decibels;

/** Follows a short pulse through some waves, one part at each step, at one wavelength and without the propagation that all steps share. */
final class Pulse {
    /** What is still on its way when a pulse counts as gone, in power, relative to what the darkest sink has received. */
    private static final double NEGLIGIBLE = 1e-30;

    /** A sink that gets less than this share of the power is not waited for. */
    private static final double DARK = 1e-100;

    private final int size;

    /** The row of each wave, shifted by one so that {@link SignalFlow#NONE} has a place. Other waves have the dark last row. */
    private final int[] rows;

    // For each row, its two feeders, and the real and imaginary factor on each.
    private final int[] feeders;
    private final double[] factors;

    /** No wave may have more than two passages. */
    Pulse(SignalFlow flow, BitSet lit, Scattering standing, Guide step, double wavelength) {
        Scattering scattering = standing.at(wavelength);
        int[] waves = lit.stream().toArray();
        size = waves.length;
        rows = new int[flow.wiring().terminals() + 1];
        feeders = new int[2 * size];
        factors = new double[4 * size];
        Arrays.fill(rows, size);
        IntStream.range(0, size).forEach(row -> rows[waves[row] + 1] = row);
        Arrays.fill(feeders, size);
        for (int row = 0; row < size; row++) {
            Guide guide = flow.wiring().guideAt(waves[row]);
            double amplitude = Decibels.amplitudeAfter(guide.lossDb());
            double phase = guide.phase(wavelength) - step.phase(wavelength);
            double real = amplitude * Math.cos(phase);
            double imaginary = amplitude * Math.sin(phase);
            int slot = 2 * row;
            for (int passage : flow.before(waves[row])) {
                feeders[slot] = rowOf(flow.feeder(passage));
                factors[2 * slot] = real * scattering.real(passage) - imaginary * scattering.imaginary(passage);
                factors[2 * slot++ + 1] = real * scattering.imaginary(passage) + imaginary * scattering.real(passage);
            }
        }
    }

    private int rowOf(int wave) {
        return rows[wave + 1];
    }

    /**
     * For each step until the pulse is gone, the real and imaginary field at each sink. Empty if it lasts longer than so
     * many steps. Each costs O(waves).
     */
    Optional<List<double[]>> arrivals(int source, int[] sinks, long maxSteps) {
        double[] fields = new double[2 * (size + 1)];
        double[] next = new double[fields.length];
        double[] received = new double[sinks.length];
        List<double[]> arrivals = new ArrayList<>();
        double travelling = rowOf(source) < size ? 1 : 0;
        fields[2 * rowOf(source)] = travelling;
        while (arrivals.size() < maxSteps) {
            double[] arriving = new double[2 * sinks.length];
            double darkest = 1;
            for (int sink = 0; sink < sinks.length; sink++) {
                int row = rowOf(sinks[sink]);
                System.arraycopy(fields, 2 * row, arriving, 2 * sink, 2);
                received[sink] += fields[2 * row] * fields[2 * row] + fields[2 * row + 1] * fields[2 * row + 1];
                darkest = row < size ? Math.min(darkest, received[sink]) : darkest;
            }
            arrivals.add(arriving);
            if (travelling < NEGLIGIBLE * Math.max(DARK, darkest)) {
                return Optional.of(arrivals);
            }
            travelling = advance(fields, next);
            double[] spent = fields;
            fields = next;
            next = spent;
        }
        return Optional.empty();
    }

    /** Overwrites the next fields, and returns their power. */
    private double advance(double[] fields, double[] next) {
        double power = 0;
        for (int row = 0; row < size; row++) {
            int one = 2 * feeders[2 * row];
            int other = 2 * feeders[2 * row + 1];
            int at = 4 * row;
            double real = factors[at] * fields[one]
                    - factors[at + 1] * fields[one + 1]
                    + factors[at + 2] * fields[other]
                    - factors[at + 3] * fields[other + 1];
            double imaginary = factors[at] * fields[one + 1]
                    + factors[at + 1] * fields[one]
                    + factors[at + 2] * fields[other + 1]
                    + factors[at + 3] * fields[other];
            next[2 * row] = real;
            next[2 * row + 1] = imaginary;
            power += real * real + imaginary * imaginary;
        }
        return power;
    }
}
