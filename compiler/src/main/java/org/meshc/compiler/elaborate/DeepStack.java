package org.meshc.compiler.elaborate;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import org.meshc.runtime.io.InputSnapshot;

/** Runs a recursive pass on a stack that holds the deepest program within the limits. Only what is used takes memory. */
public final class DeepStack {
    private static final long BYTES = 1L << 30;

    private DeepStack() {}

    private static final class DeepThread extends Thread {
        DeepThread(Runnable task) {
            super(null, task, "meshc-pass", BYTES);
        }
    }

    /** A thread that runs its passes itself. Starting one for each takes longer than a small program does. */
    public static Thread thread(Runnable task) {
        return new DeepThread(task);
    }

    static <T> T run(Supplier<T> pass) {
        if (Thread.currentThread() instanceof DeepThread) {
            return pass.get();
        }
        try {
            return CompletableFuture.supplyAsync(
                            pass, task -> thread(InputSnapshot.shared(task)).start())
                    .join();
        } catch (CompletionException wrapped) {
            if (wrapped.getCause() instanceof Error error) {
                throw error;
            }
            throw wrapped.getCause() instanceof RuntimeException failure ? failure : wrapped;
        }
    }
}
