package org.meshc.cli.shell;

import java.io.PrintStream;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;
import org.meshc.runtime.data.Task;
import org.meshc.runtime.task.Progress;

/** One line on a terminal, which shows the newest job that has lasted long enough to be worth watching. */
public final class ProgressBars implements Progress {
    private static final Duration PATIENCE = Duration.ofMillis(400);
    private static final int REDRAW_MILLISECONDS = 100;
    private static final int WIDTH = 78;

    private final PrintStream terminal;
    private final Duration patience;
    private @Nullable Job shown;

    ProgressBars(PrintStream terminal, Duration patience) {
        this.terminal = terminal;
        this.patience = patience;
    }

    /** Bars if a person is watching, and otherwise nothing. */
    public static Progress on(Streams streams) {
        return streams.interactive() ? new ProgressBars(streams.err(), PATIENCE) : Progress.SILENT;
    }

    @Override
    public Task start(String title, long steps) {
        Job job = new Job(title, steps);
        // A job's first step may be a long one.
        CompletableFuture.delayedExecutor(patience.toNanos(), TimeUnit.NANOSECONDS, Runnable::run)
                .execute(() -> job.advance(0));
        return job;
    }

    private final class Job implements Task {
        private final String title;
        private final long steps;
        private final long started = System.nanoTime();
        private long done;
        private @Nullable ProgressBar bar;

        Job(String title, long steps) {
            this.title = title;
            this.steps = steps;
        }

        @Override
        public void advance(long more) {
            synchronized (ProgressBars.this) {
                done += more;
                Duration elapsed = Duration.ofNanos(System.nanoTime() - started);
                if (bar != null) {
                    bar.stepTo(done);
                } else if (done < steps
                        && elapsed.compareTo(patience) >= 0
                        && (shown == null || shown.started - started < 0)) {
                    show(elapsed);
                }
            }
        }

        private void show(Duration elapsed) {
            if (shown != null) {
                shown.hide();
            }
            shown = this;
            bar = new ProgressBarBuilder()
                    .setTaskName(title)
                    .setInitialMax(steps)
                    .startsFrom(done, elapsed)
                    .setStyle(ProgressBarStyle.ASCII)
                    .setUpdateIntervalMillis(REDRAW_MILLISECONDS)
                    .setConsumer(new Line(terminal))
                    .clearDisplayOnFinish()
                    .build();
        }

        @Override
        public void close() {
            synchronized (ProgressBars.this) {
                done = steps;
                hide();
            }
        }

        private void hide() {
            if (bar != null) {
                bar.close();
                bar = null;
                shown = null;
            }
        }
    }

    /** Leaves the cursor on the line that it cleared, so that a finished bar takes no room. */
    private static final class Line extends ConsoleProgressBarConsumer {
        Line(PrintStream terminal) {
            super(terminal, WIDTH);
        }

        @Override
        public void close() {}
    }
}
