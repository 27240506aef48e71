package org.meshc.runtime.circuit.solve;

import org.ejml.data.Complex_F64;

/** The fields in a {@link Network} at a block of wavelengths, one in each lane. One thread uses it, again and again. */
interface Solution {
    /** Prepares for the wavelengths from {@code first} on. Lanes past their end repeat the last one. */
    void factor(Scattering scattering, double[] wavelengths, int first);

    /** Solves for a field of 1 in one of the source waves. */
    void launch(int wave);

    /** Replaces each field {@code x} by {@code dx/dω}, exactly. Every wave must be a sink. */
    void differentiate();

    /** The field in a sink wave. The next solve overwrites it. */
    Lanes field(int wave);

    /** The logarithm of {@code det(I − A)} in one lane; NaN for a solution that factorises nothing. */
    default Complex_F64 logDeterminant(int lane) {
        return new Complex_F64(Double.NaN, Double.NaN);
    }
}
