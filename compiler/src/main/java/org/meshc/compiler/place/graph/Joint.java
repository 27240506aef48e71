package org.meshc.compiler.place.graph;

import java.util.List;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.circuit.model.Role;

/**
 * All that is written between two ends, which becomes one walk of cells. Several joints may have one {@code from}: they
 * are the branches of a splitter, and their walks form a tree.
 *
 * @param length in cells
 * @param phase what it adds at {@code wavelength}
 * @param share of the power at {@code from}; below 1 only on a branch
 * @param label what the program calls it
 */
public record Joint(
        int from, int to, Keep keep, double length, double phase, double wavelength, double share, Label label) {

    /** What the walk must have in common with what is written. */
    public enum Keep {
        LENGTH_AND_PHASE,
        PHASE,
        NOTHING
    }

    /**
     * For messages and drawings.
     *
     * @param name that of its longest part; empty for a bare joint
     * @param role its cells'
     * @param freeShifters the names of the shifters on it that a fit will change, which need a heater to themselves
     */
    public record Label(String name, Span span, Role role, List<String> freeShifters, Written written) {}

    /** The delay in seconds and the loss that the program gave it, before any rounding. */
    public record Written(double delay, double lossDb) {
        public static final Written NOTHING = new Written(0, 0);

        public Written plus(Written other) {
            return new Written(delay + other.delay, lossDb + other.lossDb);
        }
    }

    public boolean keepsLength() {
        return keep == Keep.LENGTH_AND_PHASE;
    }

    public boolean hasFreeShifters() {
        return !label.freeShifters().isEmpty();
    }

    public Joint withLength(double cells) {
        return new Joint(from, to, keep, cells, phase, wavelength, share, label);
    }

    Joint between(int start, int end) {
        return new Joint(start, end, keep, length, phase, wavelength, share, label);
    }
}
