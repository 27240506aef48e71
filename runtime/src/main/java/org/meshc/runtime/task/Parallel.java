package org.meshc.runtime.task;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.BiFunction;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.meshc.runtime.io.InputSnapshot;

/** Spreads numbered tasks over the threads that the user allows. Calls may nest. */
public final class Parallel {
    private Parallel() {}

    /** Runs a job, within which at most this many threads work at once. */
    public static <T> T limitedTo(int threads, Supplier<T> job) {
        // Unlike the usual workers, these keep the caller's class loader, through which picture formats are found.
        ForkJoinPool pool = new ForkJoinPool(threads, own -> new ForkJoinWorkerThread(own) {}, null, false);
        try {
            AtomicReference<T> result = new AtomicReference<>();
            pool.submit(InputSnapshot.shared(() -> result.set(job.get()))).join();
            return Objects.requireNonNull(result.get());
        } finally {
            pool.shutdown();
        }
    }

    /** How many threads the current job may use. */
    public static int threads() {
        ForkJoinPool pool = ForkJoinTask.getPool();
        return pool == null || pool.equals(ForkJoinPool.commonPool())
                ? Runtime.getRuntime().availableProcessors()
                : pool.getParallelism();
    }

    /**
     * Runs tasks {@code 0..count}, handing them out in order. If some fail, no more are started. Once all that run have
     * ended, the failure of the earliest is thrown, as it would be on one thread.
     */
    public static void forEach(int count, IntConsumer task) {
        if (count == 1) {
            task.accept(0);
            return;
        }
        AtomicInteger next = new AtomicInteger();
        NavigableMap<Integer, Throwable> failures = new ConcurrentSkipListMap<>();
        Runnable worker = InputSnapshot.shared(() -> {
            for (int index = next.getAndIncrement(); index < count; index = next.getAndIncrement()) {
                try {
                    task.accept(index);
                } catch (RuntimeException | Error failure) {
                    next.set(count);
                    failures.put(index, failure);
                }
            }
        });
        IntStream.range(0, Math.min(count, threads())).parallel().forEach(unused -> worker.run());
        if (!failures.isEmpty()) {
            Throwable earliest = failures.firstEntry().getValue();
            if (earliest instanceof Error error) {
                throw error;
            }
            throw (RuntimeException) earliest;
        }
    }

    /**
     * Computes tasks {@code 0..count} side by side and emits their results strictly in order, so that a long job can
     * stream to a file. A workspace serves one task at a time, until its result is emitted. Neither step may start
     * parallel work of its own.
     */
    public static <W, T> void stream(
            int count, Supplier<W> workspace, BiFunction<W, Integer, T> compute, Emitter<T> emit) {
        Queue<W> idle = new ConcurrentLinkedQueue<>();
        Semaphore[] turns = new Semaphore[count + 1];
        Arrays.setAll(turns, index -> new Semaphore(index == 0 ? 1 : 0));
        AtomicInteger emitted = new AtomicInteger();
        forEach(count, index -> {
            try {
                W space = Objects.requireNonNullElseGet(idle.poll(), workspace);
                T result = compute.apply(space, index);
                turns[index].acquireUninterruptibly();
                if (emitted.get() == index) {
                    emit.accept(result);
                    emitted.incrementAndGet();
                }
                idle.add(space);
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            } finally {
                turns[index + 1].release();
            }
        });
    }

    /** Runs a task for each block of rows, which it gives with the position of its first row. */
    public static void inBlocks(int[] rows, int size, ObjIntConsumer<int[]> task) {
        forEach(
                (rows.length + size - 1) / size,
                block -> task.accept(
                        Arrays.copyOfRange(rows, block * size, Math.min(rows.length, (block + 1) * size)),
                        block * size));
    }

    /** Takes the result of one task. */
    @FunctionalInterface
    public interface Emitter<T> {
        void accept(T result) throws IOException;
    }

    /** The results of tasks {@code 0..count}, in order. */
    public static <T> List<T> map(int count, IntFunction<T> task) {
        AtomicReferenceArray<T> results = new AtomicReferenceArray<>(count);
        forEach(count, index -> results.set(index, task.apply(index)));
        return IntStream.range(0, count).mapToObj(results::get).toList();
    }
}
