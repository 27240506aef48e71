package org.meshc.runtime.freespace.bench;

import java.util.OptionalDouble;
import java.util.OptionalInt;

/**
 * One camera.
 *
 * @param bits the depth of its converter; without one it neither quantises nor saturates
 * @param oversample the factor by which the modulator's field is padded with zeros
 * @param bin the samples along one side of a pixel
 * @param saturation the share of the training rows' readings that are allowed to reach full scale, where the well is full
 * @param exposure the time over which it counts photons, if that is not left to the full well
 * @param readNoise the rms of each pixel's Gaussian noise, as a power; 0 gives a camera with a converter and a full well the usual one
 * @param fullWell the electrons at full scale, which set the noise that is not given otherwise; 0 for none
 * @param size how many of the middle samples it sees along each side; by default all
 */
public record Plane(
        double defocus,
        OptionalInt bits,
        int oversample,
        int bin,
        double saturation,
        OptionalDouble exposure,
        double readNoise,
        double fullWell,
        OptionalInt size) {
    public static final int MAX_BITS = 16;

    /** The zero order can hold 40% of the light. Were it kept on the scale, the speckle would round to nothing. */
    public static final double USUAL_SATURATION = 0.01;

    /** That of an industrial CMOS sensor with pixels of a few micrometres, in electrons. */
    public static final double USUAL_FULL_WELL = 30_000;

    /** The rms read noise of such a sensor, in electrons. It is one count in twelve bits. */
    public static final double USUAL_READ_NOISE = 7;

    /** Whether its converter or its exposure is set from the light that it gets. */
    public boolean needsRanging() {
        return bits.isPresent() || (fullWell > 0 && exposure.isEmpty());
    }

    Plane noiseless() {
        return new Plane(defocus, bits, oversample, bin, saturation, OptionalDouble.empty(), 0, 0, size);
    }

    Plane analogue() {
        return new Plane(defocus, OptionalInt.empty(), oversample, bin, saturation, OptionalDouble.empty(), 0, 0, size);
    }
}
