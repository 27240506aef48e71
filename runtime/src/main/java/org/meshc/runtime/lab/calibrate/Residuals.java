package org.meshc.runtime.lab.calibrate;

import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * How far readings lie from a forecast, in units of their expected scatter: the detectors' floor, and a share of the
 * power that is chosen to suit the typical reading. The loss is Cauchy's, so that a few wrong routes do not bend the rest.
 */
final class Residuals {
    private static final double MEDIAN_OF_NORMAL = 0.6745;
    private static final double OUTLIER = 3;

    /** The most that a mean square may be, in squared floors, and pass for noise. */
    private static final double NOISE = 1.25;

    private final MeasuredSweep sweep;
    private final double[][] coherent;
    private final double[][] routeMeans;
    private final double share;

    Residuals(MeasuredSweep sweep, double[][] coherent) {
        this.sweep = sweep;
        this.coherent = coherent;
        routeMeans = new double[coherent.length][coherent.length];
        int[] counts = new int[coherent.length];
        Arrays.stream(sweep.inputs()).forEach(input -> counts[input]++);
        for (int frame = 0; frame < sweep.frames(); frame++) {
            int input = sweep.inputs()[frame];
            for (int output : sweep.outputs(frame)) {
                routeMeans[input][output] += Math.abs(sweep.watts()[output][frame]) / counts[input];
            }
        }
        double floor = sweep.rig().floorWatts();
        double[] shares = eachUnclipped((frame, output) ->
                        Math.sqrt(Math.max(0, Math.pow(residual(frame, output) / MEDIAN_OF_NORMAL, 2) - floor * floor))
                                / level(frame, output))
                .sorted()
                .toArray();
        share = shares[shares.length / 2];
    }

    @FunctionalInterface
    private interface Figure {
        double of(int frame, int output);
    }

    private DoubleStream each(Figure figure) {
        return IntStream.range(0, sweep.frames())
                .boxed()
                .flatMapToDouble(
                        frame -> Arrays.stream(sweep.outputs(frame)).mapToDouble(output -> figure.of(frame, output)));
    }

    /** Clipped readings say nothing about the scatter. */
    private DoubleStream eachUnclipped(Figure figure) {
        return each((frame, output) -> sweep.mayBeClipped(frame, output) ? Double.NaN : figure.of(frame, output))
                .filter(value -> !Double.isNaN(value));
    }

    /** The scatter beyond the detectors' noise, as a share of the power. */
    double share() {
        return share;
    }

    double[][] watts() {
        return coherent;
    }

    double coherent(int frame, int output) {
        return coherent[output][frame];
    }

    double residual(int frame, int output) {
        return sweep.residual(frame, output, coherent[output][frame]);
    }

    /** What a residual is a share of: the mean of the reading and of its route. */
    double level(int frame, int output) {
        return (Math.abs(sweep.watts()[output][frame])
                        + routeMeans[sweep.inputs()[frame]][output]
                        + sweep.rig().floorWatts())
                / 2;
    }

    double scatter(int frame, int output) {
        double proportional = share * level(frame, output);
        return Math.sqrt(sweep.rig().floorWatts() * sweep.rig().floorWatts() + proportional * proportional);
    }

    /** The weight of a reading's squared residual. */
    double weight(int frame, int output) {
        if (sweep.mayBeClipped(frame, output) && residual(frame, output) == 0) {
            return 0;
        }
        return 1 / (Math.pow(scatter(frame, output), 2) + Math.pow(residual(frame, output) / OUTLIER, 2));
    }

    /** For each port that has any, how many readings lie at its full scale and clearly below their forecast. */
    Map<Integer, Integer> clipped() {
        Map<Integer, Integer> counts = new TreeMap<>();
        for (int frame = 0; frame < sweep.frames(); frame++) {
            for (int output : sweep.outputs(frame)) {
                if (sweep.mayBeClipped(frame, output)
                        && coherent[output][frame] - sweep.watts()[output][frame]
                                > 2 * OUTLIER * scatter(frame, output)) {
                    counts.merge(output, 1, Integer::sum);
                }
            }
        }
        return counts;
    }

    /** The weighted sum of the squared residuals, less what the detectors' noise accounts for. */
    double excess() {
        double floor = sweep.rig().floorWatts();
        return Math.max(
                0,
                each((frame, output) -> weight(frame, output) * (Math.pow(residual(frame, output), 2) - floor * floor))
                        .sum());
    }

    /** The loss of some forecast, under this one's scatter. Near zero it is half the sum of squares. */
    double loss(double[][] other) {
        return OUTLIER
                * OUTLIER
                / 2
                * each((frame, output) -> Math.log1p(Math.pow(
                                sweep.residual(frame, output, other[output][frame])
                                        / (OUTLIER * scatter(frame, output)),
                                2)))
                        .sum();
    }

    double loss() {
        return loss(coherent);
    }

    /** The mean size of the residuals, each as a share of its level. */
    double meanShare() {
        return eachUnclipped((frame, output) -> Math.abs(residual(frame, output)) / level(frame, output))
                .average()
                .orElseThrow();
    }

    /** Whether the detectors' floor accounts for them. */
    boolean isNoise() {
        return eachUnclipped((frame, output) ->
                                Math.pow(residual(frame, output) / sweep.rig().floorWatts(), 2))
                        .average()
                        .orElseThrow()
                < NOISE;
    }
}
