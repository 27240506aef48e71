package org.meshc.engine;

import java.util.List;
import java.util.Optional;

/**
 * Which light to solve for, in a program's one circuit.
 *
 * @param wavelengths in metres; by default those of the sweep, or else the lasers'
 * @param sweep such as {@code 1540nm:1560nm:2001}
 * @param inputs ports by name or number, as the outputs are; by default all
 */
public record FieldRequest(
        ProgramRequest program,
        Optional<double[]> wavelengths,
        Optional<String> sweep,
        Optional<List<String>> inputs,
        Optional<List<String>> outputs,
        Optional<Tuning> tuning) {
    /**
     * Other values for a circuit's free parameters.
     *
     * @param parts those that are tuned; none for all that the program leaves free
     * @param names of the values, as {@link CircuitQueries#tuning} gave them
     */
    public record Tuning(List<String> parts, List<String> names, double[] values) {}
}
