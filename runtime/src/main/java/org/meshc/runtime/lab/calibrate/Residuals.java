package org.meshc.runtime.lab.calibrate;

import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.DoubleStream;

/**
 * How far readings lie from a prediction, in units of their expected scatter: the detectors' floor, and a share of the
 * power that is chosen to suit the typical reading. The loss is Cauchy's, so that a few wrong routes do not bias the rest.
 */
final class Residuals {
    private static final double MEDIAN_OF_NORMAL = 0.6745;
    private static final double OUTLIER = 3;

    /** The largest mean square, in squared floors, that counts as noise. */
    private static final double NOISE = 1.25;

    /** The watts {@code [port][frame]}. */
    final double[][] predicted;

    /** The scatter beyond the detectors' noise, as a share of the power. */
    final double share;

    private final MeasuredSweep sweep;
    private final double floor;
    private final double[][] routeMeans;

    Residuals(MeasuredSweep sweep, double[][] predicted) {
        this.sweep = sweep;
        this.predicted = predicted;
        floor = sweep.rig().floorWatts;
        routeMeans = new double[predicted.length][predicted.length];
        int[] counts = new int[predicted.length];
        Arrays.stream(sweep.inputs()).forEach(input -> counts[input]++);
        for (int frame = 0; frame < sweep.frames(); frame++) {
            int input = sweep.inputs()[frame];
            for (int output : sweep.outputs(frame)) {
                routeMeans[input][output] += Math.abs(sweep.watts()[output][frame]) / counts[input];
            }
        }
        double[] shares = eachUnclipped(this::shareBeyondNoise).sorted().toArray();
        share = shares[shares.length / 2];
    }

    private double shareBeyondNoise(int frame, int output) {
        double variance = Math.pow(residual(frame, output) / MEDIAN_OF_NORMAL, 2) - floor * floor;
        return Math.sqrt(Math.max(0, variance)) / level(frame, output);
    }

    /** Clipped readings say nothing about the scatter. */
    private DoubleStream eachUnclipped(MeasuredSweep.PerReading function) {
        return sweep.each(
                        (frame, output) -> sweep.mayBeClipped(frame, output) ? Double.NaN : function.of(frame, output))
                .filter(value -> !Double.isNaN(value));
    }

    double residual(int frame, int output) {
        return sweep.residual(frame, output, predicted[output][frame]);
    }

    /** What a residual is a share of: the mean of the reading and of its route. */
    double level(int frame, int output) {
        return (Math.abs(sweep.watts()[output][frame]) + routeMeans[sweep.inputs()[frame]][output] + floor) / 2;
    }

    double scatter(int frame, int output) {
        return Math.sqrt(floor * floor + Math.pow(share * level(frame, output), 2));
    }

    /** The weight of a reading's squared residual. */
    double weight(int frame, int output) {
        if (sweep.mayBeClipped(frame, output) && residual(frame, output) == 0) {
            return 0;
        }
        return 1 / (Math.pow(scatter(frame, output), 2) + Math.pow(residual(frame, output) / OUTLIER, 2));
    }

    /** For each port that has any, how many readings lie at its full scale and clearly below their prediction. */
    Map<Integer, Integer> clipped() {
        Map<Integer, Integer> counts = new TreeMap<>();
        for (int frame = 0; frame < sweep.frames(); frame++) {
            for (int output : sweep.outputs(frame)) {
                double shortfall = predicted[output][frame] - sweep.watts()[output][frame];
                if (sweep.mayBeClipped(frame, output) && shortfall > 2 * OUTLIER * scatter(frame, output)) {
                    counts.merge(output, 1, Integer::sum);
                }
            }
        }
        return counts;
    }

    /** The weighted sum of the squared residuals, less what the detectors' noise accounts for. */
    double excess() {
        DoubleStream terms = sweep.each(
                (frame, output) -> weight(frame, output) * (Math.pow(residual(frame, output), 2) - floor * floor));
        return Math.max(0, terms.sum());
    }

    /** By how much another prediction's loss is lower, under this one's scatter. Near zero a loss is half the sum of squares. */
    double lossAbove(double[][] other) {
        DoubleStream ratios = sweep.each((frame, output) -> {
            double width = Math.pow(OUTLIER * scatter(frame, output), 2);
            double others = sweep.residual(frame, output, other[output][frame]);
            return (width + Math.pow(residual(frame, output), 2)) / (width + others * others);
        });
        return OUTLIER * OUTLIER / 2 * ratios.map(Math::log).sum();
    }

    /** The mean size of the residuals, each as a share of its level. */
    double meanShare() {
        DoubleStream shares = eachUnclipped((frame, output) -> residual(frame, output) / level(frame, output));
        return shares.map(Math::abs).average().orElseThrow();
    }

    /** Whether the detectors' floor accounts for them. */
    boolean isNoise() {
        DoubleStream squares = eachUnclipped(this::residual).map(residual -> Math.pow(residual / floor, 2));
        return squares.average().orElseThrow() < NOISE;
    }
}
