package org.meshc.runtime.circuit.model;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * One line of a laser at a port. Lines do not interfere with each other: where two share a wavelength their powers add.
 *
 * @param wavelength metres
 * @param watts the power that it emits
 * @param rin its relative intensity noise: the variance of the power over its square, for each hertz of bandwidth
 * @param modulator one in the fibre between the laser and a chip's port
 */
public record Laser(int port, double wavelength, double watts, double rin, Optional<ElectroOpticModulator> modulator) {
    private static final double PLANCK = 6.62607015e-34;

    public Laser(int port, double wavelength, double watts, double rin) {
        this(port, wavelength, watts, rin, Optional.empty());
    }

    public Laser through(Optional<ElectroOpticModulator> other) {
        return new Laser(port, wavelength, watts, rin, other);
    }

    /** What the modulator in its fibre multiplies the field by at rest, or 1. */
    public double restingFactor() {
        return modulator.map(own -> own.factor(0).real).orElse(1.0);
    }

    /** The power at the end of its fibre, before the coupling loss. */
    public double deliveredWatts() {
        return watts * restingFactor() * restingFactor();
    }

    public Laser at(int otherPort) {
        return new Laser(otherPort, wavelength, watts, rin, modulator);
    }

    public Laser tunedTo(double otherWavelength) {
        return new Laser(port, otherWavelength, watts, rin, modulator);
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
