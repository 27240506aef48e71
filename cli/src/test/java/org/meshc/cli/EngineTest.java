package org.meshc.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.meshc.compiler.place.Placement;
import org.meshc.engine.Engine;
import org.meshc.engine.ProgramRequest;
import org.meshc.engine.Result;
import org.meshc.engine.Simulation;
import org.meshc.engine.result.StudyResult;
import org.meshc.engine.run.Caches;
import org.meshc.engine.run.Observer;
import org.meshc.runtime.data.Dataset;
import org.meshc.runtime.io.Json;
import org.meshc.runtime.lab.model.LabModel;

/** The Java API against the command, and an engine that stays alive against a new one. */
class EngineTest {
    private static final Path EXAMPLES = Meshc.ROOT.resolve("examples");
    private static final String LEARNER = """
        param nodes = 4
        circuit elm {
          laser(1550 nm, power = 10 dBm) -> splitter(3) -> encoder(2, references = 1) -> random(nodes) -> detector(nodes)
        }
        train elm for nodes in [3, 5] { data = table("rows.csv") }
        """;
    private static final String ROUTE = """
        use std.chips
        param length = 10 mm
        circuit c on smartlight { chip.port[0] -> route(length = length) -> chip.port[14] }
        """;

    @TempDir
    Path folder;

    private final List<StudyResult> seen = new ArrayList<>();
    private final Engine engine = new Engine(
            new Observer() {
                @Override
                public void checked(StudyResult study) {
                    seen.add(study);
                }

                @Override
                public void trained(StudyResult study) {
                    seen.add(study);
                }
            },
            Caches.lasting());

    @Test
    void theExampleSavesTheCommandsOwnFilesWithTheCalibration() throws IOException, InterruptedException {
        Path program = EXAMPLES.resolve("lab.mesh");
        Process example = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        EXAMPLES.resolve("library/TrainIris.java").toString(),
                        program.toString(),
                        folder.resolve("java").toString())
                .redirectErrorStream(true)
                .start();
        JsonNode command = Meshc.ok("train", program, "-o", folder.resolve("command"), "--json")
                .json();
        String printed = new String(example.getInputStream().readAllBytes(), StandardCharsets.UTF_8);

