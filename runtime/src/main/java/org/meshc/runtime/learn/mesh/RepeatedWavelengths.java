package org.meshc.runtime.learn.mesh;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.math.Vectors;

/**
 * Finds wavelengths that give the same model as an earlier one. They do where all paths have one length, and where they
 * lie a whole number of free spectral ranges apart. The test is on the solved readings, so it covers both.
 */
public final class RepeatedWavelengths {
    private static final int PROBES = 32;

    /** Each wavelength is compared with at most this many, so that the time stays linear. */
    private static final int MAX_COMPARED = 500;

    /** Readings that correlate better than this, detector by detector, teach a readout nothing new. */
    private static final double SAME = 0.999;

    /** A wavelength, and the earlier one that it repeats, in metres. */
    public record Repeat(double wavelength, double original) {}

    private RepeatedWavelengths() {}

    public static List<Repeat> of(MeshOptics optics) {
        double[] wavelengths = optics.circuit().layout().wavelengths();
        if (wavelengths.length < 2) {
            return List.of();
        }
        double[][] signatures = signatures(optics, wavelengths.length);
        List<Integer> originals = new ArrayList<>();
        List<Repeat> repeats = new ArrayList<>();
        for (int index = 0; index < wavelengths.length; index++) {
            int later = index;
            originals.stream()
                    .limit(MAX_COMPARED)
                    .filter(earlier -> Vectors.dot(signatures[earlier], signatures[later]) > SAME)
                    .findFirst()
                    .ifPresentOrElse(
                            earlier -> repeats.add(new Repeat(wavelengths[later], wavelengths[earlier])),
                            () -> originals.add(later));
        }
        return repeats;
    }

    /** For each wavelength a unit vector: its readings of some probe rows, less each channel's offset and gain. */
    private static double[][] signatures(MeshOptics optics, int wavelengths) {
        double[][] probes = new double[optics.circuit().layout().encoders().size()][PROBES];
        for (int encoder = 0; encoder < probes.length; encoder++) {
            Seed values = new Seed(0).split(encoder);
            Arrays.setAll(probes[encoder], probe -> 2 * values.uniform(probe) - 1);
        }
        double[][] watts = optics.solved().responses().get(0).watts(probes, null, PROBES);
        int detectors = watts.length / wavelengths;
        return IntStream.range(0, wavelengths)
                .mapToObj(wavelength ->
                        normalised(Arrays.stream(watts, wavelength * detectors, (wavelength + 1) * detectors)
                                .flatMapToDouble(channel -> Arrays.stream(normalised(Vectors.centred(channel))))
                                .toArray()))
                .toArray(double[][]::new);
    }

    private static double[] normalised(double[] values) {
        double length = Math.sqrt(Vectors.dot(values, values));
        return length > 0 ? Arrays.stream(values).map(value -> value / length).toArray() : values;
    }
}
