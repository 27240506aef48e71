package org.meshc.runtime.freespace.element;

import java.math.RoundingMode;
import java.util.Optional;
import org.meshc.runtime.freespace.field.FieldBatch;
import org.meshc.runtime.freespace.field.Mask;
import org.meshc.runtime.freespace.field.Polar;
import org.meshc.runtime.layer.Layer;

/** A round hole on the axis. A sample on its rim passes the share of the field that lies inside. */
public record Aperture(double radius) implements Screen {
    public static final String KIND = "aperture";

    /** The samples along the radius that a lens is asked for, and the fewest that still make a circle. */
    private static final int WANTED_SAMPLES = 8;

    private static final int MIN_SAMPLES = 2;
    private static final int MAX_RESOLUTION = 2048;

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public double[] values() {
        return new double[] {radius};
    }

    @Override
    public int samples(int axis, double pitch, int lit) {
        return Math.min(lit, SampleAxis.atLeast(2 * radius / pitch + 3));
    }

    /** At least twofold, since a hole spreads the image that a second lens makes, and that must not wrap around. */
    @Override
    public int resolution(int axis, int count, double width) {
        return count
                * Math.max(
                        2,
                        Math.min(MAX_RESOLUTION / count, SampleAxis.atLeast(WANTED_SAMPLES * width / radius / count)));
    }

    @Override
    public Optional<SamplingFault> check(SampleGrid arriving) {
        double least = MIN_SAMPLES * Math.max(arriving.y().pitch(), arriving.x().pitch());
        return radius >= least * (1 - 1e-9)
                ? Optional.empty()
                : Optional.of(new SamplingFault(
                        SamplingFault.Cause.ALIASING,
                        "radius",
                        "this aperture is too small for the sampling grid of the light that reaches it",
                        "make the radius at least " + Lengths.micrometres(least, RoundingMode.UP)
                                + ", or use more modes of a smaller pitch"));
    }

    @Override
    public Layer<FieldBatch, FieldBatch> layer(SampleGrid arriving, double[] drawn) {
        return new Mask((y, x) -> {
            double distance = Math.sqrt(arriving.radiusSquared(y, x));
            double rim = Math.hypot(
                    arriving.y().position(y) * arriving.y().pitch(),
                    arriving.x().position(x) * arriving.x().pitch());
            return new Polar(
                    distance == 0 ? 1 : Math.max(0, Math.min(1, 0.5 + (radius - distance) * distance / rim)), 0);
        });
    }
}
