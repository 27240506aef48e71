package org.meshc.runtime.circuit.model;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * One line of a laser at a port. Lines do not interfere with each other: where two share a wavelength their powers add.
 *
 * @param wavelength metres
 * @param watts the power in the fibre, before the coupling loss
 * @param rin its relative intensity noise: the variance of the power over its square, for each hertz of bandwidth
 */
public record Laser(int port, double wavelength, double watts, double rin) {
    private static final double PLANCK = 6.62607015e-34;

    public Laser at(int otherPort) {
        return new Laser(otherPort, wavelength, watts, rin);
    }

    public Laser tunedTo(double otherWavelength) {
        return new Laser(port, otherWavelength, watts, rin);
    }

    /** In joules. */
    public static double photonEnergy(double wavelength) {
        return PLANCK * Guide.SPEED_OF_LIGHT / wavelength;
    }

    /** The intensity noise at each wavelength. Lines that share one all count as the noisiest of them. */
    public static Map<Double, Double> rins(List<Laser> lasers) {
        return lasers.stream().collect(Collectors.toMap(Laser::wavelength, Laser::rin, Math::max));
    }

    /** The distinct wavelengths of these lines, in order of first appearance. */
    public static double[] wavelengths(List<Laser> lasers) {
        return lasers.stream().mapToDouble(Laser::wavelength).distinct().toArray();
    }
}
