package org.meshc.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.meshc.engine.Engine;
import org.meshc.engine.ProgramRequest;
import org.meshc.engine.Simulation;
import org.meshc.engine.run.Caches;
import org.meshc.engine.run.Observer;
import org.meshc.engine.study.Journal;
import org.meshc.runtime.io.ContentHash;
import org.meshc.runtime.task.Parallel;
import org.meshc.runtime.task.Progress;

/** A study that was stopped, and is run again, against one that never was. */
class ResumedStudyTest {
    private static final String MESH = """
        param nodes = 4
        circuit elm CHIP {
          laser(1550 nm, power = 10 dBm) -> splitter(5) -> encoder(4, references = 1) -> random(nodes) -> detector(nodes)
          require dynamic_range >= 1 dB
        }
        train elm for nodes in [4, 5, 6] {
          data = table("iris.csv")
          repeats = 2
          MORE
        }
        """;
    private static final String PLAIN = MESH.replace("CHIP", "").replace("MORE", "");
    private static final Map<String, String> PROGRAMS = Map.of(
            "plain",
            PLAIN,
            "evolved",
            MESH.replace("CHIP", "on custom(imperfections = imperfect(phase = 0.2, chips = 3))")
                    .replace("MORE", "optimize = evolve(population = 4, generations = 2)"),
            "bench",
            """
            param channels = 8
            bench speckle {
              laser(532 nm, power = 100 mW) -> slm(4, 4, pitch = 400 um) -> lens(150 mm) -> cameras([plane(oversample = 2)])
            }
            train speckle for channels in [8, 12, 16] {
              data = table("iris.csv")
              channels = channels
              repeats = 2
            }
            """);

    @TempDir
    Path folder;

    /** Hears how a study goes, and stops it once it has finished enough points. */
    private final class Watcher implements Observer, Progress.Task {
        final List<String> remarks = new ArrayList<>();
        final int stopAfter;
        int restored;

        Watcher(int stopAfter) {
            this.stopAfter = stopAfter;
        }

        @Override
        public Progress progress() {
            return (title, steps) -> title.equals("training") ? this : Progress.SILENT.start(title, steps);
        }

        /** Training moves the bar step by step, and a point that is restored moves it at once. */
        @Override
        public void advance(long done) {
            restored += done > 1 ? 1 : 0;
            if (journal().stream()
                            .filter(file -> file.toString().endsWith("-0"))
                            .count()
                    >= stopAfter) {
                throw new CancellationException();
            }
        }

        @Override
        public void close() {}

        @Override
        public void remark(String sentence) {
            remarks.add(sentence);
        }

        Watcher run(ProgramRequest request) {
            Parallel.limitedTo(
                            1, () -> new Engine(this, Caches.forOneRequest()).run(request, Simulation.DEFAULT, out()))
                    .orThrow();
            return this;
        }
    }

    private Path out() {
        return folder.resolve("out");
    }

    private static List<Path> files(Path root) {
        try (Stream<Path> paths = Files.exists(root) ? Files.walk(root) : Stream.empty()) {
            return paths.filter(Files::isRegularFile).sorted().toList();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private List<Path> journal() {
        return files(out().resolve(Journal.NAME));
    }

    /** Takes the output away, and gives its content. */
    private Map<Path, String> takeOutput() throws IOException {
        Map<Path, String> contents = new TreeMap<>();
        for (Path file : files(out())) {
            if (!file.endsWith(".meshc-files")) {
                contents.put(file, ContentHash.of(List.of(file)).orElseThrow());
            }
            Files.delete(file);
        }
        return contents;
    }

    private ProgramRequest stoppedAfterTwo(String program) throws IOException {
        Files.copy(Meshc.ROOT.resolve("examples/data/iris.csv"), folder.resolve("iris.csv"));
        ProgramRequest request = ProgramRequest.of(Meshc.program(folder, program));
        assertThatThrownBy(() -> new Watcher(2).run(request)).isInstanceOf(CancellationException.class);
        return request;
    }

    private Watcher resume(ProgramRequest request) throws IOException {
        Watcher resumed = new Watcher(Integer.MAX_VALUE).run(request);
        assertThat(out().resolve(Journal.NAME)).doesNotExist();
        Map<Path, String> files = takeOutput();
        assertThat(new Watcher(Integer.MAX_VALUE).run(request).restored).isZero();
        assertThat(files).containsKey(out().resolve("report.html")).isEqualTo(takeOutput());
        return resumed;
    }

    @ParameterizedTest
    @ValueSource(strings = {"plain", "evolved", "bench"})
    void itTrainsOnlyWhatIsLeftAndGivesTheSameFiles(String name) throws IOException {
        ProgramRequest request = stoppedAfterTwo(PROGRAMS.get(name));
        assertThat(out().toFile().list()).containsExactly(Journal.NAME);

        Watcher resumed = resume(request);

        assertThat(resumed.restored).isEqualTo(2);
        assertThat(resumed.remarks).contains("resuming from 2 finished points of 3");
    }

    @Test
    void aPointIsFoundInAnotherStudy() throws IOException {
        assertThat(resume(stoppedAfterTwo(PLAIN).withVary("nodes=[7, 5]")).restored)
                .isOne();
    }

    @ParameterizedTest
    @ValueSource(strings = {"data", "program", "seed"})
    void nothingIsTakenOverOnceAnInputHasChanged(String changed) throws IOException {
        ProgramRequest request = stoppedAfterTwo(PLAIN);
        Path data = folder.resolve("iris.csv");
        if (changed.equals("data")) {
            FileTime modified = Files.getLastModifiedTime(data);
            Files.writeString(data, Files.readString(data).replace("5.1", "5.9"));
            Files.setLastModifiedTime(data, modified);
        } else if (changed.equals("program")) {
            Meshc.program(folder, PLAIN.replace("1550", "1551"));
        }
        assertThat(resume(changed.equals("seed") ? request.withSeed(9) : request).restored)
                .isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {".*-1", "[^-]*"})
    void aDamagedJournalOnlyCostsTime(String names) throws IOException {
        ProgramRequest request = stoppedAfterTwo(PLAIN);
        for (Path file : journal()) {
            if (file.getFileName().toString().matches(names)) {
                byte[] bytes = Files.readAllBytes(file);
                bytes[bytes.length / 2] ^= 1;
                Files.write(file, bytes);
            }
        }
        assertThat(resume(request).restored).isZero();
    }

    @Test
    void anotherCommandOrAMistakeInBetweenLosesNothing() throws IOException {
        ProgramRequest request = stoppedAfterTwo(PLAIN);
        new Engine().compile(request.withVary("nodes=[4, 5]"), out()).orThrow();
        assertThat(new Engine()
                        .run(request.withVary("nodes=[4, -1]"), Simulation.DEFAULT, out())
                        .ok())
                .isFalse();

        assertThat(new Watcher(Integer.MAX_VALUE).run(request).restored).isEqualTo(2);
    }
}
