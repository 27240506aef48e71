package org.meshc.runtime.math;

import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Linear equations modulo 2π with whole coefficients, kept in echelon form. Only whole multiples of one equation are
 * added to another, as for the Hermite normal form, since dividing one would lose solutions.
 */
public final class PhaseSystem {
    /** The phase that a sum of whole multiples of unknowns must come to. */
    public static final class Equation {
        private final SortedMap<Integer, Long> terms = new TreeMap<>();
        private double phase;

        public Equation(double phase) {
            this.phase = principalValue(phase);
        }

        /** Adds a term to the sum, in place. */
        public Equation plus(long coefficient, int unknown) {
            terms.merge(unknown, coefficient, Math::addExact);
            terms.remove(unknown, 0L);
            return this;
        }

        private long coefficient(int unknown) {
            return terms.getOrDefault(unknown, 0L);
        }

        private double sum(double[] values) {
            return terms.entrySet().stream()
                    .mapToDouble(term -> term.getValue() * values[term.getKey()])
                    .sum();
        }
    }

    /** For each unknown, the equation in which it is the lowest. An unknown that has none is free. */
    private final @Nullable Equation[] pivots;

    public PhaseSystem(int unknowns) {
        pivots = new Equation[unknowns];
    }

    /** The same angle in [−π, π]. */
    public static double principalValue(double angle) {
        return Math.IEEEremainder(angle, 2 * Math.PI);
    }

    /** Takes over an equation, which it changes. Returns the angle by which that contradicts the others, or 0. */
    public double add(Equation equation) {
        Equation rest = equation;
        while (!rest.terms.isEmpty()) {
            int unknown = rest.terms.firstKey();
            Equation pivot = pivots[unknown];
            if (pivot == null) {
                pivots[unknown] = rest;
                return 0;
            }
            long quotient = rest.coefficient(unknown) / pivot.coefficient(unknown);
            for (Map.Entry<Integer, Long> term : pivot.terms.entrySet()) {
                rest.plus(Math.multiplyExact(-quotient, term.getValue()), term.getKey());
            }
            rest.phase = principalValue(rest.phase - quotient * pivot.phase);
            if (rest.coefficient(unknown) != 0) {
                // Euclid's algorithm: the remainder is the next divisor.
                pivots[unknown] = rest;
                rest = pivot;
            }
        }
        return Math.abs(rest.phase);
    }

    /** The solution in which each unknown, from the highest down, is as near to 0 as it can be. So the lower ones move. */
    public double[] solve() {
        double[] values = new double[pivots.length];
        for (int unknown = pivots.length - 1; unknown >= 0; unknown--) {
            Equation pivot = pivots[unknown];
            values[unknown] =
                    pivot == null ? 0 : principalValue(pivot.phase - pivot.sum(values)) / pivot.coefficient(unknown);
        }
        return values;
    }

    /** How many values an unknown may take, evenly round the circle, once the higher ones have theirs. 0 for any value. */
    public long choices(int unknown) {
        Equation pivot = pivots[unknown];
        return pivot == null ? 0 : Math.abs(pivot.coefficient(unknown));
    }

    /** How a solution changes for each radian that one unknown moves between its choices. The higher ones stay. */
    public double[] direction(int moved) {
        double[] rates = new double[pivots.length];
        rates[moved] = 1;
        for (int unknown = moved - 1; unknown >= 0; unknown--) {
            Equation pivot = pivots[unknown];
            rates[unknown] = pivot == null ? 0 : -pivot.sum(rates) / pivot.coefficient(unknown);
        }
        return rates;
    }
}
