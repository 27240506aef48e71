package org.meshc.runtime.lab.drive;

import java.util.OptionalDouble;

/**
 * One row of a calibration table.
 *
 * @param offset the phase on the arm with every heater off; empty until it has been found
 * @param piWatts the power that adds π to the heater's own arm
 */
public record Actuator(Output output, OptionalDouble offset, double piWatts, ThermalCoupling thermalCoupling) {
    /** The phase that this voltage adds to the heater's own arm. */
    public double ownPhase(double volts) {
        return Math.PI * output.watts(volts) / piWatts;
    }

    /** The inverse of {@link #ownPhase}, before any quantisation. */
    public double volts(double ownPhase) {
        return output.volts(ownPhase / Math.PI * piWatts);
    }
}
