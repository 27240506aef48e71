package org.meshc.compiler.design;

import java.util.Optional;
import java.util.function.Function;

/** A circuit or a bench, as elaboration leaves it. */
public sealed interface Design permits CircuitDesign, BenchDesign {
    <T> T match(Function<CircuitDesign, T> circuit, Function<BenchDesign, T> bench);

    default Optional<CircuitDesign> asCircuit() {
        return match(Optional::of, bench -> Optional.empty());
    }
}
