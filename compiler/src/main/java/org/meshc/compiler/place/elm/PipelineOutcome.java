package org.meshc.compiler.place.elm;

import java.util.List;
import java.util.Optional;

/** The result of placing a pipeline. */
public sealed interface PipelineOutcome {
    /**
     * Where a pipeline went.
     *
     * @param encoders the cells of the arms' encoders, and then of each later layer's
     * @param references the cells on those reference arms that have one to spare
     */
    record Placed(List<Integer> sources, List<Integer> encoders, List<Integer> references, List<Integer> sinks)
            implements PipelineOutcome {}
    /** What can run out. */
    enum Resource {
        /** The placer's own limit on arms. */
        ARM_LIMIT,
        OUTPUT_LIMIT,
        PORTS,
        CELLS,
        /** A closed track for a resonant region. */
        LOOPS,
        /** Room for arms with an encoder and a way off the chip for its unused light. */
        ARMS,
        /** Room for light to reach the outputs. */
        OUTPUTS
    }

    /**
     * The pipeline does not fit.
     *
     * @param smaller a pipeline of the same kind that was found to fit
     */
    record Shortage(Resource resource, int needed, int available, Optional<Pipeline> smaller)
            implements PipelineOutcome {}
}
