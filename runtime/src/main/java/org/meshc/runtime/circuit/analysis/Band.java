package org.meshc.runtime.circuit.analysis;

import java.util.Arrays;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Layout;

/**
 * A whole interval of angular frequencies, in radians a second.
 *
 * @param isRadio whether they are those of a modulator's drive, and not of light
 */
public record Band(double low, double high, boolean isRadio) {
    /** Both sidebands of any light stay far above zero frequency. */
    public static final double MAX_RADIO_HERTZ = 1e13;

    public Band(double low, double high) {
        this(low, high, false);
    }

    /** Takes its two wavelengths in either order. */
    public static Band between(double wavelength, double other) {
        return new Band(
                Guide.angularFrequency(Math.max(wavelength, other)),
                Guide.angularFrequency(Math.min(wavelength, other)));
    }

    /** The band of light that stands for it. For a radio band, that is the first laser line's upper sideband. */
    public Band optical(Layout layout) {
        double carrier = isRadio ? Guide.angularFrequency(layout.workingWavelength()) : 0;
        return new Band(carrier + low, carrier + high);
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
