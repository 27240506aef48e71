package org.meshc.runtime.cache;

import java.lang.ref.SoftReference;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** The values that were used last, up to a number, for as long as memory lasts. Safe for several threads. */
public final class LruCache<K, V> {
    private final Map<K, SoftReference<V>> entries = new LinkedHashMap<>(16, 0.75f, true);
    private final int capacity;

    public LruCache(int capacity) {
        this.capacity = capacity;
    }

    public synchronized Optional<V> find(K key) {
        return Optional.ofNullable(entries.get(key)).map(SoftReference::get);
    }

    public synchronized void put(K key, V value) {
        entries.put(key, new SoftReference<>(value));
        if (entries.size() > capacity) {
            entries.remove(entries.keySet().iterator().next());
        }
    }

    /** Two threads may do the same work at once: it may use all threads, so waiting for it could deadlock. */
    public V get(K key, Supplier<V> work) {
        return find(key).orElseGet(() -> {
            V value = work.get();
            put(key, value);
            return value;
        });
    }
}
