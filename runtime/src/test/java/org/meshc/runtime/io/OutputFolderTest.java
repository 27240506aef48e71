package org.meshc.runtime.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputFolderTest {
    @TempDir
    Path folder;

    /** Writes the same text to each file. */
    private OutputFolder.CommitSummary run(String text, String... names) {
        try (OutputFolder output = OutputFolder.open(folder)) {
            output.retire(folder.resolve("frames"));
            Stream.of(names).forEach(name -> OutputFile.writeString(output.staged(folder.resolve(name)), text));
            return output.commit();
        }
    }

    @Test
    void aMoveThatFailsUndoesTheOthers() throws IOException {
        run("old", "a", "frames/0");
        Files.writeString(folder.resolve("z"), "in the way");
        assertThatThrownBy(() -> run("new", "a", "b", "z/c"))
                .hasMessageContaining("has the name of one of its parent folders");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder(FileRecord.NAME, "a", "frames", "z");
        assertThat(folder.resolve("frames/0")).hasContent("old");
        assertThat(folder.resolve("a")).hasContent("old");
        assertThat(run("new", "a").diverted()).isEmpty();
    }

    @Test
    void runsThatFinishTogetherTakeTurns() throws IOException {
        String[] names = IntStream.range(0, 40).mapToObj(at -> "frames/" + at).toArray(String[]::new);
        for (int round = 0; round < 10; round++) {
            List<CompletableFuture<OutputFolder.CommitSummary>> runs = Stream.of("a", "b", "c")
                    .map(text ->
                            CompletableFuture.supplyAsync(() -> run(text, names), task -> new Thread(task).start()))
                    .toList();
            runs.forEach(run -> assertThat(run.join().diverted()).isEmpty());
            String last = Files.readString(folder.resolve(names[0]));
            Stream.of(names).forEach(name -> assertThat(folder.resolve(name)).hasContent(last));
            assertThat(folder.toFile().list()).containsExactlyInAnyOrder(FileRecord.NAME, "frames");
        }
    }

    @Test
    void aFileThatAnotherRunWroteMeanwhileIsNotTheUsers() {
        try (OutputFolder output = OutputFolder.open(folder)) {
            run("other", "a");
            output.expect(folder.resolve("a"));
            OutputFile.writeString(output.staged(folder.resolve("a")), "own");
            output.commit();
        }
        assertThat(folder.resolve("a")).hasContent("own");
    }

    @Test
    void aRunThatDoesNotFinishItsTurnIsNamed() throws IOException {
        Staging other = Staging.create(folder);
        assertThat(other.tryToMarkBusy(folder)).isEmpty();
        assertThatThrownBy(() -> OutputFolder.open(folder, Duration.ZERO))
                .hasMessageContainingAll(
                        "another run", "process " + ProcessHandle.current().pid());
        other.delete();
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void onlyItsOwnUnchangedFilesAreRetired() throws IOException {
        run("old", "frames/0", "frames/1", "frames/2");
        Files.writeString(folder.resolve("frames/1"), "edited");
        Files.writeString(folder.resolve("frames/notes"), "mine");
        run("new", "frames/0");
        assertThat(folder.resolve("frames").toFile().list()).containsExactlyInAnyOrder("0", "1", "notes");
    }

    @Test
    void aFileIsKnownByItsContentOnceItsTimeHasChanged() throws IOException {
        run("old", "copied", "edited");
        Files.writeString(folder.resolve("edited"), "odd");
        Files.setLastModifiedTime(folder.resolve("edited"), FileTime.fromMillis(0));
        Files.setLastModifiedTime(folder.resolve("copied"), FileTime.fromMillis(0));
        assertThat(run("new", "copied", "edited").diverted())
                .isEqualTo(Map.of(folder.resolve("edited"), folder.resolve("edited-2")));
        assertThat(folder.resolve("copied")).hasContent("new");
        assertThat(folder.resolve("edited")).hasContent("odd");
    }

    @Test
    void aDamagedRecordLosesNothing() throws IOException {
        run("old", "a");
        Files.write(folder.resolve(FileRecord.NAME), new byte[] {-1, 0, '\n', '1', ' ', '1', ' ', '1', ' ', 0});
        run("new", "a");
        assertThat(folder.resolve("a")).hasContent("old");
    }

    @Test
    void aRunThatWasKilledWhileMovingItsFilesIsFinishedByTheNext() throws IOException {
        run("old", "a", "b");
        Path killed = folder.resolve(".meshc-partial-0-0-0");
        for (String name : List.of("lock", "whole/a", "whole/b")) {
            OutputFile.writeString(killed.resolve(name), "new");
        }
        Files.move(
                folder.resolve("a"),
                Files.createDirectory(killed.resolve("replaced")).resolve("a"));
        OutputFolder.open(folder).close();
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder(FileRecord.NAME, "a", "b");
        assertThat(List.of(folder.resolve("a"), folder.resolve("b")))
                .allSatisfy(file -> assertThat(file).hasContent("new"));
    }

    @Test
    void aKillBetweenTheOldRecordAndTheNewLosesNoEntry() throws IOException {
        run("old", "a", "other");
        Path killed = folder.resolve(".meshc-partial-0-0-0");
        for (String name : List.of("lock", "whole/a")) {
            OutputFile.writeString(killed.resolve(name), "new");
        }
        Path replaced = Files.createDirectory(killed.resolve("replaced"));
        for (String name : List.of("a", FileRecord.NAME)) {
            Files.move(folder.resolve(name), replaced.resolve(name));
        }
        assertThat(run("newer", "a", "other").diverted()).isEmpty();
        assertThat(folder.resolve("other")).hasContent("newer");
    }

    @Test
    void aRunThatGotNoLockIsNeverTakenForAbandoned() throws IOException {
        Staging lockless = Staging.create(folder, file -> false);
        Files.writeString(lockless.partial().resolve("a"), "unfinished");
        // Under this name it is another process's, and nothing holds its files.
        Path other = Files.move(lockless.partial().resolveSibling(""), folder.resolve(".meshc-partial-0-0-0"));
        run("new", "a");
        assertThat(other.resolve("partial/a")).hasContent("unfinished");
        assertThat(folder.resolve("a")).hasContent("new");
        lockless.delete();
    }

    @Test
    void aRunThatGotNoLockStillCommitsAndClearsUp() throws IOException {
        Staging lockless = Staging.create(folder, file -> false);
        Files.writeString(lockless.partial().resolve("a"), "done");
        Files.move(lockless.partial(), lockless.whole());
        new Commit(folder, lockless, Set.of()).run(List.of(), true);
        lockless.delete();
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder(FileRecord.NAME, "a");
        assertThat(folder.resolve("a")).hasContent("done");
    }

    @Test
    void aFileThatIsNotInTheRecordIsTheUsersWhateverItHolds() throws IOException {
        run("same", "a", "frames/0");
        Files.delete(folder.resolve(FileRecord.NAME));
        try (OutputFolder output = OutputFolder.open(folder)) {
            assertThatThrownBy(() -> output.expect(folder.resolve("a")))
                    .hasMessageContainingAll("no record", "move it");
        }
        assertThat(run("same", "a").diverted()).isEqualTo(Map.of(folder.resolve("a"), folder.resolve("a-2")));
        assertThat(folder.resolve("frames/0")).hasContent("same");
    }

    @Test
    void twoRunsMayShareAFolder() {
        try (OutputFolder slow = OutputFolder.open(folder)) {
            OutputFile.writeString(slow.staged(folder.resolve("slow")), "slow");
            run("quick", "quick");
            assertThat(folder.resolve("slow")).doesNotExist();
            assertThat(slow.commit().notRenewed()).containsExactly("quick");
        }
        assertThat(run("again", "slow", "quick").diverted()).isEmpty();
    }

    @Test
    void aRunThatDoesNotCommitLeavesNoFolder() {
        try (OutputFolder output = OutputFolder.open(folder.resolve("a/b"))) {
            OutputFile.writeString(output.staged(folder.resolve("a/b/c")), "text");
        }
        assertThat(folder).isEmptyDirectory();
    }
}
