package org.meshc.compiler.place;

import java.util.List;
import java.util.Set;
import org.meshc.compiler.place.floorplan.SearchHints;

/**
 * What the other states of a device ask of the one that is being placed.
 *
 * @param ports those that any state uses, which no light may be spilled into
 * @param netlists the {@linkplain Subcircuit#netlist netlists} that all states have. They are placed before the rest
 */
record OtherStates(Set<Integer> ports, Set<List<Object>> netlists, Embeddings embeddings, SearchHints hints) {
    static OtherStates none() {
        return new OtherStates(Set.of(), Set.of(), new Embeddings(), SearchHints.USUAL);
    }
}
