package org.meshc.runtime.circuit.model;

/**
 * The phases on a cell's two arms, kept in [0, 2π). The cell's matrix is {@code i exp(i(θ1 + θ2)/2) [[sin d, cos d],
 * [cos d, −sin d]]} with {@code d = (θ1 − θ2)/2}.
 */
public record Phases(double theta1, double theta2) {
    public static final double FULL_TURN = 2 * Math.PI;
    private static final double ROUNDING = 1e-12;

    public static final Phases CROSS = tunable(1, 0);
    public static final Phases BAR = tunable(0, 0);

    public Phases {
        theta1 = wrap(theta1);
        theta2 = wrap(theta2);
    }

    /** The state that sends this share of the power across, with this common phase. */
    public static Phases tunable(double coupling, double phase) {
        return around(phase, Math.sqrt(coupling));
    }

    /** The state whose cross path multiplies the field by {@code i (real + i imaginary)}, of magnitude at most 1. */
    public static Phases encoding(double real, double imaginary) {
        // Adding zero turns -0.0 into 0.0, whose angle is 0 and not π.
        return around(Math.atan2(imaginary, real + 0.0), Math.min(1, Math.hypot(real, imaginary)));
    }

    private static Phases around(double phase, double crossAmplitude) {
        double half = Math.acos(crossAmplitude);
        return new Phases(phase + half, phase - half);
    }

    /** The same angle in [0, 2π). */
    public static double wrap(double angle) {
        double wrapped = angle - FULL_TURN * Math.floor(angle / FULL_TURN);
        // An angle just below a whole turn can round to either side of the range.
        return wrapped > 0 && wrapped < FULL_TURN ? wrapped : 0;
    }

    /** The share of the power that crosses: 1 is cross and 0 is bar. */
    public double coupling() {
        return (1 + Math.cos(theta1 - theta2)) / 2;
    }

    /** The angle d of its coupling {@code cos² d}, from 0 to π/2. */
    public double angle() {
        return Math.abs(Math.IEEEremainder(theta1 - theta2, FULL_TURN)) / 2;
    }

    /** Whether this is a state of {@link #tunable}. In the others, the bar paths have the opposite sign. */
    public boolean isTunable() {
        return Math.sin(theta1 - theta2) > -ROUNDING;
    }

    /** The state of {@link #tunable} that has this cross path. */
    public Phases asTunable() {
        return isTunable() ? this : new Phases(/* theta1= */ theta2, /* theta2= */ theta1);
    }

    /** The common phase in [0, 2π), such that {@code tunable(coupling(), phase())} has this cross amplitude. */
    public double phase() {
        double half = wrap(theta1 - theta2) / 2;
        // Beyond a quarter turn the cross amplitude cos d is negative, and its sign belongs to the phase.
        return wrap(theta2 + half + (Math.cos(half) < -ROUNDING ? Math.PI : 0));
    }
}
