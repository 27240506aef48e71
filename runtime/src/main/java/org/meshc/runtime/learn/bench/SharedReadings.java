package org.meshc.runtime.learn.bench;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.meshc.runtime.cache.LruCache;
import org.meshc.runtime.freespace.bench.Bench;
import org.meshc.runtime.learn.DataPlan;
import org.meshc.runtime.learn.Workspace;
import org.meshc.runtime.learn.readings.Readings;

/** The camera readings that the points of a study share. The least recently used are dropped, so memory stays bounded. */
record SharedReadings(
        LruCache<Object, Readings> readings, Map<List<Object>, Integer> expected, Map<Bench, Integer> widest) {
    private static final long USUAL_BYTES = 1L << 30;

    static SharedReadings of(Workspace workspace) {
        return workspace.remembered(
                SharedReadings.class,
                "camera readings",
                () -> new SharedReadings(
                        new LruCache<>(Math.min(USUAL_BYTES, maxBytes())),
                        new ConcurrentHashMap<>(),
                        new ConcurrentHashMap<>()));
    }

    /** The most that one set of readings may take. The rest of memory is left for training. */
    static long maxBytes() {
        return Runtime.getRuntime().maxMemory() / 2;
    }

    /** Notes a point that is yet to run. */
    void expect(Bench bench, DataPlan plan, int channels) {
        Integer earlier = expected.putIfAbsent(List.of(bench, plan), channels);
        if (earlier != null) {
            widest.merge(bench, Math.max(earlier, channels), Math::max);
        }
    }

    /** The most channels that any point reads, or 0 unless several points put the same data through this bench. */
    int channels(Bench bench) {
        return widest.getOrDefault(bench, 0);
    }
}
