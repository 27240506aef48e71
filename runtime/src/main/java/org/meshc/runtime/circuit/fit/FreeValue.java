package org.meshc.runtime.circuit.fit;

import org.meshc.runtime.circuit.analysis.FigureOfMerit;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.math.Formula;
import org.meshc.runtime.math.Operation;

/**
 * One unknown of a fit.
 *
 * @param value where the circuit stands, between the two bounds. It is in SI units, but a coupling's is its angle
 * @param unit for showing its {@linkplain #natural natural} value
 */
public record FreeValue(String name, Kind kind, double low, double high, double value, FigureOfMerit.DisplayUnit unit) {
    private static final FigureOfMerit.DisplayUnit RADIANS = new FigureOfMerit.DisplayUnit("rad", 1, 4, "_rad");

    /** What bounds it has. */
    public enum Kind {
        /** None: it repeats after 2π. */
        PHASE,
        /** The angle d of a coupling {@code cos² d}, by which the fields have a finite derivative everywhere. */
        COUPLING,
        /** Those that the program gives. */
        BOUNDED
    }

    public static FreeValue phase(String name, double value) {
        return new FreeValue(name, Kind.PHASE, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, value, RADIANS);
    }

    /** Of a coupler, whose derivative by its coupling is infinite at 0 and 1. Its bounds keep clear of those. */
    public static FreeValue coupling(String name, double coupling) {
        return new FreeValue(name, Kind.COUPLING, 1e-6, Math.PI / 2 - 1e-6, 0, FigureOfMerit.DisplayUnit.SHARE)
                .atNatural(coupling);
    }

    /** The same for a cell, whose heaters reach bar and cross. */
    static FreeValue cellAngle(String name, double angle) {
        return new FreeValue(name, Kind.COUPLING, 0, Math.PI / 2, angle, FigureOfMerit.DisplayUnit.SHARE);
    }

    public FreeValue at(double other) {
        return new FreeValue(name, kind, low, high, other, unit);
    }

    public FreeValue atNatural(double natural) {
        return at(kind == Kind.COUPLING ? Math.acos(Math.sqrt(natural)) : natural);
    }

    public FreeValue named(String other) {
        return new FreeValue(other, kind, low, high, value, unit);
    }

    /** What the program means by it: for a coupling, the share of the power. */
    public double natural() {
        return natural(Formula.<String>of(value)).value(none -> 0);
    }

    /** The same, from a formula for its value. */
    <V> Formula<V> natural(Formula<V> formula) {
        return kind == Kind.COUPLING ? formula.apply(Operation.COUPLING) : formula;
    }

    /** From its lower bound to its upper one, or once round. */
    public double range() {
        return kind == Kind.PHASE ? Phases.FULL_TURN : high - low;
    }

    /** Takes a number from U[0, 1] to a value whose natural one is uniform. */
    double drawn(double uniform) {
        return kind == Kind.COUPLING ? atNatural(uniform).value : (kind == Kind.PHASE ? 0 : low) + uniform * range();
    }
}
