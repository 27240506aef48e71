package org.meshc.runtime.freespace.bench;

import java.util.ArrayList;
import java.util.List;
import org.meshc.runtime.freespace.field.FieldBatch;
import org.meshc.runtime.freespace.field.Mask;
import org.meshc.runtime.freespace.field.Sensor;
import org.meshc.runtime.layer.Layer;

/**
 * A free-space set-up. A laser lights a phase modulator, the light passes the elements, and the cameras' planes share it
 * equally. SI units.
 *
 * <p>Pixels are numbered plane by plane, and within a plane row by row.
 */
public record Bench(double wavelength, double power, Modulator modulator, List<Element> elements, List<Plane> planes) {
    /** The most samples along one side of a plane, before binning. */
    public static final int MAX_SAMPLES_A_SIDE = 8192;

    /** The most samples in all planes together, before binning. */
    public static final int MAX_SAMPLES = 1 << 25;

    /** Where a channel is read. */
    public record Pixel(int plane, int y, int x) {}

    public Bench {
        elements = List.copyOf(elements);
        planes = List.copyOf(planes);
    }

    /** The layers from the modulator's field, of magnitude 1, to the watts on a plane's pixels. Safe to share. */
    public Layer<FieldBatch, float[][]> layers(Plane plane) {
        double[] light = modulator.illumination();
        double amplitude = Math.sqrt(share());
        List<Layer<FieldBatch, FieldBatch>> layers = new ArrayList<>();
        layers.add(new Mask((y, x) -> new Mask.Polar(amplitude * light[y * modulator.columns() + x], 0)));
        elements.forEach(element -> layers.addAll(element.layers(this, plane)));
        return Mask.fuse(layers).then(sensor(plane));
    }

    private Sensor sensor(Plane plane) {
        return new Sensor(modulator.rows() * plane.oversample(), modulator.columns() * plane.oversample(), plane.bin());
    }

    /** The element that carries the light to the planes. */
    public Element last() {
        return elements.get(elements.size() - 1);
    }

    /** The rows of pixels in a plane. */
    public int height(Plane plane) {
        return sensor(plane).pixelsDown();
    }

    public int width(Plane plane) {
        return sensor(plane).pixelsAcross();
    }

    public int pixels(Plane plane) {
        return height(plane) * width(plane);
    }

    /** The most channels that can be read. */
    public int pixels() {
        return planes.stream().mapToInt(this::pixels).sum();
    }

    /** The pixel with this number. */
    public Pixel pixel(int number) {
        int plane = 0;
        int rest = number;
        while (rest >= pixels(planes.get(plane))) {
            rest -= pixels(planes.get(plane++));
        }
        int width = width(planes.get(plane));
        return new Pixel(plane, rest / width, rest % width);
    }

    /** The samples of the field in all planes. Unlike the counts of pixels, it cannot overflow. */
    public double samples() {
        return planes.stream()
                .mapToDouble(plane -> (double) modulator.modes() * plane.oversample() * plane.oversample())
                .sum();
    }

    /** Whether the planes are small enough to compute. */
    public boolean isWithinLimits() {
        return samples() <= MAX_SAMPLES
                && planes.stream()
                        .allMatch(plane -> (long) modulator.side() * plane.oversample() <= MAX_SAMPLES_A_SIDE);
    }

    /** The length of a grain of speckle along the beam. Planes much closer than this see the same picture. */
    public double speckleLength(Plane plane) {
        return 8 * wavelength / Math.pow(last().cone(this, plane), 2);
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
                elements,
                planes.stream().map(Plane::noiseless).toList());
    }

    /** With no noise, and no rounding at the modulator or the cameras. */
    public Bench analogue() {
        return new Bench(
                wavelength,
                power,
                modulator.analogue(),
                elements,
                planes.stream().map(Plane::analogue).toList());
    }
}
