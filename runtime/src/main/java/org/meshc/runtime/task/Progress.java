package org.meshc.runtime.task;

/** Where long jobs say how far they are. Implementations are safe to call from any thread. */
public interface Progress {
    /** Shows nothing. */
    Progress SILENT = (title, steps) -> new Task() {
        @Override
        public void advance(long done) {}

        @Override
        public void close() {}
    };

    Task start(String title, long steps);

    /** One job under way. */
    interface Task extends AutoCloseable {
        void advance(long done);

        @Override
        void close();
    }
}
