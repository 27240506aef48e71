package org.meshc.runtime.learn.readings;

/**
 * How much a channel can vary through floating-point rounding alone. A channel that varies no more is constant: scaled to unit
 * variance, its rounding errors would be features that no detector has.
 *
 * @param relative to the channel's mean
 * @param absolute in the unit of the readings
 */
public record Roundoff(double relative, double absolute) {
    /** Of values that were computed in double precision, each in a unit of its own. */
    public static final Roundoff DOUBLE = new Roundoff(1e-12, 0);

    /** Of values that were computed in single precision from terms of this size. */
    public static Roundoff single(double size) {
        return new Roundoff(1e-5, 1e-5 * size);
    }

    boolean explains(double deviation, double mean) {
        return !(deviation > relative * Math.abs(mean) + absolute);
    }
}
