package org.meshc.runtime.learn.readout;

import java.util.Arrays;
import java.util.function.ObjIntConsumer;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.NormOps_DDRM;
import org.meshc.runtime.learn.readings.ChannelScales;
import org.meshc.runtime.learn.readings.ChannelWindow;
import org.meshc.runtime.learn.readings.Readings;
import org.meshc.runtime.learn.readings.Roundoff;
import org.meshc.runtime.task.Parallel;
import org.meshc.runtime.task.Progress;

/**
 * A trained linear map from raw readings to targets. The centring and scaling are folded in.
 *
 * @param weights {@code [target, channel]}; zero for a channel that was constant in training
 * @param intercepts one for each target
 * @param lambda the relative penalty that was used
 */
public record Readout(DMatrixRMaj weights, double[] intercepts, double lambda) {
    private static final int TILE_ROWS = 4;

    /** From a score for each class. Of two classes, the one output is ½ more than the second's lead. */
    public static Readout ofScores(DMatrixRMaj weights, double[] intercepts, double lambda) {
        Readout scores = new Readout(weights, intercepts, lambda);
        return intercepts.length != 2
                ? scores
                : scores.then(new Readout(new DMatrixRMaj(new double[][] {{-1, 1}}), new double[] {0.5}, 0));
    }

    /** The readout of raw readings that equals these weights {@code [target][channel]} on the scaled ones. */
    public static Readout unscaled(
            ChannelScales scaling, double[][] scaledWeights, double[] scaledIntercepts, double lambda) {
        DMatrixRMaj weights = new DMatrixRMaj(scaledWeights.length, scaling.scales().length);
        double[] intercepts = scaledIntercepts.clone();
        for (int target = 0; target < intercepts.length; target++) {
            for (int channel = 0; channel < weights.numCols; channel++) {
                double weight = scaledWeights[target][channel] * scaling.scales()[channel];
                weights.unsafe_set(target, channel, weight);
                intercepts[target] -= weight * scaling.means()[channel];
            }
        }
        return new Readout(weights, intercepts, lambda);
    }

    /** This map, and then another on its outputs. */
    public Readout then(Readout next) {
        return new Readout(
                CommonOps_DDRM.mult(next.weights, weights, null),
                next.predict(DMatrixRMaj.wrap(1, intercepts.length, intercepts)).data,
                lambda);
    }

    /** ‖β‖: the norm that the weights have on these readings, once each channel has unit variance. */
    public double weightNorm(DMatrixRMaj readings) {
        DMatrixRMaj scaled = weights.copy();
        CommonOps_DDRM.multCols(
                scaled,
                Arrays.stream(ChannelScales.of(readings, Roundoff.DOUBLE).scales())
                        .map(scale -> scale > 0 ? 1 / scale : 0)
                        .toArray());
        return NormOps_DDRM.normF(scaled);
    }

    /** The outputs {@code [row, target]} for readings {@code [row, channel]}. */
    public DMatrixRMaj predict(DMatrixRMaj readings) {
        DMatrixRMaj outputs = new DMatrixRMaj(readings.numRows, intercepts.length);
        apply(readings.data, readings.numRows, outputs.data);
        return outputs;
    }

    /** The outputs {@code [row, target]} for these rows, which are read a few at a time. */
    public DMatrixRMaj predict(Readings readings, int[] rows, Progress progress) {
        DMatrixRMaj outputs = new DMatrixRMaj(rows.length, intercepts.length);
        scan(
                readings,
                rows,
                progress,
                (values, row) -> System.arraycopy(values, 0, outputs.data, row * values.length, values.length));
        return outputs;
    }

    /** The answers for these rows. Memory does not grow with rows × classes. */
    public Predictions answer(Readings readings, int[] rows, int classes, Progress progress) {
        if (classes <= 2) {
            return Predictions.of(predict(readings, rows, progress), classes);
        }
        double[] predictions = new double[rows.length];
        scan(readings, rows, progress, (values, row) -> predictions[row] = Targets.decide(values, classes));
        return new Predictions(predictions, new double[0]);
    }

    /** For each of these rows, the index of its class or its numbers. */
    public double[] decide(Readings readings, int[] rows, int classes, Progress progress) {
        return answer(readings, rows, classes, progress).values();
    }

    private void scan(Readings readings, int[] rows, Progress progress, ObjIntConsumer<double[]> receiver) {
        try (Progress.Task bar = progress.start("predicting", rows.length)) {
            ChannelWindow.scan(readings, rows, Parallel.threads(), (task, position, count, block) -> {
                double[] outputs = new double[intercepts.length];
                double[] all = new double[count * outputs.length];
                apply(block, count, all);
                for (int row = 0; row < count; row++) {
                    System.arraycopy(all, row * outputs.length, outputs, 0, outputs.length);
                    receiver.accept(outputs, position + row);
                }
                bar.advance(count);
            });
        }
    }

    /** Overwrites the outputs {@code [row, target]} of a block {@code [row, channel]}. */
    private void apply(double[] block, int rows, double[] outputs) {
        for (int row = 0; row < rows; row += TILE_ROWS) {
            for (int target = 0; target < intercepts.length; target += 2) {
                applyTile(block, row, rows - 1, target, outputs);
            }
        }
    }

    /** Four rows and two targets at once, which share their loads. Past the last row or target, that one is repeated. */
    private void applyTile(double[] block, int row, int lastRow, int target, double[] outputs) {
        int channels = weights.numCols;
        int other = Math.min(target + 1, intercepts.length - 1);
        int second = Math.min(row + 1, lastRow);
        int third = Math.min(row + 2, lastRow);
        int fourth = Math.min(row + 3, lastRow);
        double[] factors = weights.data;
        double a0 = 0, a1 = 0, a2 = 0, a3 = 0, b0 = 0, b1 = 0, b2 = 0, b3 = 0;
        for (int channel = 0; channel < channels; channel++) {
            double a = factors[target * channels + channel];
            double b = factors[other * channels + channel];
            double x0 = block[row * channels + channel];
            double x1 = block[second * channels + channel];
            double x2 = block[third * channels + channel];
            double x3 = block[fourth * channels + channel];
            a0 += a * x0;
            a1 += a * x1;
            a2 += a * x2;
            a3 += a * x3;
            b0 += b * x0;
            b1 += b * x1;
            b2 += b * x2;
            b3 += b * x3;
        }
        put(outputs, row, target, a0, other, b0);
        put(outputs, second, target, a1, other, b1);
        put(outputs, third, target, a2, other, b2);
        put(outputs, fourth, target, a3, other, b3);
    }

    private void put(double[] outputs, int row, int target, double sum, int other, double otherSum) {
        outputs[row * intercepts.length + target] = intercepts[target] + sum;
        outputs[row * intercepts.length + other] = intercepts[other] + otherSum;
    }
}
