package org.meshc.runtime.circuit.model;

/**
 * All the noise in one detector's reading at one wavelength, referred to the optical power P that arrives. Its variance is
 * {@code dark² + shot · P + (relative · P)²}.
 *
 * @param darkWatts the rms without light: the floor, and the thermal noise of the load
 * @param shotWatts the variance of the shot noise for each watt, 2 h ν B / η
 * @param relative the rms of the laser's intensity noise over its power, √(RIN · B)
 */
public record DetectorNoise(double darkWatts, double shotWatts, double relative) {
    private static final double BOLTZMANN = 1.380649e-23;
    private static final double ELECTRON_CHARGE = 1.602176634e-19;
    private static final double LOAD_OHMS = 50;

    /** The standard temperature of noise figures. */
    private static final double LOAD_KELVIN = 290;

    /** Takes the intensity noise of the light as {@link Laser#rin} gives it. */
    public static DetectorNoise of(Detector detector, double wavelength, double rin) {
        double bandwidth = detector.bandwidth();
        double joulesAnElectron = Laser.photonEnergy(wavelength) / detector.efficiency();
        double thermalAmperes = Math.sqrt(4 * BOLTZMANN * LOAD_KELVIN * bandwidth / LOAD_OHMS);
        return new DetectorNoise(
                Math.hypot(detector.floorWatts(), thermalAmperes / ELECTRON_CHARGE * joulesAnElectron),
                2 * joulesAnElectron * bandwidth,
                Math.sqrt(rin * bandwidth));
    }

    /** The volts that a watt of light gives across the load. */
    public static double voltsAWatt(Detector detector, double wavelength) {
        return LOAD_OHMS * ELECTRON_CHARGE * detector.efficiency() / Laser.photonEnergy(wavelength);
    }

    /** The thermal noise that a matched source gives the load, in V²/Hz, to which a noise figure refers. */
    public static double sourceDensity() {
        return BOLTZMANN * LOAD_KELVIN * LOAD_OHMS;
    }

    /** The rms of the noise that is the detector's own, which leaves out the laser's. */
    public double ownRms(double watts) {
        return shotWatts == 0 ? darkWatts : Math.sqrt(darkWatts * darkWatts + shotWatts * watts);
    }

    public double rms(double watts) {
        return Math.hypot(ownRms(watts), relative * watts);
    }

    /** The power that is this many times its noise. It is infinite where the laser's intensity noise forbids that. */
    public double wattsFor(double ratio) {
        double room = 1 / (ratio * ratio) - relative * relative;
        return room > 0
                ? (shotWatts + Math.sqrt(shotWatts * shotWatts + 4 * room * darkWatts * darkWatts)) / (2 * room)
                : Double.POSITIVE_INFINITY;
    }

    /** The derivative of the logarithm of {@link #rms} by that of the power: from 0 in the dark to 1 where RIN dominates. */
    public double logDerivative(double watts) {
        return (shotWatts * watts / 2 + Math.pow(relative * watts, 2)) / Math.pow(rms(watts), 2);
    }
}
