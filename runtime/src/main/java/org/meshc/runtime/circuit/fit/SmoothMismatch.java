package org.meshc.runtime.circuit.fit;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.meshc.runtime.circuit.analysis.Mismatch;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.solve.Spectrum;
import org.meshc.runtime.math.Decibels;
import org.meshc.runtime.math.Vectors;

/** The rms distance from a target spectrum. */
final class SmoothMismatch implements SmoothFigure {

    /** A longer target is thinned to this many of its rows. */
    private static final int MAX_SAMPLES = 512;

    private final Mismatch figure;
    private final SampledFields.Path path;
    private final int[] lanes;
    private final double[] targetDb;
    private final double[] errors;
    private double rms;

    SmoothMismatch(Mismatch figure, Circuit circuit, SampledFields fields) {
        this.figure = figure;
        Spectrum.PortPair ports = figure.ends().in(circuit.layout()).orElseThrow();
        int size = figure.wavelengths().size();
        int kept = Math.min(size, MAX_SAMPLES);
        int[] rows = IntStream.range(0, kept)
                .map(index -> (int) ((index + 0.5) * size / kept))
                .toArray();
        path = fields.path(ports.in(), ports.out());
        lanes = Arrays.stream(rows)
                .map(row -> fields.lane(figure.wavelengths().get(row)))
                .toArray();
        targetDb = Arrays.stream(rows).mapToDouble(figure.powersDb()::get).toArray();
        errors = new double[kept];
    }

    @Override
    public double value(double sharpness) {
        Arrays.setAll(errors, at -> Decibels.ofRatio(path.power(lanes[at])) - targetDb[at]);
        figure.removeBaseline(errors);
        // The root has a point at zero, which the least term rounds off.
        rms = Math.sqrt(Vectors.dot(errors, errors) / errors.length + 1e-4 / (sharpness * sharpness));
        return rms;
    }

    @Override
    public void addWeights(double factor) {
        for (int at = 0; at < lanes.length; at++) {
            path.addWeight(lanes[at], factor * Decibels.PER_NEPER * errors[at] / (errors.length * rms), 0);
        }
    }
}
