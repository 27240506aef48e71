package org.meshc.runtime.learn.mesh;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.model.Modulation;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.Settings;
import org.meshc.runtime.math.Seed;

/**
 * One showing of a row: a state of the random region, and what each encoder does.
 *
 * @param circuit with its encoders at 1
 * @param features the one that each encoder shows. An encoder is dark where the row has no such feature
 * @param gains radians for each unit of the feature, at the phase encoders
 */
public record Frame(Circuit circuit, int[] features, double[] gains) {
    /** What the encoders multiply the light by, {@code [encoder][row]}. With no phase encoder it is real. */
    public record Fields(double[][] real, double @Nullable [][] imaginary) {}

    /** The same deal, with the random region and the gains of this seed. */
    Frame drawn(Seed seed) {
        Seed draws = seed.split("gains");
        double[] drawn = new double[gains.length];
        Arrays.setAll(drawn, encoder -> circuit.layout().modulation(encoder).span() * (2 * draws.uniform(encoder) - 1));
        return new Frame(circuit.drawn(seed), features, drawn);
    }

    /** The circuit while it shows a row. */
    public Circuit showing(double[] row) {
        Layout layout = circuit.layout();
        Settings settings = circuit.settings().copy();
        for (int encoder = 0; encoder < features.length; encoder++) {
            double value = shows(encoder, row.length) ? row[features[encoder]] : 0;
            settings.set(
                    layout.encoders().get(encoder),
                    layout.modulation(encoder).isPhase()
                            ? Phases.tunable(1, gains[encoder] * value)
                            : Phases.encoding(value, 0));
        }
        return circuit.with(settings);
    }

    /** From complex values {@code [feature][row]}, of magnitude at most 1. A phase encoder takes the real part. */
    public Fields fields(double[][] real, double[][] imaginary, int rows) {
        Fields shown = fields(real, rows);
        double[][] parts = shown.imaginary == null ? new double[features.length][rows] : shown.imaginary;
        for (int encoder = 0; encoder < features.length; encoder++) {
            if (shows(encoder, real.length)
                    && !circuit.layout().modulation(encoder).isPhase()) {
                parts[encoder] = imaginary[features[encoder]];
            }
        }
        return new Fields(shown.real, parts);
    }

    /** From values {@code [feature][row]}. Amplitudes saturate at ±1, and phases wrap. */
    Fields fields(double[][] columns, int rows) {
        double[][] real = new double[features.length][rows];
        double[][] imaginary = FeatureAssignment.modulations(circuit.layout()).anyMatch(Modulation::isPhase)
                ? new double[features.length][rows]
                : null;
        for (int encoder = 0; encoder < features.length; encoder++) {
            double[] values = shows(encoder, columns.length) ? columns[features[encoder]] : new double[rows];
            double gain = gains[encoder];
            if (imaginary != null && circuit.layout().modulation(encoder).isPhase()) {
                Arrays.setAll(real[encoder], row -> Math.cos(gain * values[row]));
                Arrays.setAll(imaginary[encoder], row -> Math.sin(gain * values[row]));
            } else {
                for (int row = 0; row < rows; row++) {
                    real[encoder][row] = MeshOptics.ENCODABLE.clamp(values[row]);
                }
            }
        }
        return new Fields(real, imaginary);
    }

    private boolean shows(int encoder, int width) {
        return features[encoder] != FeatureAssignment.DARK && features[encoder] < width;
    }
}
