package org.meshc.runtime.circuit.model;

/** A part that is nothing but its guide. */
public record Waveguide() implements BuiltInModel {

    @Override
    public Part.Kind kind() {
        return Part.Kind.WAVEGUIDE;
    }

    @Override
    public void scatter(Phases heaters, double wavelength, double[] values, int at) {
        put(values, at, 0, 1, 0);
    }
}
