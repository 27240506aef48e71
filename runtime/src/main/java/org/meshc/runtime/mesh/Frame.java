package org.meshc.runtime.mesh;

import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.Settings;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.data.Interval;
import org.meshc.runtime.layer.Layer;
import org.meshc.runtime.math.Seed;

/**
 * One state in which a circuit shows a row: the phases of its random region, and what each encoder does. As a layer it takes
 * values {@code [feature][row]} to the encoders' factors. Amplitudes saturate at ±1, and phases wrap.
 *
 * @param circuit with its encoders at 1
 * @param features the one that each encoder shows. An encoder is dark where the row has no such feature
 * @param gains radians for each unit of the feature, at the phase encoders
 */
public record Frame(Circuit circuit, int[] features, double[] gains) implements Layer<double[][], Frame.Fields> {
    /** The parameter that holds the gain of each encoder. */
    public static final String GAINS = "gains";

    /** A passive encoder cannot amplify. */
    public static final Interval ENCODABLE = new Interval(-1, 1);

    /** What the encoders multiply the light by, {@code [encoder][row]}. With no phase encoder it is real. */
    public record Fields(double[][] real, double @Nullable [][] imaginary) {}

    /** The same features, with the random region and the gains of this seed. */
    public Frame drawn(Seed seed) {
        Seed draws = seed.split("gains");
        double[] drawn = new double[gains.length];
        Arrays.setAll(drawn, encoder -> circuit.layout().modulation(encoder).span() * (2 * draws.uniform(encoder) - 1));
        return new Frame(circuit.drawn(seed), features, drawn);
    }

    /** The circuit in the state with this number, where each row's frames follow one another. */
    public static Circuit showing(List<Frame> frames, Features inputs, int state) {
        return frames.get(state % frames.size()).showing(inputs.row(state / frames.size()));
    }

    /** The circuit while it shows a row. */
    public Circuit showing(double[] row) {
        Settings settings = circuit.settings().copy();
        for (int encoder = 0; encoder < features.length; encoder++) {
            double value = shows(encoder, row.length) ? row[features[encoder]] : 0;
            settings.set(
                    circuit.layout().encoders().get(encoder),
                    isPhase(encoder) ? Phases.tunable(1, gains[encoder] * value) : Phases.encoding(value, 0));
        }
        return circuit.with(settings);
    }

    /** From complex values {@code [feature][row]}, of magnitude at most 1. A phase encoder takes the real part. */
    public Fields fields(double[][] real, double[][] imaginary) {
        Fields shown = forward(real).output();
        double[][] parts = shown.imaginary == null ? new double[features.length][real[0].length] : shown.imaginary;
        for (int encoder = 0; encoder < features.length; encoder++) {
            if (shows(encoder, real.length) && !isPhase(encoder)) {
                parts[encoder] = imaginary[features[encoder]];
            }
        }
        return new Fields(shown.real, parts);
    }

    @Override
    public Pass<double[][], Fields> forward(double[][] columns) {
        int rows = columns[0].length;
        double[][] real = new double[features.length][rows];
        double[][] imaginary =
                IntStream.range(0, features.length).anyMatch(this::isPhase) ? new double[features.length][rows] : null;
        for (int encoder = 0; encoder < features.length; encoder++) {
            double[] values = shows(encoder, columns.length) ? columns[features[encoder]] : new double[rows];
            double gain = gains[encoder];
            if (imaginary != null && isPhase(encoder)) {
                Arrays.setAll(real[encoder], row -> Math.cos(gain * values[row]));
                Arrays.setAll(imaginary[encoder], row -> Math.sin(gain * values[row]));
            } else {
                for (int row = 0; row < rows; row++) {
                    real[encoder][row] = ENCODABLE.clamp(values[row]);
                }
            }
        }
        Fields fields = new Fields(real, imaginary);
        return new Pass<>(fields, (gradient, byParameter) -> pullBack(columns, fields, gradient, byParameter));
    }

    private double[][] pullBack(
            double[][] columns, Fields fields, Fields gradient, BiConsumer<String, double[]> byParameter) {
        double[][] byValue = new double[columns.length][columns[0].length];
        double[] byGain = new double[gains.length];
        for (int encoder = 0; encoder < features.length; encoder++) {
            int feature = features[encoder];
            boolean phase = isPhase(encoder);
            for (int row = 0; shows(encoder, columns.length) && row < columns[0].length; row++) {
                if (phase && fields.imaginary != null && gradient.imaginary != null) {
                    double byPhase = fields.real[encoder][row] * gradient.imaginary[encoder][row]
                            - fields.imaginary[encoder][row] * gradient.real[encoder][row];
                    byGain[encoder] += byPhase * columns[feature][row];
                    byValue[feature][row] += byPhase * gains[encoder];
                } else if (Math.abs(columns[feature][row]) <= 1) {
                    byValue[feature][row] += gradient.real[encoder][row];
                }
            }
        }
        byParameter.accept(GAINS, byGain);
        return byValue;
    }

    private boolean isPhase(int encoder) {
        return circuit.layout().modulation(encoder).isPhase();
    }

    private boolean shows(int encoder, int width) {
        return features[encoder] != FeatureAssignment.DARK && features[encoder] < width;
    }
}
