package org.meshc.runtime.learn.readings;

import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;

/** What centres each channel and gives it unit variance. A constant channel has the scale 0. */
public record ChannelScales(double[] means, double[] scales) {
    public ChannelScales(int channels) {
        this(new double[channels], new double[channels]);
    }

    public static ChannelScales of(DMatrixRMaj matrix, Roundoff roundoff) {
        ChannelScales scaling = new ChannelScales(matrix.numCols);
        Moments moments = new Moments(Arrays.copyOf(matrix.data, matrix.numCols));
        scaling.set(0, matrix.numCols, moments.add(matrix.data, matrix.numRows), roundoff);
        return scaling;
    }

    public static ChannelScales of(Readings readings, int[] rows) {
        ChannelScales scaling = new ChannelScales(readings.channels());
        new ChannelWindow(readings, 0).measure(rows, scaling);
        return scaling;
    }

    /** Overwrites channels {@code from..to}. */
    void set(int from, int to, Moments moments, Roundoff roundoff) {
        for (int channel = from; channel < to; channel++) {
            means[channel] = moments.mean(channel - from);
            scales[channel] = moments.scale(channel - from, roundoff);
        }
    }

    /** The centred and scaled columns {@code [channel][row]} of a matrix. */
    public double[][] columns(DMatrixRMaj matrix) {
        double[][] columns = new double[scales.length][matrix.numRows];
        for (int row = 0; row < matrix.numRows; row++) {
            for (int channel = 0; channel < scales.length; channel++) {
                columns[channel][row] = (matrix.unsafe_get(row, channel) - means[channel]) * scales[channel];
            }
        }
        return columns;
    }

    /** The mean diagonal of the Gram matrix on the smaller side, which is the unit of λ. */
    public double meanDiagonal(int rows) {
        return Math.max(
                rows, (double) Arrays.stream(scales).filter(scale -> scale > 0).count());
    }
}
