package org.meshc.engine.study;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JournalTest {
    private static final String POINT = "ab".repeat(32);
    private static final List<String> NAMES = List.of("a.csv", "b.csv");

    @TempDir
    Path folder;

    private Journal finished() throws IOException {
        Path staged = Files.createDirectory(folder.resolve("staged"));
        for (String name : NAMES) {
            Files.writeString(staged.resolve(name), "rows of " + name);
        }
        Journal journal = new Journal(folder.resolve(Journal.NAME).resolve("train"));
        journal.keep(POINT, staged, NAMES);
        return journal;
    }

    @Test
    void aFinishedPointTravelsToAnotherJournal() throws IOException {
        Journal other = new Journal(folder.resolve("other"));

        other.unpack(finished().pack());

        assertThat(other.restore(POINT, folder.resolve("out"), () -> NAMES)).isTrue();
        assertThat(folder.resolve("out/b.csv")).hasContent("rows of b.csv");
    }

    @Test
    void aPointWithADamagedOrUnwantedFileGivesNoFiles() throws IOException {
        Journal journal = finished();
        assertThat(journal.restore(POINT, folder.resolve("out"), () -> List.of("a.csv")))
                .isFalse();

        Files.writeString(journal.folder().resolve(POINT + "-1"), "rows of x.csv");

        assertThat(journal.restore(POINT, folder.resolve("out"), () -> NAMES)).isFalse();
        assertThat(folder.resolve("out")).isEmptyDirectory();
    }

    @Test
    void deletingLeavesTheUsersFiles() throws IOException {
        Journal journal = finished();
        Path notes = Files.writeString(journal.folder().resolve("notes.txt"), "mine");

        journal.delete();

        assertThat(journal.has(POINT)).isFalse();
        assertThat(journal.folder().toFile().list())
                .containsExactly(notes.getFileName().toString());
    }
}
