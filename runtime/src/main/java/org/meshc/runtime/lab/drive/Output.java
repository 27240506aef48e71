package org.meshc.runtime.lab.drive;

import java.util.Locale;

/**
 * One channel of a driver, with the heater's load on it. SI units.
 *
 * @param limitAmperes infinite where the table gives none
 * @param fullScale the volts at the converter's top code
 */
public record Output(int channel, double ohms, double limitVolts, double limitAmperes, double fullScale, int bits) {
    public double watts(double volts) {
        return volts * volts / ohms;
    }

    public double volts(double watts) {
        return Math.sqrt(watts * ohms);
    }

    /** The highest voltage within all limits. */
    public double maxVolts() {
        return Math.min(Math.min(limitVolts, fullScale), limitAmperes * ohms);
    }

    /** The nearest level of the converter, among those within the limits. */
    public double quantised(double volts) {
        double step = fullScale / (Math.pow(2, bits) - 1);
        return step * Math.min(Math.rint(volts / step), Math.floor(maxVolts() / step + 1e-9));
    }

    /** The limit that {@link #maxVolts} comes from, for messages. */
    public String tightestLimit() {
        if (maxVolts() == limitVolts) {
            return String.format(Locale.ROOT, "its limit of %.3f V", limitVolts);
        }
        return maxVolts() == fullScale
                ? String.format(Locale.ROOT, "the converter's full scale of %.3f V", fullScale)
                : String.format(
                        Locale.ROOT, "the %.3f V that draw its limit of %.1f mA", maxVolts(), 1e3 * limitAmperes);
    }
}
