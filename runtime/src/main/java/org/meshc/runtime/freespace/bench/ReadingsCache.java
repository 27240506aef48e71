package org.meshc.runtime.freespace.bench;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Supplier;
import org.meshc.runtime.learn.DataPlan;
import org.meshc.runtime.learn.Workspace;
import org.meshc.runtime.learn.readings.Readings;

/** The readings that the points of a study share. The oldest make way, so that a long study does not fill memory. */
final class ReadingsCache {
    private static final long USUAL_BYTES = 1L << 30;

    private record Item(Readings readings, long bytes) {}

    private final Map<List<Object>, Integer> expected = new HashMap<>();
    private final Map<Bench, Integer> sharedChannels = new HashMap<>();
    private final Map<Object, Item> items = new LinkedHashMap<>();

    static ReadingsCache of(Workspace workspace) {
        return workspace.remembered(ReadingsCache.class, "camera readings", ReadingsCache::new);
    }

    /** The most that one set of readings may take. The rest of memory is left for training. */
    static long maxBytes() {
        return Runtime.getRuntime().maxMemory() / 2;
    }

    /** Notes a point that is yet to run. */
    synchronized void expect(Bench bench, DataPlan plan, int channels) {
        Integer earlier = expected.putIfAbsent(List.of(bench, plan), channels);
        if (earlier != null) {
            sharedChannels.merge(bench, Math.max(earlier, channels), Math::max);
        }
    }

    /** The most channels that any point reads, if several points put the same data through this bench. */
    synchronized OptionalInt sharedChannels(Bench bench) {
        Integer channels = sharedChannels.get(bench);
        return channels == null ? OptionalInt.empty() : OptionalInt.of(channels);
    }

    synchronized Readings get(Object key, long bytes, Supplier<Readings> work) {
        if (!items.containsKey(key)) {
            long room = Math.min(USUAL_BYTES, maxBytes()) - bytes;
            while (!items.isEmpty()
                    && items.values().stream().mapToLong(Item::bytes).sum() > room) {
                items.remove(items.keySet().iterator().next());
            }
        }
        return items.computeIfAbsent(key, unseen -> new Item(work.get(), bytes)).readings();
    }
}
