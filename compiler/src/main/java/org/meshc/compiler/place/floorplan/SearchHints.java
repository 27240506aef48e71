package org.meshc.compiler.place.floorplan;

import java.util.Optional;
import org.meshc.runtime.circuit.model.Settings;

/**
 * How the searches on one floorplan go about their work.
 *
 * @param effort the share of their usual steps that they take
 * @param previous the state before this one. Of two routes that lose equally, the one that moves fewer of its cells wins
 */
public record SearchHints(double effort, Optional<Settings> previous) {
    public static final SearchHints USUAL = new SearchHints(1, Optional.empty());

    /** Whether this is one of many quick attempts, whose failure needs no explanation. */
    public boolean isTrial() {
        return effort < 1;
    }

    public long scaled(long steps) {
        return (long) Math.ceil(effort * (double) steps);
    }
}
