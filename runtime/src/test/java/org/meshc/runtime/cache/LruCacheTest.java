package org.meshc.runtime.cache;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class LruCacheTest {
    @Test
    void theLeastRecentlyUsedGoFirstAndTheNewestAlwaysStays() {
        LruCache<String, String> cache = new LruCache<>(10);
        cache.get("a", 4, () -> "A");
        cache.get("b", 4, () -> "B");
        cache.find("a");
        cache.get("c", 4, () -> "C");
        assertThat(Stream.of("a", "b", "c").flatMap(key -> cache.find(key).stream()))
                .containsExactly("A", "C");

        cache.get("d", 50, () -> "D");
        assertThat(Stream.of("a", "c", "d").flatMap(key -> cache.find(key).stream()))
                .containsExactly("D");
    }

    @Test
    @Timeout(30)
    void workMayWaitForAnotherThreadThatAsksForTheSameKey() {
        LruCache<String, String> cache = new LruCache<>(1);

        String result = cache.get(
                "key",
                () -> "outer, after "
                        + CompletableFuture.supplyAsync(() -> cache.get("key", () -> "inner"))
                                .join());

        assertThat(result).isEqualTo("inner");
    }
}
