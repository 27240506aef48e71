package org.meshc.runtime.circuit.model;

import java.util.EnumMap;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.meshc.runtime.circuit.model.PartModel.Parameter;
import org.meshc.runtime.math.Formula;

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
            case NEFF -> length * new Index(1, 0, index.wavelength(), 0).propagationConstant(wavelength);
            case NG -> length * new Index(0, 1, index.wavelength(), 0).propagationConstant(wavelength);
            case DISPERSION -> length * new Index(0, 0, index.wavelength(), 1).propagationConstant(wavelength);
            default -> 0;
        };
    }

    /**
     * The {@link #phase} as a formula.
     *
     * @param parameters gives the formula of each parameter, from its present value
     */
    public <V> Formula<V> phase(double wavelength, BiFunction<Parameter, Double, Formula<V>> parameters) {
        Guide metre = new Guide(0, 1, index);
        Map<Parameter, Double> own = parameters();
        return Stream.of(Parameter.NEFF, Parameter.NG, Parameter.DISPERSION)
                .map(by -> parameters.apply(by, own.getOrDefault(by, 0.0)).times(metre.phaseDerivative(by, wavelength)))
                .reduce(Formula::plus)
                .orElseThrow()
                .times(parameters.apply(Parameter.LENGTH, length));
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
        return new Guide(
                lossDb,
                length,
                new Index(index.neff() + rise, index.ng() + rise, index.wavelength(), index.dispersion()));
    }

    /** The group delay in seconds, at the wavelength of its index. */
    public double delay() {
        return delay(index.wavelength());
    }

    public double delay(double wavelength) {
        return index.groupIndex(wavelength) * length / SPEED_OF_LIGHT;
    }
}
