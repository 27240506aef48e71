package org.meshc.engine.study;

import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.function.Consumer;

/** Other machines, which share no disk with this one. Where a module on the class path provides one, studies run on it. */
public interface Cluster {
    /** Work that may be run anywhere, and more than once. */
    interface Task<T extends Serializable> extends Serializable {
        /**
         * Does the work on the machine that it was sent to.
         *
         * @param inputs a folder with the archive's content, which is only read
         * @param scratch a folder to work in
         */
        T run(Path inputs, Path scratch) throws IOException;

        /** The result where the machine cannot do the work, for this reason. */
        T declined(String reason);
    }

    static Optional<Cluster> find() {
        return ServiceLoader.load(Cluster.class, Cluster.class.getClassLoader()).findFirst();
    }

    /** Runs every task with a copy of this zip archive, and hands over each result as it comes, one at a time. */
    <T extends Serializable> void run(Path archive, List<? extends Task<T>> tasks, Consumer<T> done);
}
