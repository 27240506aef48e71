package org.meshc.runtime.cache;

import java.lang.ref.SoftReference;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The most recently used values, up to a total weight, for as long as memory lasts. A value weighs 1 unless it is given a
 * weight. Safe for several threads.
 */
public final class LruCache<K, V> {
    private record Weighted<V>(SoftReference<V> value, long weight) {}

    private final Map<K, Weighted<V>> entries = new LinkedHashMap<>(16, 0.75f, true);
    private final long capacity;
    private long weight;

    public LruCache(long capacity) {
        this.capacity = capacity;
    }

    public synchronized Optional<V> find(K key) {
        return Optional.ofNullable(entries.get(key)).map(entry -> entry.value.get());
    }

    public void put(K key, V value) {
        put(key, value, 1);
    }

    public V get(K key, Supplier<V> work) {
        return get(key, 1, work);
    }

    /** Holds no lock during the work, which may use all threads. So two threads may both do it; both get the first result. */
    public V get(K key, long valueWeight, Supplier<V> work) {
        return find(key).orElseGet(() -> putIfAbsent(key, work.get(), valueWeight));
    }

    private synchronized V putIfAbsent(K key, V value, long valueWeight) {
        V kept = find(key).orElse(value);
        put(key, kept, valueWeight);
        return kept;
    }

    /** The newest value stays, whatever its weight. */
    private synchronized void put(K key, V value, long valueWeight) {
        Weighted<V> replaced = entries.put(key, new Weighted<>(new SoftReference<>(value), valueWeight));
        weight += valueWeight - (replaced == null ? 0 : replaced.weight);
        for (Iterator<Weighted<V>> oldest = entries.values().iterator();
                weight > capacity && entries.size() > 1;
                oldest.remove()) {
            weight -= oldest.next().weight;
        }
    }
}
