package org.meshc.runtime.task;

/** Where long jobs report their progress. Implementations are safe to call from any thread. */
public interface Progress {
    /** Shows nothing. */
    Progress SILENT = (title, steps) -> new Task() {
        @Override
        public void advance(long done) {}

        @Override
        public void close() {}
    };

    Task start(String title, long steps);

    /** One running job. */
    interface Task extends AutoCloseable {
        void advance(long done);

        @Override
        void close();
    }
}
