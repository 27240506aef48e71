package org.meshc.cli.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.meshc.runtime.task.Progress;

class ProgressBarsTest {
    private static String shown(Duration patience) {
        ByteArrayOutputStream terminal = new ByteArrayOutputStream();
        Progress bars = new ProgressBars(new PrintStream(terminal, true, StandardCharsets.UTF_8), patience);
        try (Progress.Task task = bars.start("training", 4)) {
            task.advance(1);
            task.advance(2);
        }
        return terminal.toString(StandardCharsets.UTF_8);
    }

    @Test
    void aLongJobShowsABarAndLeavesNoLineBehind() {
        assertThat(shown(Duration.ZERO)).contains("training", "3/4").doesNotContain("\n");
    }

    @Test
    void aShortJobShowsNothing() {
        assertThat(shown(Duration.ofHours(1))).isEmpty();
    }
}
