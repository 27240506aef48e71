package org.meshc.runtime.math;

/** Conversions between linear and logarithmic power. */
public final class Decibels {
    private static final double MILLIWATT = 1e-3;

    /** In a field that falls by the factor e. */
    public static final double PER_NEPER = 20 / Math.log(10);

    private Decibels() {}

    public static double ofRatio(double powerRatio) {
        return 10 * Math.log10(powerRatio);
    }

    public static double toRatio(double decibels) {
        return Math.pow(10, decibels / 10);
    }

    public static double dbm(double watts) {
        return ofRatio(watts / MILLIWATT);
    }

    public static double watts(double dbm) {
        return MILLIWATT * toRatio(dbm);
    }

    /** The factor by which a loss scales the field. */
    public static double amplitudeAfter(double lossDb) {
        return Math.pow(10, -lossDb / 20);
    }
}
