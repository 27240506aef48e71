package org.meshc.runtime.signal;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import org.meshc.runtime.circuit.model.Phases;

/**
 * The kernel that gives a sampled signal its values between the samples. It passes through them, so a delay of whole steps is
 * exact. Any other is right to about 10⁻⁵ outside the transition band.
 *
 * @param reach how many steps it extends to each side
 */
public record WindowedSinc(int reach) {
    /** Of the window {@code exp(β (√(1 − x²) − 1))}, which is nearly Kaiser's. */
    private static final double BETA = 10.5;

    /** At a distance in steps, which is not a whole number and lies within the reach. */
    double weight(double distance) {
        double window = Math.exp(BETA * (Math.sqrt(1 - Math.pow(distance / reach, 2)) - 1));
        return window * Math.sin(Math.PI * distance) / (Math.PI * distance);
    }

    /** The weights of the nearest samples, in order, for a place this share of a step after one. They sum to 1. */
    double[] weights(double share) {
        double[] weights = new double[2 * reach];
        Arrays.setAll(weights, at -> weight(share + reach - 1 - at));
        double sum = Arrays.stream(weights).sum();
        return Arrays.stream(weights).map(weight -> weight / sum).toArray();
    }

    /** The frequency, in cycles a step, above which it passes nothing. The transition band lies evenly around one half. */
    double stopFrequency() {
        return 0.5 + BETA / Phases.FULL_TURN / reach;
    }

    /** Its transform at frequencies in cycles a step. Those at a frequency and at its alias sum to 1. */
    DoubleUnaryOperator response() {
        double[] weights = weights(0.5);
        return frequency -> {
            double fromMiddle = Math.abs(frequency) - 0.5;
            if (Math.abs(fromMiddle) >= stopFrequency() - 0.5) {
                return fromMiddle < 0 ? 1 : 0;
            }
            double sum = 0.5;
            for (int at = 0; at < reach; at++) {
                sum += weights[reach + at] * Math.cos(Phases.FULL_TURN * frequency * (at + 0.5));
            }
            return sum;
        };
    }
}
