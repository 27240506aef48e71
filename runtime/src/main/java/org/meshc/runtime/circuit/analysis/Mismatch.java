package org.meshc.runtime.circuit.analysis;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.meshc.runtime.circuit.solve.Spectrum;

/**
 * The rms distance in decibels between one path's power and a target, at the target's wavelengths.
 *
 * @param absolute whether the target holds a meter's powers, which are compared up to a constant
 */
public record Mismatch(PathEnds ends, List<Double> wavelengths, List<Double> powersDb, boolean absolute)
        implements FigureOfMerit {
    @Override
    public OptionalDouble of(Analysis analysis) {
        return ends.in(analysis.circuit().layout()).stream()
                .mapToDouble(path -> {
                    List<Spectrum.Sample> samples = analysis.bands()
                            .samples(
                                    path,
                                    wavelengths.stream()
                                            .mapToDouble(Double::doubleValue)
                                            .toArray());
                    double[] errors = IntStream.range(0, samples.size())
                            .mapToDouble(at -> BandScan.lossDb(samples.get(at)) + powersDb.get(at))
                            .toArray();
                    removeBaseline(errors);
                    return Math.sqrt(Arrays.stream(errors)
                            .map(error -> error * error)
                            .average()
                            .orElseThrow());
                })
                .findFirst();
    }

    /** Takes the mean out of the errors in place, if the target is absolute. */
    public void removeBaseline(double[] errorsDb) {
        double mean = absolute ? Arrays.stream(errorsDb).average().orElse(0) : 0;
        Arrays.setAll(errorsDb, at -> errorsDb[at] - mean);
    }

    @Override
    public Measure measure() {
        return Measure.DECIBELS;
    }

    @Override
    public String label() {
        return "mismatch";
    }

    @Override
    public FigureOfMerit renumbered(IntUnaryOperator ports) {
        return new Mismatch(ends.renumbered(ports), wavelengths, powersDb, absolute);
    }
}
