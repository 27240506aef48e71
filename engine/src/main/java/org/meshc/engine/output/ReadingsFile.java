package org.meshc.engine.output;

import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.model.Modulation;
import org.meshc.runtime.circuit.solve.Reduction;
import org.meshc.runtime.circuit.solve.Response;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.io.NpyWriter;
import org.meshc.runtime.io.OutputFile;
import org.meshc.runtime.layer.RowNoise;
import org.meshc.runtime.learn.mesh.MeshOptics;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.mesh.Channels;
import org.meshc.runtime.mesh.Detection;
import org.meshc.runtime.mesh.Frame;
import org.meshc.runtime.task.Parallel;

/** Writes what a circuit's detectors read for the rows of {@code --input}. */
public final class ReadingsFile {

    private static final int BLOCK_VALUES = 1 << 17;

    /** Allows for inputs that were scaled in single precision. */
    private static final double FULL_SCALE = 1 + 1e-6;

    private ReadingsFile() {}

    /** The circuit shows each row once, with the gains of this repeat. */
    public static void write(Circuit circuit, Path input, Seed repeat, boolean noisy, Path file) {
        OutputFile.write(file, content(circuit, width -> InputRows.read(input, width), repeat, noisy));
    }

    /** The same as the content of a .npy file. The rows are asked for by their width. */
    public static OutputFile.Content<OutputStream> content(
            Circuit circuit, IntFunction<InputRows> rows, Seed repeat, boolean noisy) {
        Layout layout = circuit.layout();
        if (layout.encoders().isEmpty()
                || layout.lasers().isEmpty()
                || layout.detectors().isEmpty()) {
            throw new InputException(
                    InputException.Kind.BAD_DATA, "--input needs a circuit with a laser, encoders and detectors");
        }
        MeshOptics optics = MeshOptics.of(circuit);
        InputRows inputs = rows.apply(optics.encoders());
        Frame frame = optics.drawn(repeat, optics.encoders()).frames().get(0);
        inputs.require(
                (real, imaginary) -> optics.encodable().isEmpty() || Math.hypot(real, imaginary) <= FULL_SCALE,
                "has a magnitude above 1, which no encoder can pass; scale the inputs first");
        inputs.require(
                (real, imaginary) ->
                        imaginary == 0 || layout.modulations().values().stream().noneMatch(Modulation::isPhase),
                "is complex, but a phase encoder takes real values");
        Response response = new Reduction(circuit).respond(circuit);
        Optional<Detection> noise = noisy
                ? Optional.of(new Detection(
                        layout,
                        Channels.of(List.of(frame)),
                        Detection.Realism.NOISY,
                        RowNoise.ofBatch(repeat, features(inputs))))
                : Optional.empty();
        int block = Math.max(1, BLOCK_VALUES / response.channels());
        return bytes -> {
            NpyWriter array = new NpyWriter(
                    bytes,
                    NpyWriter.Type.FLOAT64,
                    inputs.count(),
                    layout.wavelengths().length,
                    layout.detectors().size());
            Parallel.stream(
                    (inputs.count() + block - 1) / block,
                    () -> response,
                    (shared, index) -> read(
                            shared,
                            frame,
                            inputs,
                            IntStream.range(index * block, Math.min(inputs.count(), (index + 1) * block))
                                    .toArray(),
                            noise),
                    array::append);
        };
    }

    /** Each row's real parts, and then its imaginary ones. */
    private static Features features(InputRows inputs) {
        int width = inputs.real().length;
        return Features.computed(
                inputs.count(),
                2 * width,
                (row, into) ->
                        Arrays.setAll(into, at -> (at < width ? inputs.real() : inputs.imaginary())[at % width][row]));
    }

    private static double[] read(
            Response response, Frame frame, InputRows inputs, int[] rows, Optional<Detection> noise) {
        Frame.Fields fields = frame.fields(slice(inputs.real(), rows), slice(inputs.imaginary(), rows));
        double[][] watts = response.watts(fields.real(), fields.imaginary(), rows.length);
        double[] rowMajor = new double[rows.length * watts.length];
        for (int channel = 0; channel < watts.length; channel++) {
            if (noise.isPresent()) {
                noise.get().addNoise(channel, noise.get().draws(channel, rows), watts[channel]);
            }
            for (int row = 0; row < rows.length; row++) {
                rowMajor[row * watts.length + channel] = watts[channel][row];
            }
        }
        return rowMajor;
    }

    private static double[][] slice(double[][] columns, int[] rows) {
        return Arrays.stream(columns)
                .map(column -> Arrays.copyOfRange(column, rows[0], rows[0] + rows.length))
                .toArray(double[][]::new);
    }
}
