package org.meshc.runtime.circuit.model;

import java.util.Map;

/** A lone heater, which adds the phase {@code theta1}. */
public record Shifter() implements BuiltInModel {

    @Override
    public Part.Kind kind() {
        return Part.Kind.SHIFTER;
    }

    @Override
    public Map<Parameter, Double> parameters(Phases heaters) {
        return Map.of(Parameter.THETA1, heaters.theta1());
    }

    @Override
    public void scatter(Phases heaters, double wavelength, double[] values, int at) {
        put(values, at, 0, Math.cos(heaters.theta1()), Math.sin(heaters.theta1()));
    }

    @Override
    public void differentiate(Parameter by, Phases heaters, double wavelength, double[] values, int at) {
        if (by == Parameter.THETA1) {
            put(values, at, 0, -Math.sin(heaters.theta1()), Math.cos(heaters.theta1()));
        }
    }
}
