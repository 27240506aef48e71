package org.meshc.runtime.circuit.analysis;

import java.util.Arrays;
import org.meshc.runtime.circuit.model.Guide;

/** A whole interval of angular frequencies, in radians a second. */
public record Band(double low, double high) {
    /** Takes its two wavelengths in either order. */
    public static Band between(double wavelength, double other) {
        return new Band(
                Guide.angularFrequency(Math.max(wavelength, other)),
                Guide.angularFrequency(Math.min(wavelength, other)));
    }

    public double width() {
        return high - low;
    }

    /** Evenly spaced frequencies with both ends, no further apart than the step unless that takes more than {@code max}. */
    public double[] samples(double step, int min, int max) {
        int gaps = width() == 0 ? 0 : (int) Math.max(min - 1, Math.min(max - 1, Math.ceil(width() / step)));
        double[] samples = new double[gaps + 1];
        Arrays.setAll(samples, index -> index == gaps ? high : low + width() * index / gaps);
        return samples;
    }
}
