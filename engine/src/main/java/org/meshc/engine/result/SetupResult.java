package org.meshc.engine.result;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.function.Function;

/** The results of one circuit or bench. They never change, and each is computed when it is first asked for. */
public sealed interface SetupResult permits CircuitResult, BenchResult {
    <T> T match(Function<CircuitResult, T> circuit, Function<BenchResult, T> bench);

    /** Its quantities, in the order of the columns of {@code study.csv}. */
    List<ResultField> fields();

    /** Adds what is not a single quantity, such as the list of detectors, to a point's JSON. */
    void describeDetails(ObjectNode json);

    /** Adds everything to a point's JSON. */
    default void describe(ObjectNode json) {
        describeDetails(json);
        fields().forEach(field -> field.writeTo(json));
    }
}
