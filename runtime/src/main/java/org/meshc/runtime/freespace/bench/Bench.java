package org.meshc.runtime.freespace.bench;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.meshc.runtime.freespace.element.Element;
import org.meshc.runtime.freespace.element.PhaseMask;
import org.meshc.runtime.freespace.element.SampleGrid;
import org.meshc.runtime.freespace.element.Transport;
import org.meshc.runtime.freespace.field.Sensor;

/**
 * A free-space set-up. A laser lights a modulator, the light passes the other elements, and the cameras' planes share it equally. SI units. Immutable.
 *
 * <p>Pixels are numbered plane by plane, and within a plane row by row.
 */
public final class Bench {
    /** The most samples along one side of a plane, before binning. */
    public static final int MAX_SAMPLES_A_SIDE = 8192;

    /** The most samples in all planes together before binning, and at all screens together. */
    public static final int MAX_SAMPLES = 1 << 25;

    public static final int MAX_ELEMENTS = 1000;

    /** Where a channel is read. */
    public record Pixel(int plane, int y, int x) {}

    private final double wavelength;
    private final double power;
    private final Modulator modulator;
    private final List<Element> chain;
    private final List<Plane> planes;
    private final Sampling sampling;
    private final Map<Plane, Sensor> sensors = new HashMap<>();

    /** Takes the elements behind the first modulator. */
    public Bench(double wavelength, double power, Modulator modulator, List<Element> elements, List<Plane> planes) {
        this.wavelength = wavelength;
        this.power = power;
        this.modulator = modulator;
        this.planes = List.copyOf(planes);
        chain = Stream.concat(Stream.of(modulator), elements.stream()).toList();
        sampling = Sampling.of(wavelength, modulator, chain);
        for (Plane plane : planes) {
            SampleGrid grid = target(plane).kept();
            sensors.put(plane, new Sensor(grid.y().count(), grid.x().count(), plane.bin()));
        }
    }

    public double wavelength() {
        return wavelength;
    }

    public double power() {
        return power;
    }

    /** The first, which the laser lights. */
    public Modulator modulator() {
        return modulator;
    }

    /** Every element in the order that light meets them, from the first modulator on. */
    public List<Element> chain() {
        return chain;
    }

    public List<Plane> planes() {
        return planes;
    }

    public Sampling sampling() {
        return sampling;
    }

    /** The places of the free masks in the chain. */
    public List<Integer> freeMasks() {
        return PhaseMask.among(chain).entrySet().stream()
                .filter(mask -> mask.getValue().isFree())
                .map(Map.Entry::getKey)
                .toList();
    }

    Transport transport(Plane plane) {
        return sampling.last().defocused(plane.defocus());
    }

    public Transport.Target target(Plane plane) {
        return transport(plane).picture(plane.oversample(), plane.size());
    }

    Sensor sensor(Plane plane) {
        return Objects.requireNonNull(sensors.get(plane));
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

    /** Gives the pixel with a number. */
    public IntFunction<Pixel> locator() {
        int[] counts = planes.stream().mapToInt(this::pixels).toArray();
        int[] widths = planes.stream().mapToInt(this::width).toArray();
        return number -> {
            int plane = 0;
            int rest = number;
            while (rest >= counts[plane]) {
                rest -= counts[plane++];
            }
            return new Pixel(plane, rest / widths[plane], rest % widths[plane]);
        };
    }

    private Stream<SampleGrid> planeGrids() {
        return planes.stream()
                .map(this::target)
                .map(target -> sampling.last().fourier() ? target.whole() : target.kept());
    }

    private Stream<SampleGrid> screenGrids() {
        return sampling.screens().stream().skip(1).map(Sampling.Placed::leaving);
    }

    /** The samples of the field in all planes and at all screens. Unlike the counts of pixels, it cannot overflow. */
    public double samples() {
        return Stream.concat(screenGrids(), planeGrids())
                .mapToDouble(SampleGrid::samples)
                .sum();
    }

    /** Whether the fields are small enough to compute. */
    public boolean isWithinLimits() {
        return samples() <= MAX_SAMPLES
                && Stream.concat(screenGrids(), planeGrids()).allMatch(grid -> grid.side() <= MAX_SAMPLES_A_SIDE);
    }

    /** The length of a grain of speckle along the beam. Planes much closer than this see the same picture. */
    public double speckleLength(Plane plane) {
        return 8 * wavelength / Math.pow(transport(plane).cone(), 2);
    }

    /** The power that would reach each plane if none were lost. */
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
                chain.subList(1, chain.size()),
                planes.stream().map(Plane::noiseless).toList());
    }

    /** With no noise, and no rounding at the modulators or the cameras. */
    public Bench analogue() {
        List<Element> exact = new ArrayList<>(chain);
        Modulator.among(chain).forEach((index, each) -> exact.set(index, each.analogue()));
        return new Bench(
                wavelength,
                power,
                modulator.analogue(),
                exact.subList(1, exact.size()),
                planes.stream().map(Plane::analogue).toList());
    }

    private List<Object> key() {
        return List.of(wavelength, power, chain, planes);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Bench bench && key().equals(bench.key());
    }

    @Override
    public int hashCode() {
        return key().hashCode();
    }
}