        assertThat(example.waitFor()).as(printed).isZero();
        assertThat(printed)
                .contains("test accuracy "
                        + command.at("/results/0/test/accuracy/mean").asDouble());
        assertThat(LabModel.read(folder.resolve("java")).calibration()).isPresent();
        assertSameFiles(folder.resolve("java"), folder.resolve("command"));
    }

    @Test
    void aWholeRunGivesTheCommandsDocumentAndReport() throws IOException {
        Path program = EXAMPLES.resolve("ring.mesh");
        Path out = folder.resolve("out");
        String sweep = "1549nm:1551nm:51";
        String command = Meshc.ok(program, "-o", out, "--sweep", sweep, "--set", "radius=12um", "--json")
                .out();
        Files.move(out, folder.resolve("command"));

        Result result = engine.run(ProgramRequest.of(program).withSet("radius=12um"), Simulation.ofSweep(sweep), out);

        assertThat(Json.format(result.json())).isEqualToIgnoringNewLines(command);
        assertThat(out.resolve("report.html")).exists();
        assertSameFiles(out, folder.resolve("command"));
    }

    @Test
    void aFaultIsAResultAndLeavesNoFolder() {
        Result result = engine.compile(
                ProgramRequest.of(Meshc.program(folder, "circuit c { arm = waveguide(120) }")), folder.resolve("out"));

        assertThat(result.ok()).isFalse();
        assertThatThrownBy(result::orThrow).hasMessageContaining("missing-unit");
        assertThat(folder.resolve("out")).doesNotExist();
    }

    @Test
    void aResultCannotBeChangedThroughItsDocument() {
        Result result = engine.check(ProgramRequest.of(EXAMPLES.resolve("ring.mesh")));
        ((ObjectNode) result.json()).removeAll();

        assertThat(result.json().has("resonances")).isTrue();
    }

    @Test
    void aPlacementOutlastsAnEditedCommentAndAnotherSeedButNotAnotherDesign() {
        ProgramRequest request = ProgramRequest.of(Meshc.program(folder, ROUTE));
        engine.check(request).orThrow();
        Meshc.program(folder, "# Two lines\n# of comment.\n" + ROUTE);
        Result edited = engine.check(request.withSeed(7));
        engine.check(request.withSet("length=14mm")).orThrow();

        assertThat(placement(1).circuit()).isSameAs(placement(0).circuit());
        assertThat(edited.json())
                .isEqualTo(new Engine().check(request.withSeed(7)).json());
        assertThat(placement(2).routes().get(0).length())
                .isGreaterThan(placement(0).routes().get(0).length());
    }

    @Test
    void anEditedTableIsReadAgainThoughItsSizeAndTimeAreTheSame() throws IOException {
        ProgramRequest request =
                ProgramRequest.of(Meshc.program(folder, LEARNER)).withSet("nodes=3");
        Path table = table("a");
        FileTime time = Files.getLastModifiedTime(table);
        engine.train(request, folder.resolve("first")).orThrow();
        engine.train(request, folder.resolve("second")).orThrow();
        Files.setLastModifiedTime(table("b"), time);
        engine.train(request, folder.resolve("third")).orThrow();

        assertThat(data(1)).isSameAs(data(0));
        assertThat(data(2).labels().classes()).containsExactly("b0", "b1");
    }

    @Test
    void aPointThatIsSentElsewhereGivesTheFilesThatItHasInItsStudy() throws IOException, ClassNotFoundException {
        Path program = Meshc.program(folder, LEARNER);
        table("a");
        ProgramRequest study = ProgramRequest.of(program).withSeed(3);
        JsonNode whole = engine.train(study, folder.resolve("whole")).orThrow().json();
        List<ProgramRequest> points = engine.points(study);
        Files.delete(program);

        assertThat(points).hasSize(2);
        for (int index = 0; index < points.size(); index++) {
            ProgramRequest point = sent(points.get(index), ProgramRequest.class);
            Path out = folder.resolve("point" + index);
            Result result = sent(new Engine().train(point, out), Result.class);
            String own = point.point().get(1);

            assertThat(point).isEqualTo(points.get(index));
            assertThat(result.json().path("results"))
                    .hasToString("[" + whole.path("results").get(index) + "]");
            assertSameFiles(out.resolve(own), folder.resolve("whole").resolve(own));
        }
    }

    @Test
    void aPointThatFailsKeepsItsPlaceInTheStudy() {
        engine.check(ProgramRequest.of(Meshc.program(folder, ROUTE)).withVary("length=[-1mm, 10mm]"));

        assertThat(seen.get(0).attempts())
                .map(attempt -> attempt.compiled().isPresent())
                .containsExactly(false, true);
    }

    private Placement placement(int request) {
        return seen.get(request)
                .points()
                .get(0)
                .circuit()
                .orElseThrow()
                .compiled()
                .placement();
    }

    private Dataset data(int request) {
        return seen.get(request)
                .points()
                .get(0)
                .results()
                .orElseThrow()
                .first()
                .problem()
                .data();
    }

    private Path table(String label) throws IOException {
        return Files.writeString(
                folder.resolve("rows.csv"),
                IntStream.range(0, 60)
                        .mapToObj(row -> (row % 2 + Math.sin(row) / 3) + "," + Math.cos(row) + "," + label + row % 2)
                        .collect(Collectors.joining("\n", "x,y,class\n", "\n")));
    }

    private static <T> T sent(T value, Class<T> type) throws IOException, ClassNotFoundException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(value);
        }
        return type.cast(new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject());
    }

    /** Byte for byte, but for the folder's name in {@code results.json} and the times in the folder's record. */
    private static void assertSameFiles(Path actual, Path expected) throws IOException {
        assertThat(names(actual)).isNotEmpty().isEqualTo(names(expected));
        for (String name : names(expected)) {
            if (name.equals("results.json")) {
                assertThat(Json.parse(Files.readString(actual.resolve(name))).path("results"))
                        .isEqualTo(Json.parse(Files.readString(expected.resolve(name)))
                                .path("results"));
            } else if (!name.equals(".meshc-files")) {
                assertThat(actual.resolve(name)).hasSameBinaryContentAs(expected.resolve(name));
            }
        }
    }

    private static List<String> names(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile)
                    .map(file -> folder.relativize(file).toString())
                    .sorted()
                    .toList();
        }
    }
}
