package org.meshc.runtime.learn;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.meshc.runtime.cache.LruCache;
import org.meshc.runtime.data.Dataset;
import org.meshc.runtime.io.ContentHash;
import org.meshc.runtime.task.Progress;

/**
 * What the points of a study share: a place to show progress, and the results of work already done.
 *
 * @param datasets those that outlast the workspace, if any do
 */
public record Workspace(
        Progress progress, LruCache<Object, Object> results, Optional<LruCache<Object, Dataset>> datasets) {
    public static Workspace of(Progress progress, Optional<LruCache<Object, Dataset>> datasets) {
        return new Workspace(progress, new LruCache<>(Long.MAX_VALUE), datasets);
    }

    /** For one job, which shows no progress. */
    public static Workspace quiet() {
        return of(Progress.SILENT, Optional.empty());
    }

    /** The same results, for small jobs whose progress is not worth showing. */
    public Workspace silent() {
        return new Workspace(Progress.SILENT, results, datasets);
    }

    /**
     * Does the work, unless it was done for an equal key and memory has not run short since. The key must hold all that the
     * result depends on.
     */
    public <T> T remembered(Class<T> type, Object key, Supplier<T> work) {
        return type.cast(results.get(List.of(type, key), work::get));
    }

    /** Reads a data set once. An earlier workspace's serves only if the key is equal and these files have the same content. */
    public Dataset dataset(List<Path> files, Object key, Supplier<Dataset> read) {
        return remembered(
                Dataset.class,
                key,
                () -> datasets.flatMap(kept ->
                                ContentHash.of(files).map(content -> kept.get(List.of(key, content), read)))
                        .orElseGet(read));
    }
}
