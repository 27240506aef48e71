package org.meshc.runtime.freespace.element;

/**
 * A distance.
 *
 * @param periodic whether light that leaves a picture enters at its other edge, as in models of format 1
 */
public record FreeSpace(double distance, boolean periodic) implements Element {
    public static final String KIND = "propagate";
    public static final String PERIODIC = "periodic";

    @Override
    public String kind() {
        return periodic ? PERIODIC : KIND;
    }

    @Override
    public double[] values() {
        return new double[] {distance};
    }

    @Override
    public RayMatrix rays() {
        return RayMatrix.distance(distance);
    }
}
