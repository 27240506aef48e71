package org.meshc.compiler.figure;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import org.meshc.compiler.value.Builtin;
import org.meshc.compiler.value.InputCode;
import org.meshc.compiler.value.Parameter;
import org.meshc.compiler.value.Types;
import org.meshc.runtime.circuit.analysis.Analysis;
import org.meshc.runtime.circuit.analysis.Band;
import org.meshc.runtime.circuit.analysis.BandScan;
import org.meshc.runtime.circuit.analysis.FigureOfMerit;
import org.meshc.runtime.circuit.analysis.PathEnds;
import org.meshc.runtime.circuit.analysis.PathFigure;
import org.meshc.runtime.circuit.analysis.SmoothFigure;
import org.meshc.runtime.circuit.analysis.SpectralMask;
import org.meshc.runtime.circuit.solve.SampledFields;
import org.meshc.runtime.circuit.solve.Spectrum;
import org.meshc.runtime.math.Decibels;
import org.meshc.runtime.math.Vectors;

/**
 * The rms distance in decibels between one path's power and a target, at the target's wavelengths.
 *
 * @param absolute whether the target holds a meter's powers, which are compared up to a constant
 */
record Mismatch(PathEnds ends, List<Double> wavelengths, List<Double> powersDb, boolean absolute)
        implements PathFigure {
    private static final String LABEL = "mismatch";
    /** A fit thins a longer target to this many of its rows. */
    private static final int MAX_SAMPLES = 512;

    private static final Parameter<Path> TARGET =
            Parameter.required("target", Types.PATH, "a table of wavelengths or frequencies, and powers");
    private static final Parameter<String> COLUMN = Parameter.optional(
            "column", Types.STRING, "the column of powers; by default the first that is headed as one");

    static Builtin builtin() {
        String help = "The rms distance in dB from the spectrum in a file.";
        return FigureBuiltins.onPath(LABEL, help, List.of(TARGET, COLUMN), (call, ends) -> {
            Optional<String> column = call.find(COLUMN);
            return InputCode.read(call, TARGET, file -> TargetSpectrum.read(file, column, ends));
        });
    }

    @Override
    public String label() {
        return LABEL;
    }

    @Override
    public DisplayUnit unit() {
        return DisplayUnit.DECIBELS;
    }

    @Override
    public double along(Spectrum.PortPair path, BandScan bands) {
        double[] at = wavelengths.stream().mapToDouble(Double::doubleValue).toArray();
        List<Spectrum.Sample> samples = bands.samples(path, at);
        double[] errors = new double[at.length];
        Arrays.setAll(errors, row -> samples.get(row).lossDb() + powersDb.get(row));
        return Math.sqrt(meanSquare(errors));
    }

    /** First takes the mean out of the errors in place, if the target is absolute. */
    private double meanSquare(double[] errorsDb) {
        double mean = absolute ? Arrays.stream(errorsDb).average().orElse(0) : 0;
        Arrays.setAll(errorsDb, at -> errorsDb[at] - mean);
        return Vectors.dot(errorsDb, errorsDb) / errorsDb.length;
    }

    @Override
    public SmoothFigure smooth(Analysis analysis, SampledFields fields) {
        Spectrum.PortPair ports = path(fields.circuit());
        SampledFields.PathField path = fields.path(ports.in(), ports.out());
        double[] errors = new double[Math.min(wavelengths.size(), MAX_SAMPLES)];
        int[] rows = new int[errors.length];
        Arrays.setAll(rows, index -> (int) ((index + 0.5) * wavelengths.size() / rows.length));
        int[] lanes = Arrays.stream(rows)
                .map(row -> fields.lane(wavelengths.get(row)))
                .toArray();
        return new SmoothFigure() {
            private double rms;

            @Override
            public double value(double sharpness) {
                Arrays.setAll(errors, at -> Decibels.ofRatio(path.power(lanes[at])) - powersDb.get(rows[at]));
                // The square root is not differentiable at zero, so a small term is added.
                rms = Math.sqrt(meanSquare(errors) + 1e-4 / (sharpness * sharpness));
                return rms;
            }

            @Override
            public void addWeights(double factor) {
                for (int at = 0; at < lanes.length; at++) {
                    path.addPolarWeight(lanes[at], factor * Decibels.PER_NEPER * errors[at] / (errors.length * rms), 0);
                }
            }
        };
    }

    @Override
    public Optional<SpectralMask> mask(Analysis analysis, List<Double> limits) {
        List<Band> extent = List.of(Band.between(Collections.min(wavelengths), Collections.max(wavelengths)));
        return Optional.of(new SpectralMask(path(analysis.circuit()), extent, List.of(), wavelengths, powersDb));
    }

    @Override
    public FigureOfMerit renumbered(IntUnaryOperator ports) {
        return new Mismatch(ends.renumbered(ports), wavelengths, powersDb, absolute);
    }
}
