package org.meshc.runtime.freespace.element;

import org.meshc.runtime.math.Seed;

/** What the light passes between a bench's laser and its cameras: a lens, a distance or a {@link Screen}. Lengths are in metres. */
public interface Element {
    /** Its name in programs and saved models. */
    String kind();

    /** The numbers that a saved model keeps of it. */
    double[] values();

    /** What it does to a ray. */
    default RayMatrix rays() {
        return RayMatrix.IDENTITY;
    }

    /** Its random or trainable numbers, as one repeat starts. */
    default double[] draw(Seed seed) {
        return new double[0];
    }
}
