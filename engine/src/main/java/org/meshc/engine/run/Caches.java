package org.meshc.engine.run;

import java.util.Optional;
import org.meshc.compiler.Compiler;
import org.meshc.compiler.CompilerCache;
import org.meshc.compiler.Request;
import org.meshc.compiler.elaborate.Program;
import org.meshc.runtime.cache.LruCache;
import org.meshc.runtime.cache.Store;
import org.meshc.runtime.cache.UserCache;
import org.meshc.runtime.data.Dataset;
import org.meshc.runtime.learn.Workspace;
import org.meshc.runtime.task.Progress;

/** What an engine keeps from one request to the next. All of it is bounded, and keyed by content. */
public final class Caches {
    private static final int DATASETS = 8;

    private final CompilerCache compiler = new CompilerCache();
    private final Store disk = UserCache.configured();
    private final Optional<LruCache<Object, Dataset>> datasets;

    private Caches(Optional<LruCache<Object, Dataset>> datasets) {
        this.datasets = datasets;
    }

    public static Caches lasting() {
        return new Caches(Optional.of(new LruCache<>(DATASETS)));
    }

    /** Keeps no data, and so spends no time on hashing them. */
    public static Caches forOneRequest() {
        return new Caches(Optional.empty());
    }

    public Compiler compiler(Program program, Request request, Progress progress) {
        return new Compiler(program, request, compiler.backedBy(disk), progress);
    }

    /** With a study's own store, which forgets nothing, in front of the user's cache. */
    public Compiler compiler(Program program, Request request, Store own, Progress progress) {
        return new Compiler(
                program, request, compiler.backedBy(own.equals(Store.NONE) ? disk : own.before(disk)), progress);
    }

    /** For one request. */
    public Workspace workspace(Progress progress) {
        return Workspace.of(progress, datasets);
    }
}
