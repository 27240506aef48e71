package org.meshc.runtime.circuit.model;

import java.util.List;

/** A built-in part: passive and reciprocal. By default it has one track between its ends, and reflects nothing. */
sealed interface BuiltInModel extends PartModel
        permits Cell, Coupler, ElectroOpticModulator, Mirror, Shifter, Waveguide, Port {
    List<Passage> ONE_TRACK = List.of(new Passage(0, 1), new Passage(1, 0));

    /** The 2 × 2 matrix from the {@code in} end by rows, and then each of its elements taken backwards. */
    List<Passage> TWO_TRACKS = List.of(
            new Passage(0, 2),
            new Passage(1, 2),
            new Passage(0, 3),
            new Passage(1, 3),
            new Passage(2, 0),
            new Passage(2, 1),
            new Passage(3, 0),
            new Passage(3, 1));

    @Override
    default int inputs() {
        return 1;
    }

    @Override
    default int outputs() {
        return inputs();
    }

    @Override
    default List<Passage> passages() {
        return inputs() == 1 ? ONE_TRACK : TWO_TRACKS;
    }

    @Override
    default boolean isDispersive() {
        return false;
    }

    @Override
    default boolean isReciprocal() {
        return true;
    }

    /** Overwrites the element with this index among the forward passages, and its twin among the backward ones. */
    default void put(double[] values, int at, int element, double real, double imaginary) {
        int backwards = 2 * inputs() * inputs();
        values[at + 2 * element] = real;
        values[at + 2 * element + 1] = imaginary;
        values[at + backwards + 2 * element] = real;
        values[at + backwards + 2 * element + 1] = imaginary;
    }
}
