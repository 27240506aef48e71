package org.meshc.runtime.lab.imperfect;

import org.meshc.runtime.lab.drive.ThermalCoupling;

/**
 * How real chips differ from the design. All but the crosstalk are standard deviations of normal errors.
 *
 * @param imbalance of each coupler's share of the power, the two inside every cell included
 * @param phase of each heater's phase, in radians
 * @param lossDb of each cell's loss
 * @param neff of the effective index of each part that has a length
 * @param crosstalk what no calibration undoes; the same on every chip
 * @param temperature of the drift between training and testing, in kelvin
 * @param wavelength of the laser's drift over that time, in metres
 * @param chips how many to draw
 */
public record Imperfections(
        double imbalance,
        double phase,
        double lossDb,
        double neff,
        ThermalCoupling crosstalk,
        double temperature,
        double wavelength,
        int chips) {
    /** Whether a chip changes after it has been trained or fitted. */
    public boolean drifts() {
        return temperature > 0 || wavelength > 0;
    }
}
