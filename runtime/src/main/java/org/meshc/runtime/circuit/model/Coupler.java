package org.meshc.runtime.circuit.model;

import de.bwaldvogel.liblinear.Parameter;
import java.util.Map;

/**
 * A directional coupler. It sends the share {@code sin² θ} of the power across, and θ is linear in wavelength, so the
 * share stays within 0 and 1.
 *
 * @param coupling that share at its own wavelength
 * @param slope of the share by wavelength there, for each metre. It must be 0 where the share is 0 or 1
 */
public record Coupler(double coupling, double slope, double wavelength) implements BuiltInModel {
    /** The matrix {@code [[bar, i cross], [i cross, bar]]}. */
    record Amplitudes(double bar, double cross) {}

    /** The same at every wavelength. */
    public static Coupler flat(double coupling) {
        return new Coupler(coupling, 0, Guide.REFERENCE_WAVELENGTH);
    }

    /** With another share at its own wavelength. */
    public Coupler with(double other) {
        return with(other, slope);
    }

    Coupler with(double share, double otherSlope) {
        return new Coupler(share, share > 0 && share < 1 ? otherSlope : 0, wavelength);
    }

    @Override
    public Coupler with(Map<Parameter, Double> changed) {
        double share = changed.getOrDefault(Parameter.COUPLING, coupling);
        return with(share, changed.getOrDefault(Parameter.COUPLING_SLOPE, slope));
    }

    @Override
    public Map<Parameter, Double> parameters(Phases heaters) {
        return Map.of(Parameter.COUPLING, coupling, Parameter.COUPLING_SLOPE, slope);
    }

    @Override
    public Part.Kind kind() {
        return Part.Kind.COUPLER;
    }

    @Override
    public int inputs() {
        return 2;
    }

    @Override
    public boolean isDispersive() {
        return slope != 0;
    }

    @Override
    public void scatter(Phases heaters, double at, double[] values, int first) {
        put(amplitudes(at), values, first);
    }

    @Override
    public void differentiate(Parameter by, Phases heaters, double at, double[] values, int first) {
        if (by == Parameter.COUPLING || by == Parameter.COUPLING_SLOPE || by == Parameter.FREQUENCY) {
            put(derivative(by, at), values, first);
        }
    }

    Amplitudes amplitudes(double at) {
        if (slope == 0) {
            return new Amplitudes(Math.sqrt(1 - coupling), Math.sqrt(coupling));
        }
        double turn = slope * (at - wavelength) * angleByShare();
        double cos = Math.cos(turn);
        double sin = Math.sin(turn);
        double bar = Math.sqrt(1 - coupling);
        double cross = Math.sqrt(coupling);
        return new Amplitudes(bar * cos - cross * sin, cross * cos + bar * sin);
    }

    /** By the frequency, the slope or else the coupling. The last two are infinite at a share of 0 or 1. */
    Amplitudes derivative(Parameter by, double at) {
        double turn = switch (by) {
            case FREQUENCY -> slope == 0 ? 0 : -slope * angleByShare() * at / Guide.angularFrequency(at);
            case COUPLING_SLOPE, SECOND_COUPLING_SLOPE -> (at - wavelength) * angleByShare();
            default ->
                angleByShare() - 2 * slope * (at - wavelength) * (1 - 2 * coupling) * Math.pow(angleByShare(), 3);
        };
        Amplitudes amplitudes = amplitudes(at);
        return new Amplitudes(-turn * amplitudes.cross(), turn * amplitudes.bar());
    }

    private double angleByShare() {
        return 0.5 / Math.sqrt(coupling * (1 - coupling));
    }

    private void put(Amplitudes amplitudes, double[] values, int first) {
        put(values, first, 0, amplitudes.bar(), 0);
        put(values, first, 1, 0, amplitudes.cross());
        put(values, first, 2, 0, amplitudes.cross());
        put(values, first, 3, amplitudes.bar(), 0);
    }

    /** With no slope, the wavelength does not change the matrix. It is kept for a fit that frees the slope. */
    @Override
    public boolean equals(Object other) {
        return other instanceof Coupler that
                && coupling == that.coupling
                && slope == that.slope
                && (slope == 0 || wavelength == that.wavelength);
    }

    @Override
    public int hashCode() {
        return Double.hashCode(coupling + slope + 0.0);
    }
}
