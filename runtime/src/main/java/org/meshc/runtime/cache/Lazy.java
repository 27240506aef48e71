package org.meshc.runtime.cache;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value that is computed when it is first asked for. No lock is held, so threads that race may each compute it. */
public final class Lazy<T> {
    private final Supplier<T> work;
    private volatile @Nullable T value;

    public Lazy(Supplier<T> work) {
        this.work = work;
    }

    public T get() {
        T known = value;
        if (known == null) {
            known = work.get();
            value = known;
        }
        return known;
    }
}
