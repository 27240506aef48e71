package org.meshc.compiler.place.elm;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.Supplier;
import org.meshc.runtime.cache.LruCache;

/**
 * Remembers what each search found. A search does not see the lasers, the detectors or the scale of the loss, so a study
 * of those pays for one. Safe for several threads, though two may run the same search at once.
 */
public final class AnnealingCache {
    private record Problem(SearchGraph graph) {
        private Object[] contents() {
            return new Object[] {
                graph.pipeline, graph.mates, graph.rest, graph.mutable,
                graph.mayEncode, graph.outlets, graph.maySupply, graph.amplitudes
            };
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Problem problem && Arrays.deepEquals(contents(), problem.contents());
        }

        @Override
        public int hashCode() {
            return Arrays.deepHashCode(contents());
        }
    }

    private static final int CAPACITY = 256;

    private final LruCache<Problem, Optional<ScoredCandidate>> found = new LruCache<>(CAPACITY);

    Optional<ScoredCandidate> recall(SearchGraph graph, Supplier<Optional<ScoredCandidate>> search) {
        return found.get(new Problem(graph), search);
    }
}
