package org.meshc.runtime.learn.mesh;

import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.meshc.runtime.circuit.solve.Response;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.layer.Layer;
import org.meshc.runtime.math.Vectors;
import org.meshc.runtime.mesh.Channels;
import org.meshc.runtime.mesh.Frame;
import org.meshc.runtime.mesh.FreeCells;
import org.meshc.runtime.mesh.Mixing;

/**
 * The layers of a mesh, from values {@code [feature][row]} to the watts {@code [channel][row]}: in each frame the encoders,
 * and then the {@link Mixing}.
 */
record SolvedFrames(List<Frame> frames, List<Response> responses, Supplier<FreeCells> cells)
        implements Layer<double[][], double[][]> {
    static SolvedFrames of(List<Frame> frames, List<Response> responses) {
        return new SolvedFrames(
                frames, responses, () -> new FreeCells(frames.get(0).circuit(), responses.get(0)));
    }

    /** The values of these rows, {@code [feature][i]}. */
    static double[][] columns(Features inputs, int[] rows) {
        double[][] columns = new double[inputs.width()][rows.length];
        double[] values = new double[inputs.width()];
        for (int i = 0; i < rows.length; i++) {
            inputs.fill(rows[i], values);
            for (int feature = 0; feature < values.length; feature++) {
                columns[feature][i] = values[feature];
            }
        }
        return columns;
    }

    /** The name of one frame's parameter. */
    static String name(int frame, String parameter) {
        return "frame" + frame + "/" + parameter;
    }

    /** With an adjoint that reuses these cells' solver. */
    SolvedFrames with(FreeCells shared) {
        return new SolvedFrames(frames, responses, () -> shared);
    }

    Mixing mixing(int frame) {
        return new Mixing(frames.get(frame).circuit(), responses.get(frame), cells);
    }

    double[][] watts(double[][] columns) {
        return forward(columns).output();
    }

    @Override
    public Pass<double[][], double[][]> forward(double[][] columns) {
        Channels channels = Channels.of(frames);
        double[][] watts = new double[channels.count()][];
        for (int frame = 0; frame < frames.size(); frame++) {
            double[][] own =
                    frames.get(frame).then(mixing(frame)).forward(columns).output();
            for (int reading = 0; reading < own.length; reading++) {
                watts[channels.of(frame, reading)] = own[reading];
            }
        }
        return new Pass<>(watts, (byWatts, byParameter) -> pullBack(columns, byWatts, byParameter));
    }

    /** Each frame's encoders run again, since keeping the fields of thousands of frames would fill memory. */
    private double[][] pullBack(double[][] columns, double[][] byWatts, BiConsumer<String, double[]> byParameter) {
        Channels channels = Channels.of(frames);
        double[][] byValue = new double[columns.length][columns[0].length];
        IntStream.range(0, frames.size()).forEach(frame -> {
            double[][] own = new double[responses.get(frame).channels()][];
            Arrays.setAll(own, reading -> byWatts[channels.of(frame, reading)]);
            BiConsumer<String, double[]> named =
                    (parameter, gradient) -> byParameter.accept(name(frame, parameter), gradient);
            Pass<double[][], Frame.Fields> encoded = frames.get(frame).forward(columns);
            double[][] part = encoded.adjoint().pullBack(mixing(frame).pullBack(encoded.output(), own, named), named);
            IntStream.range(0, part.length).forEach(feature -> Vectors.addScaled(byValue[feature], 1, part[feature]));
        });
        return byValue;
    }
}
