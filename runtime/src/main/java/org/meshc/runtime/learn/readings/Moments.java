package org.meshc.runtime.learn.readings;

import org.meshc.runtime.math.Vectors;

/** The mean and spread of each channel, gathered a block of rows at a time. */
final class Moments {

    // Sums are taken about the first row, so that a large offset does not cancel the variance away.
    private final double[] origin;
    private final double[] sums;
    private final double[] squares;
    private long rows;

    Moments(double[] firstRow) {
        origin = firstRow;
        sums = new double[firstRow.length];
        squares = new double[firstRow.length];
    }

    /** Takes in a block {@code [row, channel]}. */
    Moments add(double[] block, int blockRows) {
        int channels = origin.length;
        double[] values = new double[channels];
        for (int row = 0; row < blockRows; row++) {
            System.arraycopy(block, row * channels, values, 0, channels);
            for (int channel = 0; channel < channels; channel++) {
                double offset = values[channel] - origin[channel];
                sums[channel] += offset;
                squares[channel] += offset * offset;
            }
        }
        rows += blockRows;
        return this;
    }

    /** Takes in the moments of other rows, which have the same origin. */
    Moments add(Moments other) {
        Vectors.addScaled(sums, 1, other.sums);
        Vectors.addScaled(squares, 1, other.squares);
        rows += other.rows;
        return this;
    }

    double mean(int channel) {
        return origin[channel] + sums[channel] / rows;
    }

    /** The factor that gives the channel unit variance, or 0 if it is constant. */
    double scale(int channel, Roundoff roundoff) {
        double offset = sums[channel] / rows;
        double deviation = Math.sqrt(Math.max(0, squares[channel] / rows - offset * offset));
        return roundoff.explains(deviation, mean(channel)) ? 0 : 1 / deviation;
    }
}
