package org.meshc.runtime.learn.mesh;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.meshc.runtime.layer.Layer;
import org.meshc.runtime.learn.readout.Targets;
import org.meshc.runtime.learn.ridge.GcvGradient;
import org.meshc.runtime.learn.ridge.NormalEquations;
import org.meshc.runtime.math.Vectors;
import org.meshc.runtime.mesh.Detection;
import org.meshc.runtime.mesh.Frame;
import org.meshc.runtime.mesh.FreeCells;
import org.meshc.runtime.mesh.Mixing;
import org.meshc.runtime.optimize.Objective;

/**
 * The cost of {@link Fitness} with its gradient, by backpropagation through the readout, the detectors and the mesh's layers.
 * Rounding has no derivative, so a converter is taken to add uniform noise of one step. Safe to use from any thread.
 *
 * @param inputs {@code [feature][row]}
 * @param rounding by channel, each row's rounding error as a share of the full scale; none without a converter
 */
record SmoothCost(
        double[][] inputs,
        Targets targets,
        Detection detection,
        List<Detection.Draws> noise,
        List<double[]> rounding,
        @Nullable QuadraticRows summary,
        Function<NormalEquations, GcvGradient> readout) {

    /** The logarithm of the cost, over these coordinates of a mesh. One thread uses it. */
    Objective objective(MeshOptics mesh, Coordinates coordinates, FreeCells cells) {
        return point -> {
            Map<String, double[]> gradients = new HashMap<>();
            double cost =
                    evaluate(mesh.retuned(coordinates.frames(point)).solved().with(cells), gradients::put);
            double[] gradient = coordinates.joined(
                    frame -> Objects.requireNonNull(gradients.get(SolvedFrames.name(frame, Mixing.CELLS))),
                    frame -> Objects.requireNonNull(gradients.get(SolvedFrames.name(frame, Frame.GAINS))));
            double value = Math.max(Double.MIN_NORMAL, cost);
            Arrays.setAll(gradient, index -> cost > 0 ? gradient[index] / value : 0);
            return new Objective.Evaluation(point, Math.log(value), gradient);
        };
    }

    private double evaluate(SolvedFrames solved, BiConsumer<String, double[]> byParameter) {
        if (summary == null) {
            return byRows(solved.forward(inputs), byParameter);
        }
        Mixing mixing = solved.mixing(0);
        GcvGradient gcv = readout.apply(summary.equations(mixing.response()));
        mixing.pullBack(
                summary.probes(),
                summary.byProbes(mixing.response(), gcv),
                (name, gradient) -> byParameter.accept(SolvedFrames.name(0, name), gradient));
        return gcv.error();
    }

    private double byRows(Layer.Pass<double[][], double[][]> pass, BiConsumer<String, double[]> byParameter) {
        double[][] watts = pass.output();
        double[][] readings = new double[watts.length][];
        for (int channel = 0; channel < watts.length; channel++) {
            readings[channel] = watts[channel].clone();
            detection.addNoise(channel, noise.get(channel), readings[channel]);
            if (detection.quantises(channel)) {
                Vectors.addScaled(
                        readings[channel], watts[channel][Vectors.argMax(watts[channel])], rounding.get(channel));
            }
        }
        GcvGradient gcv = readout.apply(NormalEquations.of(readings, targets));
        double[][] byWatts = gcv.byReadings(readings, targets);
        for (int channel = 0; channel < watts.length; channel++) {
            // The brightest row sets the converter's full scale.
            double byFullScale =
                    detection.quantises(channel) ? Vectors.dot(byWatts[channel], rounding.get(channel)) : 0;
            detection.pullBack(channel, noise.get(channel), watts[channel], byWatts[channel]);
            byWatts[channel][Vectors.argMax(watts[channel])] += byFullScale;
        }
        pass.adjoint().pullBack(byWatts, byParameter);
        return gcv.error();
    }
}
