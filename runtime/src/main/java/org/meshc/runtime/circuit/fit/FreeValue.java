package org.meshc.runtime.circuit.fit;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.PartModel.Parameter;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.Settings;
import org.meshc.runtime.circuit.solve.Sensitivities;

/**
 * One unknown of a fit, and the parameters that it moves. It has no unit, so that one step size suits all unknowns.
 *
 * @param value where the circuit stands
 */
public record FreeValue(double value, Kind kind, List<Effect> effects) {
    /** What an unknown means, and its bounds. Some keep clear of the ends at which a derivative is infinite. */
    public enum Kind {
        PHASE(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY),
        /** The angle d at which a cell's heaters give it the coupling {@code cos² d}. */
        CELL_ANGLE(0, Math.PI / 2),
        /** The same for a coupler, whose coupling is that function of it. */
        COUPLER_ANGLE(1e-6, Math.PI / 2 - 1e-6),
        /** The way from a parameter's lower bound to its upper one. */
        FRACTION(1e-12, 1 - 1e-12);

        final double lower;
        final double upper;

        Kind(double lower, double upper) {
            this.lower = lower;
            this.upper = upper;
        }

        /** Takes a number from U[0, 1] to a value whose phase, coupling or parameter is uniform. */
        double drawn(double uniform) {
            return switch (this) {
                case PHASE -> Phases.FULL_TURN * uniform;
                case CELL_ANGLE, COUPLER_ANGLE -> Math.acos(Math.sqrt(uniform));
                case FRACTION -> uniform;
            };
        }
    }

    /** A parameter moves by this multiple of the unknown's change. */
    public record Effect(Sensitivities.Variable variable, double weight) {
        public static Effect on(int part, Parameter parameter, double weight) {
            return new Effect(new Sensitivities.Variable(part, parameter), weight);
        }
    }

    /** Any parameter of a part, between two bounds that enclose its present value. */
    public static FreeValue between(Circuit circuit, int part, Parameter parameter, double low, double high) {
        double fraction = (circuit.parameters(part).getOrDefault(parameter, Double.NaN) - low) / (high - low);
        if (!(fraction >= 0 && fraction <= 1 && Double.isFinite(high - low))) {
            throw new IllegalArgumentException(
                    "part " + part + " has no " + parameter + " from " + low + " to " + high);
        }
        return new FreeValue(fraction, Kind.FRACTION, List.of(Effect.on(part, parameter, high - low)));
    }

    private static FreeValue ofCoupler(Circuit circuit, int part) {
        double angle = Math.acos(Math.sqrt(circuit.wiring().part(part).coupling()));
        return new FreeValue(angle, Kind.COUPLER_ANGLE, List.of(Effect.on(part, Parameter.COUPLING, 1)));
    }

    /** The coupling of a cell. One that stands in a state of {@link Phases#tunable} stays among those. */
    public static FreeValue ofCoupling(Circuit circuit, int cell) {
        Settings settings = circuit.settings();
        double difference = Math.IEEEremainder(settings.theta1()[cell] - settings.theta2()[cell], Phases.FULL_TURN);
        int sign = settings.phases(cell).isTunable() ? 1 : -1;
        return new FreeValue(Math.abs(difference) / 2, Kind.CELL_ANGLE, onArms(cell, sign, -sign));
    }

    /** The phase of a shifter, or the common phase of a cell. */
    public static FreeValue ofPhase(Circuit circuit, int part) {
        Phases phases = circuit.settings().phases(part);
        return part < circuit.wiring().cells()
                ? new FreeValue(phases.phase(), Kind.PHASE, onArms(part, 1, 1))
                : new FreeValue(phases.theta1(), Kind.PHASE, List.of(Effect.on(part, Parameter.THETA1, 1)));
    }

    private static List<Effect> onArms(int cell, double first, double second) {
        return List.of(Effect.on(cell, Parameter.THETA1, first), Effect.on(cell, Parameter.THETA2, second));
    }

    /** The couplings and phases of these cells, shifters and couplers. */
    public static List<FreeValue> of(Circuit circuit, IntStream parts) {
        return parts.boxed()
                .flatMap(part -> switch (circuit.wiring().part(part).kind()) {
                    case CELL -> Stream.of(ofCoupling(circuit, part), ofPhase(circuit, part));
                    case COUPLER -> Stream.of(ofCoupler(circuit, part));
                    default -> Stream.of(ofPhase(circuit, part));
                })
                .toList();
    }

    /** The first part that it moves. */
    public int part() {
        return effects.get(0).variable().part();
    }

    /** Whether it can still be changed once the chip is made. */
    public boolean isHeated() {
        return effects.stream().allMatch(effect -> effect.variable().parameter().isHeater());
    }
}
