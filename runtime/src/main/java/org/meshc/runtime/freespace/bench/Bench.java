package org.meshc.runtime.freespace.bench;

import java.util.List;

/**
 * A free-space set-up. A laser lights a phase modulator, and the cameras' planes share the light equally. SI units.
 *
 * <p>Pixels are numbered plane by plane, and within a plane row by row.
 */
public record Bench(double wavelength, double power, Modulator modulator, Path path, List<Plane> planes) {
    /** The most samples along one side of a plane, before binning. */
    public static final int MAX_SAMPLES_A_SIDE = 8192;

    /** The most samples in all planes together, before binning. */
    public static final int MAX_SAMPLES = 1 << 25;

    /** What lies between the modulator and the cameras. */
    public sealed interface Path {}

    /** The modulator is in the front focal plane, and a plane's defocus counts from the back one. */
    public record Lens(double focalLength) implements Path {}

    /**
     * No lens. A plane's defocus adds to the distance.
     *
     * @param periodic whether light that leaves a picture enters at its other edge, as in models of format 1
     */
    public record FreeSpace(double distance, boolean periodic) implements Path {
        public FreeSpace(double distance) {
            this(distance, false);
        }
    }

    public Bench {
        planes = List.copyOf(planes);
    }

    /** The rows of pixels in a plane. A last bin may be partly filled. */
    public int height(Plane plane) {
        return (modulator.rows() * plane.oversample() + plane.bin() - 1) / plane.bin();
    }

    public int width(Plane plane) {
        return (modulator.columns() * plane.oversample() + plane.bin() - 1) / plane.bin();
    }

    public int pixels(Plane plane) {
        return height(plane) * width(plane);
    }

    /** The most channels that can be read. */
    public int pixels() {
        return planes.stream().mapToInt(this::pixels).sum();
    }

    /** The samples of the field in all planes. Unlike the counts of pixels, it cannot overflow. */
    public double samples() {
        return planes.stream()
                .mapToDouble(plane ->
                        (double) modulator.rows() * modulator.columns() * plane.oversample() * plane.oversample())
                .sum();
    }

    /** Whether the planes are small enough to compute. */
    public boolean isWithinLimits() {
        long side = Math.max(modulator.rows(), modulator.columns());
        return samples() <= MAX_SAMPLES
                && planes.stream().allMatch(plane -> side * plane.oversample() <= MAX_SAMPLES_A_SIDE);
    }

    /** The power that reaches each plane. */
    public double share() {
        return power / planes.size();
    }

    /** Whether every reading is a whole number of counts. */
    public boolean isQuantised() {
        return planes.stream().allMatch(plane -> plane.bits().isPresent());
    }

    public Bench noiseless() {
        return new Bench(
                wavelength,
                power,
                modulator,
                path,
                planes.stream().map(Plane::noiseless).toList());
    }
}
