package org.meshc.compiler;

import org.meshc.compiler.fit.CircuitFitter;
import org.meshc.runtime.cache.Memo;
import org.meshc.runtime.cache.Store;

/** The placements and fits that one compiler leaves for the next: in memory, and behind that in a store. */
public record CompilerCache(Placements placements, CircuitFitter fits, Memo stored) {
    public CompilerCache() {
        this(new Placements(), new CircuitFitter(), Memo.NONE);
    }

    /** The same memory, in front of a store that other processes may have filled. */
    public CompilerCache backedBy(Store store) {
        return new CompilerCache(placements, fits, Memo.of(store));
    }
}
