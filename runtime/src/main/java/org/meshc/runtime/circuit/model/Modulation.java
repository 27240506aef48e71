package org.meshc.runtime.circuit.model;

/**
 * How an encoder shows a value x.
 *
 * @param feature the one that the program names, or {@link #NEXT_FEATURE} for the next in turn
 * @param span 0 to multiply the field by x; otherwise it is multiplied by exp(i g x), with g drawn from ± this angle
 */
public record Modulation(int feature, double span) {
    public static final int NEXT_FEATURE = -1;

    /** The next feature, as an amplitude. */
    public static final Modulation PLAIN = new Modulation(NEXT_FEATURE, 0);

    public boolean isPhase() {
        return span > 0;
    }

    public boolean isNamed() {
        return feature != NEXT_FEATURE;
    }
}
