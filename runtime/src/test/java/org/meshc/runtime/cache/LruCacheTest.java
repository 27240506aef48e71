package org.meshc.runtime.cache;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LruCacheTest {
    @Test
    void theValueThatWasUsedLongestAgoGivesWay() {
        LruCache<String, String> cache = new LruCache<>(2);
        cache.put("a", "first");
        cache.put("b", "second");
        assertThat(cache.get("a", () -> "again")).isEqualTo("first");
        cache.put("c", "third");

        assertThat(Stream.of("a", "b", "c").flatMap(key -> cache.find(key).stream()))
                .containsExactly("first", "third");
    }
}
