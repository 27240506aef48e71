package org.meshc.runtime.freespace.bench;

import org.meshc.runtime.freespace.field.Mask;
import org.meshc.runtime.freespace.field.Polar;
import org.meshc.runtime.math.Seed;

/**
 * How one real bench differs from its design. The errors are normal, with these standard deviations.
 *
 * @param shift of each camera and each group of touching screens, along y and along x, in metres. The lenses define the axis
 * @param phase of each sample of a modulator or a mask, in radians
 * @param power of the logarithm of the laser's power
 */
public record BenchErrors(double shift, double phase, double power, Seed seed) {
    public static final BenchErrors NONE = new BenchErrors(0, 0, 0, new Seed(0));

    /** The metres {@code [y, x]} of the element with this index. The cameras count on from the last. */
    double[] shiftOf(int index) {
        Seed own = seed.split("shift").split(index);
        return new double[] {shift * own.gaussian(0), shift * own.gaussian(1)};
    }

    Mask phasesOf(int index) {
        Seed own = seed.split("phase").split(index);
        return new Mask((y, x) -> new Polar(1, phase * own.split(y).gaussian(x)));
    }

    double powerFactor() {
        return Math.exp(power * seed.split("power").gaussian(0));
    }
}
