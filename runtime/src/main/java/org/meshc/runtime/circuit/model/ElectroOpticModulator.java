package org.meshc.runtime.circuit.model;

import org.ejml.data.Complex_F64;

/**
 * Multiplies the field by a function of the drive's voltage. As a part it rests at 0 V, and so it does for light that passes it
 * backwards.
 *
 * @param vpi the voltage that adds a phase of π
 * @param bias in radians; 0 for a phase modulator
 */
public record ElectroOpticModulator(Format format, double vpi, double bias) implements BuiltInModel {
    /** What the drive changes. A single sideband is an intensity modulator's, doubled, with the other one removed. */
    public enum Format {
        INTENSITY,
        PHASE,
        UPPER_SIDEBAND,
        LOWER_SIDEBAND
    }

    public boolean isSingleSideband() {
        return format == Format.UPPER_SIDEBAND || format == Format.LOWER_SIDEBAND;
    }

    /** The factor at a voltage, with both sidebands. */
    public Complex_F64 factor(double volts) {
        double phase = Math.PI * volts / vpi;
        return format == Format.PHASE
                ? new Complex_F64(Math.cos(phase), Math.sin(phase))
                : new Complex_F64(Math.sin((bias + phase) / 2), 0);
    }

    /** The derivative of the factor by the voltage, at rest. */
    public Complex_F64 derivative() {
        return format == Format.PHASE
                ? new Complex_F64(0, Math.PI / vpi)
                : new Complex_F64(Math.cos(bias / 2) * Math.PI / vpi / 2, 0);
    }

    /** What multiplies the light above the carrier, for a side of 1, or below it, for −1. */
    public double sideband(double side) {
        return 1 + (format == Format.UPPER_SIDEBAND ? side : format == Format.LOWER_SIDEBAND ? -side : 0);
    }

    @Override
    public void scatter(Phases heaters, double wavelength, double[] values, int at) {
        put(values, at, 0, factor(0).real, 0);
    }
}
