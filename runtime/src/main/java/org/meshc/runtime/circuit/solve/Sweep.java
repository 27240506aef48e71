package org.meshc.runtime.circuit.solve;

import java.util.function.Supplier;

/** Wavelengths to be solved, so many at a time, and the source of a solution for each thread that takes part. */
record Sweep(Scattering scattering, double[] wavelengths, int lanes, Supplier<Solution> solutions) {
    int blocks() {
        return (wavelengths.length + lanes - 1) / lanes;
    }

    /** Prepares a solution for a block, and returns how many of its lanes hold a wavelength of their own. */
    int factor(Solution solution, int block) {
        solution.factor(scattering, wavelengths, block * lanes);
        return Math.min(lanes, wavelengths.length - block * lanes);
    }
}
