package org.meshc.runtime.learn;

import java.lang.ref.SoftReference;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.meshc.runtime.cache.LruCache;
import org.meshc.runtime.data.Dataset;
import org.meshc.runtime.io.ContentHash;
import org.meshc.runtime.task.Progress;

/** What the points of a study share: somewhere to show progress, and a memory of work already done. */
public final class Workspace {
    private static final class Slot {
        private SoftReference<Object> value = new SoftReference<>(null);

        synchronized Object get(Supplier<?> work) {
            Object known = value.get();
            if (known == null) {
                known = work.get();
                value = new SoftReference<>(known);
            }
            return known;
        }
    }

    private final Progress progress;
    private final Map<List<Object>, Slot> slots;
    private final Optional<LruCache<Object, Dataset>> datasets;

    public Workspace(Progress progress) {
        this(progress, Optional.empty());
    }

    /** Takes the data sets that outlast it, if any do. */
    public Workspace(Progress progress, Optional<LruCache<Object, Dataset>> datasets) {
        this(progress, new ConcurrentHashMap<>(), datasets);
    }

    private Workspace(Progress progress, Map<List<Object>, Slot> slots, Optional<LruCache<Object, Dataset>> datasets) {
        this.progress = progress;
        this.slots = slots;
        this.datasets = datasets;
    }

    public Progress progress() {
        return progress;
    }

    /** The same memory, for small jobs whose progress is not worth showing. */
    public Workspace silent() {
        return new Workspace(Progress.SILENT, slots, datasets);
    }

    /**
     * Does the work, unless it was done for an equal key and memory has not run short since. The key must hold all that
     * the result depends on.
     */
    public <T> T remembered(Class<T> type, Object key, Supplier<T> work) {
        return type.cast(
                slots.computeIfAbsent(List.of(type, key), unseen -> new Slot()).get(work));
    }

    /** Reads a data set once. An earlier workspace's serves only if the key is equal and these files have the same content. */
    public Dataset dataset(List<Path> files, Object key, Supplier<Dataset> read) {
        return remembered(
                Dataset.class,
                key,
                () -> datasets.map(kept -> recall(kept, files, key, read)).orElseGet(read));
    }

    private static Dataset recall(
            LruCache<Object, Dataset> kept, List<Path> files, Object key, Supplier<Dataset> read) {
        return ContentHash.of(files)
                .map(content -> kept.get(List.of(key, content), read))
                .orElseGet(read);
    }
}
