package org.meshc.runtime.circuit.model;

/**
 * A waveguide's refractive index, to second order in frequency around one wavelength.
 *
 * @param wavelength where the other three hold, in metres
 * @param dispersion D, the change of the delay for each length and wavelength, in s/m²
 */
public record Index(double neff, double ng, double wavelength, double dispersion) {
    /** At {@link Guide#REFERENCE_WAVELENGTH}, with no dispersion. */
    public static Index of(double neff, double ng) {
        return new Index(neff, ng, Guide.REFERENCE_WAVELENGTH, 0);
    }

    /** β, in radians a metre. */
    public double propagationConstant(double other) {
        double linear = 2 * Math.PI * (neff - (ng - neff) * (other - wavelength) / wavelength) / other;
        return dispersion == 0 ? linear : linear + curvature() * detuning(other) * detuning(other) / 2;
    }

    public double groupIndex(double other) {
        return dispersion == 0 ? ng : ng + Guide.SPEED_OF_LIGHT * curvature() * detuning(other);
    }

    /** The same index, given at another wavelength. */
    public Index at(double other) {
        double phaseIndex = propagationConstant(other) * other / (2 * Math.PI);
        double otherDispersion = dispersion * Math.pow(wavelength / other, 2);
        return other == wavelength ? this : new Index(phaseIndex, groupIndex(other), other, otherDispersion);
    }

    /** β₂, in s²/m. */
    private double curvature() {
        return -dispersion * wavelength / Guide.angularFrequency(wavelength);
    }

    private double detuning(double other) {
        return Guide.angularFrequency(other) - Guide.angularFrequency(wavelength);
    }
}
