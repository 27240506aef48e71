package org.meshc.compiler.place.elm;

import java.util.Optional;
import org.meshc.runtime.cache.LruCache;

/**
 * Remembers what each search found. A search does not see the lasers, the detectors or the scale of the loss, so a study
 * of those pays for one. Safe for several threads, though two may run the same search at once.
 */
public final class AnnealingCache {
    private static final int CAPACITY = 256;

    final LruCache<PipelineProblem, Optional<ScoredStates>> found = new LruCache<>(CAPACITY);
}
