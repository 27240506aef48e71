package org.meshc.runtime.lab.model;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.runtime.learn.readings.Readings;
import org.meshc.runtime.learn.readings.Roundoff;

/**
 * The factor by which each channel of a device reads more than its simulation, by least squares through the origin.
 *
 * @param misfit the rms difference that the gains and the detectors' noise leave, as a share of the simulated readings' rms
 */
record DetectorGains(double[] gains, double misfit) {
    /** With fewer rows, gains would absorb the readings themselves, and hand back the simulation as if it were measured. */
    static final int MIN_ROWS = 8;

    /** How many times the simulated noise a device may have, in rms: what 3 dB of loss makes of a detector's floor. */
    static final double NOISE_ALLOWANCE = 2;

    /** A gain within this many standard errors of zero is that of a dark or dead channel. */
    private static final double STANDARD_ERRORS = 3;

    private static final int BLOCK_VALUES = 1 << 20;

    /** One channel's sums over the rows. */
    private static final class Moments {
        private double measuredSquares;
        private double products;
        private double exactSquares;
        private double noiseSquares;

        void add(double measured, double exact, double noisy) {
            measuredSquares += measured * measured;
            products += measured * exact;
            exactSquares += exact * exact;
            noiseSquares += (noisy - exact) * (noisy - exact);
        }

        double gain(int rows, double otherwise) {
            double gain = products / exactSquares;
            double variance = Math.max(0, measuredSquares - gain * products) / (rows - 1) / exactSquares;
            return gain > STANDARD_ERRORS * Math.sqrt(variance) ? gain : otherwise;
        }

        double unexplained(double gain) {
            return measuredSquares / (gain * gain)
                    - 2 * products / gain
                    + exactSquares
                    - NOISE_ALLOWANCE * NOISE_ALLOWANCE * noiseSquares;
        }
    }

    /**
     * Takes the same rows as measured, as simulated without noise, and as simulated with it. A channel that shows no gain of
     * its own takes that of all together.
     *
     * @param free whether to fit the gains, and not just measure the misfit with all at 1
     */
    static DetectorGains fit(Readings measured, Readings exact, Readings noisy, int[] rows, boolean free) {
        int channels = measured.channels();
        List<Moments> moments = Stream.generate(Moments::new).limit(channels).toList();
        int step = Math.max(1, BLOCK_VALUES / channels);
        for (int first = 0; first < rows.length; first += step) {
            int[] some = Arrays.copyOfRange(rows, first, Math.min(rows.length, first + step));
            double[] read = measured.matrix(some).data;
            double[] clean = exact.matrix(some).data;
            double[] drawn = noisy.matrix(some).data;
            for (int index = 0; index < read.length; index++) {
                moments.get(index % channels).add(read[index], clean[index], drawn[index]);
            }
        }
        double power = moments.stream().mapToDouble(sums -> sums.exactSquares).sum();
        double together = moments.stream().mapToDouble(sums -> sums.products).sum() / power;
        double[] gains = moments.stream()
                .mapToDouble(sums -> free ? sums.gain(rows.length, together > 0 ? together : 1) : 1)
                .toArray();
        double unexplained = IntStream.range(0, channels)
                .mapToDouble(channel -> moments.get(channel).unexplained(gains[channel]))
                .sum();
        return new DetectorGains(gains, Math.sqrt(Math.max(0, unexplained) / power));
    }

    /** A view of measured readings with the gains divided out. */
    Readings corrected(Readings measured) {
        return new Readings.Computed(gains.length, Roundoff.DOUBLE, (rows, from, to, block) -> {
            measured.read(rows, from, to, block);
            for (int index = 0; index < rows.length * (to - from); index++) {
                block[index] /= gains[from + index % (to - from)];
            }
        });
    }
}
