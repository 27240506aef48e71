package org.meshc.runtime.circuit.model;

import java.util.List;
import java.util.Map;

/**
 * What a part does to light, apart from the loss and propagation of its {@link Guide}: a sparse scattering matrix over
 * any number of terminals. It may reflect, depend on wavelength, and differ from its transpose. Immutable, and equal to
 * any model with the same matrix.
 */
public interface PartModel {
    /** An element {@code S[to, from]} that is not always zero. Terminals are numbered inputs first. */
    record Passage(int from, int to) {}

    /** A continuous number on which a part's matrix depends, in SI units. */
    enum Parameter {
        THETA1,
        THETA2,
        /** The share of the power that crosses a coupler, or the first coupler of a cell. */
        COUPLING,
        COUPLING_SLOPE,
        SECOND_COUPLING,
        SECOND_COUPLING_SLOPE,
        REFLECTION,
        LENGTH,
        /** Of the whole part, in decibels. */
        LOSS,
        NEFF,
        NG,
        DISPERSION,
        /** Of the light, in radians a second. */
        FREQUENCY;

        public boolean isHeater() {
            return this == THETA1 || this == THETA2;
        }

        /** The nearest value at which a part is passive and its derivative is finite. */
        public double clamp(double value) {
            double edge = 1e-12;
            return switch (this) {
                case COUPLING, SECOND_COUPLING -> Math.max(edge, Math.min(1 - edge, value));
                case REFLECTION -> Math.max(edge - 1, Math.min(1 - edge, value));
                case LENGTH, LOSS -> Math.max(0, value);
                default -> value;
            };
        }

        /** Whether it belongs to the part's {@link Guide}, and not to its model. */
        public boolean isOfGuide() {
            return this == LENGTH || this == LOSS || this == NEFF || this == NG || this == DISPERSION;
        }

        /** Whether the derivative by it can depend on wavelength even where the model does not. */
        public boolean isDispersive() {
            return isOfGuide() || this == COUPLING_SLOPE || this == SECOND_COUPLING_SLOPE;
        }
    }

    /** How many terminals lie at the {@code in} end. The ends only matter to chains and drawings. */
    int inputs();

    int outputs();

    List<Passage> passages();

    /** Overwrites {@code values} from {@code at} on with a real, imaginary pair for each passage. */
    void scatter(Phases heaters, double wavelength, double[] values, int at);

    /** The same as a function of the wavelength alone, which writes from the first value on. */
    @FunctionalInterface
    interface Dispersion {
        void scatter(double wavelength, double[] values);
    }

    default Dispersion dispersion(Phases heaters) {
        return (wavelength, values) -> scatter(heaters, wavelength, values, 0);
    }

    /** The same for the matrix's derivative. It need only write what is not zero. */
    default void differentiate(Parameter by, Phases heaters, double wavelength, double[] values, int at) {}

    /** The value of each of its parameters, heaters included. */
    default Map<Parameter, Double> parameters(Phases heaters) {
        return Map.of();
    }

    /** With other values for some parameters, and the same passages. Heaters and others' parameters are ignored. */
    default PartModel with(Map<Parameter, Double> changed) {
        return this;
    }

    /** Whether the matrix depends on wavelength. */
    boolean isDispersive();

    /** Whether the matrix equals its transpose. */
    boolean isReciprocal();

    /** The largest factor by which a field can grow in it, or 1 if none grows. */
    default double maxGain() {
        return 1;
    }

    default boolean isPassive() {
        return maxGain() == 1;
    }

    /** Outside it, {@link #scatter} gives only something smooth for searches to step over. */
    default WavelengthRange range() {
        return WavelengthRange.ALL;
    }

    default Part.Kind kind() {
        return Part.Kind.MULTIPORT;
    }

    default int terminals() {
        return inputs() + outputs();
    }
}
