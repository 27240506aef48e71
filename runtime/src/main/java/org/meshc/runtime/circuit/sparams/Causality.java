package org.meshc.runtime.circuit.sparams;

import java.util.List;
import java.util.Optional;

/**
 * Finds the sign convention of a file's phases from causality: a passive part cannot have a negative delay.
 *
 * <p>The measure is the signed area that each element sweeps around the origin of the complex plane as the frequency
 * rises. That is its group delay weighted by its power, so weak paths hardly count. Within a notch the true group delay can
 * be negative, but the curve still bends in the causal direction. So the area between the curve and its chord must agree.
 */
final class Causality {
    /** A smaller turn of the phase over the whole band, in radians, is no evidence. */
    private static final double MIN_TURN = 1e-3;

    /** Noise can bend a curve by this share of its swept area. */
    private static final double NOISE_SHARE = 0.05;

    /** The paths agree if their net area is at least this share of the sum of their areas' sizes. */
    private static final double AGREEMENT = 0.5;

    /** A file below this frequency comes from a radio tool, unless its phases prove otherwise. */
    private static final double RADIO_HERTZ = 1e12;

    private Causality() {}

    /** Takes the elements as the file has them. Empty if they suggest the optics convention, but do not prove it. */
    static Optional<Convention.Choice> convention(List<SampledElement> elements, double highestHertz) {
        double swept = 0;
        double unsigned = 0;
        double enclosed = 0;
        double power = 0;
        double correlation = 0;
        for (SampledElement element : elements) {
            double[] magnitudes = element.magnitudes();
            double[] phases = element.phases();
            int last = phases.length - 1;
            double area = 0;
            for (int at = 1; at <= last; at++) {
                double product = magnitudes[at] * magnitudes[at - 1];
                area += product * Math.sin(phases[at] - phases[at - 1]);
                correlation += product * Math.cos(phases[at] - phases[at - 1]);
                power += product / last;
            }
            swept += area;
            unsigned += Math.abs(area);
            enclosed += area - magnitudes[last] * magnitudes[0] * Math.sin(phases[last] - phases[0]);
        }
        // With over a quarter turn between typical samples, the phase may have turned the other way.
        boolean conclusive = correlation > 0
                && Math.abs(swept) > Math.max(MIN_TURN * power, AGREEMENT * unsigned)
                && Math.signum(swept) * enclosed > -1e-12 * power;
        if (conclusive) {
            return Optional.of(
                    new Convention.Choice(swept > 0 ? Convention.OPTICS : Convention.RADIO, Convention.Basis.DELAY));
        }
        return highestHertz > RADIO_HERTZ
                        && Math.max(swept, enclosed - NOISE_SHARE * Math.abs(swept)) > MIN_TURN * power
                ? Optional.empty()
                : Optional.of(new Convention.Choice(Convention.RADIO, Convention.Basis.ASSUMED));
    }
}
