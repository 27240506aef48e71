package org.meshc.runtime.freespace.bench;

import java.util.List;
import java.util.Optional;
import org.meshc.runtime.freespace.field.FieldBatch;
import org.meshc.runtime.layer.Layer;

/**
 * What the light passes between a bench's modulator and its cameras. The last element also carries it to a plane, and knows
 * the limits of the sampling there. Lengths are in metres.
 */
public interface Element {
    /**
     * A plane that the element cannot serve, or serves wastefully.
     *
     * @param argument of {@code plane(…)}, the one to change
     */
    record Fault(Cause cause, String argument, String message, String help) {}

    enum Cause {
        IMPOSSIBLE,
        ALIASING,
        REDUNDANT_PIXELS
    }

    /** Its name in saved models, and in programs. */
    String kind();

    /** Its arguments, in the order that its kind lists them. */
    double[] values();

    /** What it does to the light on its way to this plane. */
    List<Layer<FieldBatch, FieldBatch>> layers(Bench bench, Plane plane);

    /** The one element that equals this and the next together, if there is one. */
    default Optional<Element> followedBy(Element next) {
        return Optional.empty();
    }

    /** The padding that a plane at this defocus needs. */
    default int minOversample(double wavelength, Modulator modulator, double defocus) {
        return 1;
    }

    default List<Fault> check(Bench bench, Plane plane) {
        return List.of();
    }

    /** The angle within which light reaches a point of the plane. It sets the size of the speckle. */
    default double cone(Bench bench, Plane plane) {
        return bench.wavelength() / bench.modulator().pitch();
    }
}
