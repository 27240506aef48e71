package org.meshc.runtime.circuit.model;

import java.util.EnumMap;
import java.util.Map;
import org.meshc.runtime.circuit.model.PartModel.Parameter;

/**
 * What light meets on its way through a part, apart from coupling and tuning.
 *
 * @param lossDb the loss of the whole part
 * @param length metres
 */
public record Guide(double lossDb, double length, Index index) {
    public static final double REFERENCE_WAVELENGTH = 1550e-9;
    public static final double SPEED_OF_LIGHT = 299_792_458;

    /** No loss and no length. */
    public static final Guide IDEAL = new Guide(0, 0, Index.of(1, 1));

    /** In radians a second. The same formula takes an angular frequency back to its wavelength. */
    public static double angularFrequency(double wavelength) {
        return 2 * Math.PI * SPEED_OF_LIGHT / wavelength;
    }

    /** The phase that propagation adds, in radians: the field is multiplied by {@code exp(+i phase)}. */
    public double phase(double wavelength) {
        return index.propagationConstant(wavelength) * length;
    }

    /** The derivative of the {@link #phase} by one of its parameters. The phase is linear in each of them. */
    public double phaseDerivative(Parameter by, double wavelength) {
        return switch (by) {
            case LENGTH -> index.propagationConstant(wavelength);
            case NEFF, NG, DISPERSION ->
                new Guide(0, length, new Index(0, 0, index.wavelength(), 0))
                        .with(Map.of(by, 1.0))
                        .phase(wavelength);
            default -> 0;
        };
    }

    Map<Parameter, Double> parameters() {
        Map<Parameter, Double> values = new EnumMap<>(Map.of(Parameter.LENGTH, length, Parameter.LOSS, lossDb));
        values.putAll(Map.of(Parameter.NEFF, index.neff(), Parameter.NG, index.ng()));
        values.put(Parameter.DISPERSION, index.dispersion());
        return values;
    }

    Guide with(Map<Parameter, Double> changed) {
        double neff = changed.getOrDefault(Parameter.NEFF, index.neff());
        double ng = changed.getOrDefault(Parameter.NG, index.ng());
        double dispersion = changed.getOrDefault(Parameter.DISPERSION, index.dispersion());
        return new Guide(
                changed.getOrDefault(Parameter.LOSS, lossDb),
                changed.getOrDefault(Parameter.LENGTH, length),
                new Index(neff, ng, index.wavelength(), dispersion));
    }

    /** This guide with more loss, or with less down to none. */
    public Guide lossier(double furtherDb) {
        return new Guide(Math.max(0, lossDb + furtherDb), length, index);
    }

    /** This guide with its index raised by the same amount at every wavelength. */
    public Guide denser(double rise) {
        return with(Map.of(Parameter.NEFF, index.neff() + rise, Parameter.NG, index.ng() + rise));
    }

    /** The group delay in seconds, at the wavelength of its index. */
    public double delay() {
        return delay(index.wavelength());
    }

    public double delay(double wavelength) {
        return index.groupIndex(wavelength) * length / SPEED_OF_LIGHT;
    }
}
