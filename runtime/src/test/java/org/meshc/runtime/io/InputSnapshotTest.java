package org.meshc.runtime.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.meshc.runtime.task.Parallel;

class InputSnapshotTest {
    @TempDir
    Path folder;

    private static String read(Path file) {
        try {
            return Utf8.read(file);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Test
    void everyThreadOfARunSeesTheFirstContentAndTheNextRunTheNew() {
        Path file = folder.resolve("rows.csv");
        OutputFile.writeString(file, "old");
        Optional<String> hash = ContentHash.of(List.of(folder));

        InputSnapshot.during(() -> {
            assertThat(ContentHash.of(List.of(folder))).isEqualTo(hash);
            OutputFile.writeString(file, "new");
            OutputFile.writeString(folder.resolve("more.csv"), "more");

            assertThat(Parallel.limitedTo(3, () -> Parallel.map(50, task -> read(file))))
                    .containsOnly("old");
            assertThat(ContentHash.of(List.of(folder))).isEqualTo(hash);
        });

        InputSnapshot.during(() -> assertThat(read(file)).isEqualTo("new"));
        assertThat(ContentHash.of(List.of(folder))).isPresent().isNotEqualTo(hash);
    }

    @Test
    void aFileTooLargeToHoldMustNotChange() {
        Path file = folder.resolve("rows.csv");
        OutputFile.writeString(file, "old rows");

        InputSnapshot.during(4, () -> {
            assertThat(read(file)).isEqualTo(read(file)).isEqualTo("old rows");
            OutputFile.writeString(file, "other rows");

            assertThatThrownBy(() -> read(file)).hasMessageContaining("changed during this run");
        });
    }
}
