package org.meshc.runtime.freespace.element;

/** A lens, from its front focal plane to its back focal plane. */
public record Lens(double focalLength) implements Element {
    public static final String KIND = "lens";
    public static final double MIN_FOCAL_LENGTH = 1e-6;
    public static final double MAX_FOCAL_LENGTH = 1e3;

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public double[] values() {
        return new double[] {focalLength};
    }

    @Override
    public RayMatrix rays() {
        return new RayMatrix(0, focalLength, -1 / focalLength, 0);
    }
}
