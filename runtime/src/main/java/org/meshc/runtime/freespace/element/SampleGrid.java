package org.meshc.runtime.freespace.element;

import java.util.function.IntFunction;

/**
 * Where a field is sampled, and what the samples stand for. Axis 0 is y, and axis 1 is x.
 *
 * @param square whether each sample is an evenly lit square. Otherwise they are points of a field that has no finer detail
 * @param curvature κ of a factor {@code exp(iπ κ r² / λ)} that is kept out of the samples, so that it cannot alias
 */
public record SampleGrid(SampleAxis y, SampleAxis x, boolean square, double curvature) {
    public static SampleGrid of(IntFunction<SampleAxis> axes, boolean square, double curvature) {
        return new SampleGrid(axes.apply(0), axes.apply(1), square, curvature);
    }

    public SampleAxis axis(int axis) {
        return axis == 0 ? y : x;
    }

    public int side() {
        return Math.max(y.count(), x.count());
    }

    public double samples() {
        return (double) y.count() * x.count();
    }

    /** The squared distance of a sample from the optical axis. */
    public double radiusSquared(int row, int column) {
        return Math.pow(y.position(row), 2) + Math.pow(x.position(column), 2);
    }
}
