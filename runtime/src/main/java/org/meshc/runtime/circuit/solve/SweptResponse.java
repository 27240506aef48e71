package org.meshc.runtime.circuit.solve;

import java.util.function.Function;
import org.meshc.runtime.task.Parallel;

/** The power, phase and group delay of some paths, at any wavelengths. */
public interface SweptResponse {
    /** Solves and converts blocks, and hands over the results in order. */
    <T> void sweep(double[] wavelengths, Function<Spectrum.Block, T> convert, Parallel.Emitter<T> sink);

    /** Below this power a sample may be only rounding error. */
    default double floorDb() {
        return -200;
    }
}
