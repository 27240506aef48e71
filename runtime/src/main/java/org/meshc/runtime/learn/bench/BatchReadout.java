package org.meshc.runtime.learn.bench;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.meshc.runtime.learn.readout.Targets;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.math.Vectors;
import org.meshc.runtime.optimize.Adam;

/** The linear readout through which masks are trained. It standardises each channel within a batch, and learns beside the masks by Adam, on the cross-entropy of classes or the squared error of standardised numbers. */
final class BatchReadout {
    /** Adam's step for a weight, times the root of the number of channels. */
    private static final double RATE = 0.12;

    /** A channel's deviation counts as at least this share of the mean reading, so that a constant one is not scaled up. */
    private static final double FLOOR = 1e-4;

    private final Targets targets;
    private final int channels;
    private final int outputs;
    private final double[] classWeights;
    private final double[] deviations;

    /** {@code [output · (channels + 1) + channel]}, where the last channel is the intercept. */
    private final double[] weights;

    private final Adam adam;

    /** The summed loss of a batch, its gradient {@code [row][channel]}, and the answer for each row. */
    record Result(double loss, double[][] byReading, double[][] answers) {}

    BatchReadout(Targets targets, int channels, int steps, Seed seed) {
        this.targets = targets;
        this.channels = channels;
        outputs = targets.classes() > 0 ? targets.classes() : targets.count();
        classWeights = targets.classes() > 0 ? targets.weights() : new double[0];
        deviations = IntStream.range(0, targets.classes() > 0 ? 0 : outputs)
                .mapToObj(targets::centred)
                .mapToDouble(
                        values -> Math.max(Double.MIN_NORMAL, Math.sqrt(Vectors.dot(values, values) / values.length)))
                .toArray();
        weights = IntStream.range(0, outputs * (channels + 1))
                .mapToDouble(index -> (2 * seed.uniform(index) - 1) / Math.sqrt(channels))
                .toArray();
        adam = new Adam(weights, steps);
    }

    /** Takes one step on the readings {@code [row][channel]} of the targets at these positions. Overwrites the readings. */
    Result learn(double[][] readings, int[] positions) {
        int rows = readings.length;
        double[] scales = standardise(readings);
        double[][] byReading = new double[rows][channels];
        double[][] answers = new double[rows][];
        double[][] byWeight = new double[outputs][channels];
        double[] gradient = new double[weights.length];
        double[][] own = new double[outputs][];
        Arrays.setAll(
                own,
                output -> Arrays.copyOfRange(weights, output * (channels + 1), output * (channels + 1) + channels));
        double loss = 0;
        for (int row = 0; row < rows; row++) {
            double[] values = readings[row];
            double[] scores = new double[outputs];
            Arrays.setAll(
                    scores, output -> Vectors.dot(own[output], values) + weights[output * (channels + 1) + channels]);
            answers[row] = answer(scores);
            loss += targets.classes() > 0
                    ? crossEntropy(scores, targets.label(positions[row]))
                    : squaredError(scores, positions[row]);
            for (int output = 0; output < outputs; output++) {
                Vectors.addScaled(byWeight[output], scores[output] / rows, values);
                Vectors.addScaled(byReading[row], scores[output] / rows, own[output]);
                gradient[output * (channels + 1) + channels] += scores[output] / rows;
            }
        }
        IntStream.range(0, outputs)
                .forEach(output -> System.arraycopy(byWeight[output], 0, gradient, output * (channels + 1), channels));
        adam.step(gradient, RATE / Math.sqrt(channels));
        pullBack(readings, scales, byReading);
        return new Result(loss, byReading, answers);
    }

    private double[] answer(double[] scores) {
        return targets.classes() > 0
                ? new double[] {Vectors.argMax(scores)}
                : IntStream.range(0, outputs)
                        .mapToDouble(output -> targets.means()[output] + deviations[output] * scores[output])
                        .toArray();
    }

    /** Overwrites the scores with the gradient by them, as {@link #squaredError} does. */
    private double crossEntropy(double[] scores, int label) {
        double top = Arrays.stream(scores).max().orElseThrow();
        double lead = scores[label] - top;
        Arrays.setAll(scores, output -> Math.exp(scores[output] - top));
        double sum = Arrays.stream(scores).sum();
        Arrays.setAll(scores, output -> classWeights[label] * (scores[output] / sum - (output == label ? 1 : 0)));
        return classWeights[label] * (Math.log(sum) - lead);
    }

    private double squaredError(double[] scores, int position) {
        Arrays.setAll(
                scores,
                output -> scores[output]
                        - (targets.get(position, output) - targets.means()[output]) / deviations[output]);
        return Vectors.dot(scores, scores) / 2;
    }

    /** Centres and scales each channel in place, and returns its factor. */
    private double[] standardise(double[][] readings) {
        double[] means = new double[channels];
        double[] scales = new double[channels];
        Arrays.stream(readings).forEach(row -> Vectors.addScaled(means, 1.0 / readings.length, row));
        for (double[] row : readings) {
            Vectors.addScaled(row, -1, means);
            Vectors.addScaledSquares(scales, 1.0 / readings.length, row);
        }
        double floor = Math.pow(FLOOR * Arrays.stream(means).average().orElseThrow(), 2);
        Arrays.setAll(scales, channel -> scales[channel] + floor > 0 ? 1 / Math.sqrt(scales[channel] + floor) : 0);
        for (double[] row : readings) {
            for (int channel = 0; channel < channels; channel++) {
                row[channel] *= scales[channel];
            }
        }
        return scales;
    }

    /** Turns the gradient by the standardised readings into that by the readings, on which the means and the scales depend too. */
    private void pullBack(double[][] standardised, double[] scales, double[][] gradient) {
        int rows = gradient.length;
        double[] mean = new double[channels];
        double[] along = new double[channels];
        for (int row = 0; row < rows; row++) {
            Vectors.addScaled(mean, 1.0 / rows, gradient[row]);
            for (int channel = 0; channel < channels; channel++) {
                along[channel] += gradient[row][channel] * standardised[row][channel] / rows;
            }
        }
        for (int row = 0; row < rows; row++) {
            for (int channel = 0; channel < channels; channel++) {
                gradient[row][channel] = scales[channel]
                        * (gradient[row][channel] - mean[channel] - along[channel] * standardised[row][channel]);
            }
        }
    }
}
