package org.meshc.runtime.freespace.element;

/**
 * A distance.
 *
 * @param kind {@link #KIND}, or the kernel that a model of an earlier format was trained with
 */
public record FreeSpace(double distance, String kind) implements Element {
    public static final String KIND = "propagate";

    /** Of format 1: light that leaves a picture enters at its other edge. */
    public static final String PERIODIC = "periodic";

    /** Of format 2: the kernel is summed over all plane waves, also those that pass far to the side. */
    public static final String UNFADED = "unfaded";

    public FreeSpace(double distance) {
        this(distance, KIND);
    }

    /** Whether only saved models have this kind. It is then the one element of its bench. */
    public static boolean isMigrated(String kind) {
        return kind.equals(PERIODIC) || kind.equals(UNFADED);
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
