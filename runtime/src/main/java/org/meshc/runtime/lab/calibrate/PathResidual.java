package org.meshc.runtime.lab.calibrate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.meshc.runtime.math.Vectors;

/**
 * How well the fit explains the readings between two ports.
 *
 * @param residualWatts the rms of the readings less the fit
 * @param contradicts whether that is far above both the noise and what the other routes leave
 * @param resembles another output whose prediction does explain them, if they contradict and there is one
 */
public record PathResidual(
        int input, int output, double meanWatts, double residualWatts, boolean contradicts, OptionalInt resembles) {
    /** A route contradicts the wiring if its residual is this many times the expected scatter, and this share of its power. */
    private static final double SCATTERS = 4;

    private static final double SHARE = 0.3;
    private static final double MIN_COSINE_SIMILARITY = 0.95;

    static List<PathResidual> all(MeasuredSweep sweep, Residuals residuals) {
        List<PathResidual> routes = new ArrayList<>();
        for (int input : Arrays.stream(sweep.inputs()).distinct().sorted().toArray()) {
            int[] frames = IntStream.range(0, sweep.frames())
                    .filter(frame -> sweep.inputs()[frame] == input)
                    .toArray();
            Arrays.stream(sweep.rig().outputsFrom(input))
                    .forEach(output -> routes.add(of(sweep, residuals, frames, output)));
        }
        return routes;
    }

    private static PathResidual of(MeasuredSweep sweep, Residuals residuals, int[] frames, int output) {
        double[] read = over(frames, frame -> sweep.watts()[output][frame]);
        double residual = rms(over(frames, frame -> residuals.residual(frame, output)));
        double scatter = rms(over(frames, frame -> residuals.scatter(frame, output)));
        boolean contradicts = residual > SCATTERS * scatter && residual > SHARE * rms(read);
        IntStream others = Arrays.stream(sweep.outputs(frames[0])).filter(other -> contradicts && other != output);
        OptionalInt resembles = others.filter(other ->
                        isAlike(read, over(frames, frame -> residuals.predicted[other][frame])))
                .findFirst();
        double mean = Arrays.stream(read).average().orElseThrow();
        return new PathResidual(sweep.inputs()[frames[0]], output, mean, residual, contradicts, resembles);
    }

    private static double[] over(int[] frames, IntToDoubleFunction value) {
        return Arrays.stream(frames).mapToDouble(value).toArray();
    }

    private static double rms(double[] values) {
        return Math.sqrt(Vectors.dot(values, values) / values.length);
    }

    private static boolean isAlike(double[] one, double[] other) {
        return Vectors.dot(one, other) / one.length > MIN_COSINE_SIMILARITY * rms(one) * rms(other);
    }
}
