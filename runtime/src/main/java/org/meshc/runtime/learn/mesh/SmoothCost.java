package org.meshc.runtime.learn.mesh;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.meshc.runtime.circuit.solve.Response;
import org.meshc.runtime.learn.ridge.GcvGradient;
import org.meshc.runtime.learn.ridge.NormalEquations;
import org.meshc.runtime.learn.readout.Targets;
import org.meshc.runtime.math.Vectors;

/**
 * The cost of {@link Fitness}, with its slopes by the light in every channel. Rounding has no slope, so a converter is
 * taken to add uniform noise of one step. Safe to use from any thread.
 */
final class SmoothCost {
    /**
     * @param shown what the encoders of each frame held
     * @param byWatts {@code [channel][row]}, for those rows
     */
    record Slopes(double cost, IntFunction<Frame.Fields> shown, double[][] byWatts) {}

    /** {@code [feature][row]} */
    final double[][] inputs;

    private final Targets targets;
    private final Detection detection;
    private final List<Detection.Draws> noise;
    private final double[][] rounding;
    private final @Nullable QuadraticRows summary;
    private final Function<NormalEquations, GcvGradient> readout;

    SmoothCost(
            double[][] inputs,
            Targets targets,
            Detection detection,
            List<Detection.Draws> noise,
            @Nullable QuadraticRows summary,
            Function<NormalEquations, GcvGradient> readout) {
        this.inputs = inputs;
        this.targets = targets;
        this.detection = detection;
        this.noise = noise;
        this.summary = summary;
        this.readout = readout;
        rounding = new double[noise.size()][];
        Arrays.setAll(rounding, channel -> detection.roundingNoise(channel, inputs[0].length));
    }

    Slopes of(SolvedFrames solved) {
        if (summary == null) {
            return byRows(solved);
        }
        Response response = solved.responses().get(0);
        GcvGradient slopes = readout.apply(summary.equations(response));
        Frame.Fields probes = summary.probes();
        return new Slopes(slopes.error(), frame -> probes, summary.byProbes(response, slopes));
    }

    private Slopes byRows(SolvedFrames solved) {
        double[][] watts = solved.watts(inputs);
        double[][] readings = new double[watts.length][];
        for (int channel = 0; channel < watts.length; channel++) {
            readings[channel] = watts[channel].clone();
            detection.addNoise(channel, noise.get(channel), readings[channel]);
            if (rounding[channel].length > 0) {
                Vectors.addScaled(readings[channel], watts[channel][brightest(watts[channel])], rounding[channel]);
            }
        }
        GcvGradient slopes = readout.apply(NormalEquations.of(readings, targets));
        double[][] byWatts = slopes.byReadings(readings, targets);
        for (int channel = 0; channel < watts.length; channel++) {
            // The brightest row sets the converter's full scale.
            double byFullScale = rounding[channel].length > 0 ? Vectors.dot(byWatts[channel], rounding[channel]) : 0;
            detection.pullBack(channel, noise.get(channel), watts[channel], byWatts[channel]);
            byWatts[channel][brightest(watts[channel])] += byFullScale;
        }
        return new Slopes(
                slopes.error(), frame -> solved.frames().get(frame).fields(inputs, inputs[0].length), byWatts);
    }

    private static int brightest(double[] watts) {
        int brightest = 0;
        for (int row = 1; row < watts.length; row++) {
            brightest = watts[row] > watts[brightest] ? row : brightest;
        }
        return brightest;
    }
}
