package org.meshc.runtime.task;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ParallelTest {
    @Test
    void resultsComeInOrderOnAnyNumberOfThreads() {
        for (int threads = 1; threads <= 4; threads++) {
            List<Integer> emitted = new ArrayList<>();
            List<Integer> squares = Parallel.limitedTo(threads, () -> {
                Parallel.<Integer, Integer>stream(100, () -> 0, (space, index) -> index * index, emitted::add);
                return Parallel.map(100, index -> index * index);
            });

            assertThat(squares)
                    .isEqualTo(emitted)
                    .isEqualTo(IntStream.range(0, 100)
                            .mapToObj(index -> index * index)
                            .toList());
        }
    }

    @Test
    void theEarliestFailureIsThrown() {
        assertThatThrownBy(() -> Parallel.forEach(40, index -> {
                    if (index >= 7) {
                        throw new IllegalStateException("task " + index);
                    }
                }))
                .hasMessage("task 7");
    }

    /** The caller may free what the tasks write to as soon as the call has ended. */
    @Test
    void afterAnErrorNoTaskIsStillRunningOrStarts() {
        AtomicInteger started = new AtomicInteger();
        AtomicInteger ended = new AtomicInteger();

        assertThatThrownBy(() -> Parallel.limitedTo(
                        4,
                        () -> Parallel.map(400, index -> {
                            if (index == 3) {
                                throw new OutOfMemoryError("task 3");
                            }
                            started.incrementAndGet();
                            LockSupport.parkNanos(20_000_000);
                            return ended.incrementAndGet();
                        })))
                .isInstanceOf(OutOfMemoryError.class);

        assertThat(ended.get()).isEqualTo(started.get()).isLessThan(399);
    }
}
