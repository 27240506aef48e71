package org.meshc.runtime.circuit.model;

import org.ejml.data.Complex_F64;

/**
 * A photodetector at a port.
 *
 * @param floorWatts the least power that it can tell from darkness, which is the rms of its noise at no bandwidth
 * @param bits the resolution of its converter, or 0 for no quantisation
 * @param external whether it sits behind a fibre, and so pays the coupling loss again
 * @param bandwidth in hertz, of its noise and its {@link #response}, or 0 for a reading so long that only the floor is left
 * @param efficiency the share of the photons that it counts
 */
public record Detector(
        int port, double floorWatts, boolean noisy, int bits, boolean external, double bandwidth, double efficiency) {
    /** One ampere for each watt at 1550 nm, as germanium on silicon gives. */
    public static final double USUAL_EFFICIENCY = 0.8;

    /** The reverse Bessel polynomial of order four, from its highest power down. */
    private static final double[] BESSEL = {1, 10, 45, 105, 105};

    /** Where that filter has fallen by 3 dB. */
    private static final double BESSEL_CORNER = 2.113917674904216;

    /**
     * What it multiplies a signal {@code exp(−iΩt)} by: a Bessel–Thomson filter of order four, as reference receivers have, or 1
     * with no bandwidth.
     */
    public Complex_F64 response(double frequency) {
        return new Complex_F64(BESSEL[BESSEL.length - 1], 0).divide(denominator(frequency)[0]);
    }

    /** The group delay of its {@link #response}. */
    public double delay(double frequency) {
        Complex_F64[] denominator = denominator(frequency);
        return denominator[1].divide(denominator[0]).real * filterTime();
    }

    private double filterTime() {
        return bandwidth > 0 ? BESSEL_CORNER / Phases.FULL_TURN / bandwidth : 0;
    }

    /** The polynomial and its derivative, by Horner's rule. */
    private Complex_F64[] denominator(double frequency) {
        Complex_F64 s = new Complex_F64(0, -frequency * filterTime());
        Complex_F64 value = new Complex_F64();
        Complex_F64 slope = new Complex_F64();
        for (double coefficient : BESSEL) {
            slope = slope.times(s).plus(value);
            value = value.times(s).plus(new Complex_F64(coefficient, 0));
        }
        return new Complex_F64[] {value, slope};
    }

    public Detector at(int otherPort) {
        return new Detector(otherPort, floorWatts, noisy, bits, external, bandwidth, efficiency);
    }

    /** The time over which a reading must be averaged to have this noise bandwidth. */
    public double seconds() {
        return bandwidth > 0 ? 1 / (2 * bandwidth) : 0;
    }
}
