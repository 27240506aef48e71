package org.meshc.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.meshc.cli.shell.Streams;
import org.meshc.runtime.io.OutputFile;

/** No command loses a file, or leaves half a run. */
class LostFilesTest {
    private static final Path EXAMPLES = Meshc.ROOT.resolve("examples");
    private static final Path IRIS = EXAMPLES.resolve("data/iris.csv");
    private static final Path LAB = EXAMPLES.resolve("lab.mesh");

    @TempDir
    Path folder;

    private Path program(String data) {
        return Meshc.program(folder, """
                circuit elm {
                  laser(1557 nm, power = 9.8 dBm) -> splitter(5) -> encoder(4, references = 1) -> random(6) -> detector(6)
                }
                train elm { data = table("%s") }
                """.formatted(data));
    }

    /** Every file's bytes, by its name within a folder. */
    private static Map<String, String> contents(Path root) throws IOException {
        Map<String, String> contents = new TreeMap<>();
        try (Stream<Path> paths = Files.walk(root)) {
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                contents.put(root.relativize(file).toString(), Files.readString(file, StandardCharsets.ISO_8859_1));
            }
        }
        return contents;
    }

    private static void assertRefusedAtOnce(Meshc outcome, String... words) {
        assertThat(outcome.err()).contains("unwritable-file").contains(words);
        assertThat(outcome.out()).isEmpty();
        assertThat(outcome.status()).isEqualTo(1);
    }

    /** Starts meshc in a process of its own, after a line of shell. */
    private static Process start(String shell, Object... arguments) throws IOException {
        Stream<Object> java = Stream.of(
                "sh",
                "-c",
                shell + "; exec \"$@\"",
                "sh",
                Path.of(System.getProperty("java.home"), "bin", "java"),
                "-XX:-UsePerfData",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName());
        return new ProcessBuilder(Stream.concat(java, Stream.of(arguments))
                        .map(String::valueOf)
                        .toList())
                .redirectErrorStream(true)
                .start();
    }

    @ParameterizedTest
    @ValueSource(strings = {"chips.csv", "drive.csv", "evolution.csv", "shifters.csv"})
    void dataWithTheNameOfAFileThatIsNotWrittenAreKept(String name) throws IOException {
        Files.copy(IRIS, folder.resolve(name));
        Meshc.ok("train", program(name), "-o", folder);
        assertThat(folder.resolve(name)).hasSameBinaryContentAs(IRIS);
    }

    @Test
    void anInputIsNeverOverwrittenEvenIfMeshcWroteIt() throws IOException {
        Files.copy(IRIS, folder.resolve("results.csv"));
        Path program = program("results.csv");
        assertRefusedAtOnce(Meshc.run("train", program, "-o", folder), "results.csv", "this run reads it");

        Meshc.ok(
                "simulate",
                program,
                "--input",
                Files.writeString(folder.resolve("x.csv"), "0.1,0.2,0.3,0.4\n"),
                "-o",
                folder);
        Map<String, String> before = contents(folder);
        Path link = Files.createSymbolicLink(folder.resolve("link.npy"), folder.resolve("readings.npy"));
        assertRefusedAtOnce(
                Meshc.run("simulate", program, "--input", link, "-o", folder), "readings.npy", "this run reads it");
        assertThat(contents(folder)).containsAllEntriesOf(before);

        Meshc.ok("train", LAB, "-o", folder.resolve("out"));
        assertRefusedAtOnce(
                Meshc.run("train", program("out/predictions.csv"), "-o", folder.resolve("out")), "this run reads it");
    }

    private List<List<Object>> commands() throws IOException {
        Path rows = Files.writeString(folder.resolve("x.csv"), "0.1,0.2,0.3,0.4\n");
        Path bench = Files.writeString(folder.resolve("bench.mesh"), """
                bench b {
                  laser(532 nm, power = 1 mW) -> slm(2, 2, pitch = 400 um, panel = [4, 4]) -> lens(150 mm) -> cameras([plane(defocus = 0 mm)])
                }
                """);
        Path placed = Files.writeString(folder.resolve("placed.mesh"), """
                use std.chips
                param phase = 1
                circuit c on hexagonal(1, 2) { set chip.cell[0] = phases(phase, 0) }
                """);
        Files.copy(IRIS, folder.resolve("iris.csv"));
        Path evolved = program("iris.csv");
        Files.writeString(
                evolved,
                Files.readString(evolved)
                        .replace("circuit elm", "circuit elm on custom(imperfections = imperfect(phase = 0.05))")
                        .replace(") }", ")\n optimize = evolve(generations = 1) }"));
        return List.of(
                List.of(LAB, "--input", rows),
                List.of("train", evolved),
                List.of("compile", placed, "--vary", "phase=[1,2]"),
                List.of("simulate", bench, "--input", rows),
                List.of("export", bench, "--format", "slm", "--polarity", "less-delay"),
                List.of(
                        "export",
                        LAB,
                        "--format",
                        "qontrol",
                        "--input",
                        Files.write(
                                folder.resolve("two.csv"),
                                Files.readAllLines(IRIS).subList(0, 3))),
                List.of("export", LAB, "--format", "sax"),
                List.of("export", LAB, "--format", "touchstone"),
                List.of("calibrate", LAB, "--frames", 8));
    }

    private static Meshc run(List<Object> command, Path out) {
        return Meshc.run(Stream.concat(command.stream(), Stream.of("-o", out)).toArray());
    }

    @Test
    void everyFileIsClaimedBeforeTheWorkAndKnownAgain() throws IOException {
        for (List<Object> command : commands()) {
            Path out = Files.createTempDirectory(folder, "out");
            run(command, out).assertOk();
            assertThat(run(command, out).assertOk().out()).doesNotContain("kept your");
            Files.delete(out.resolve(".meshc-files"));
            for (String name : contents(out).keySet()) {
                if (!name.contains("template") && !name.startsWith("figures")) {
                    Path other = Files.createTempDirectory(folder, "other");
                    OutputFile.writeString(other.resolve(name), "mine");
                    Meshc refused = run(command, other);
                    assertThat(refused.err()).as(name).contains(name, "meshc did not write");
                    assertThat(refused.out()).as(name).doesNotContain("wrote", "circuit", "bench", "accuracy");
                    assertThat(contents(other)).isEqualTo(Map.of(name, "mine"));
                }
            }
        }
    }

    @Test
    void outputWithNoRecordIsTheUsers() throws IOException {
        Path out = folder.resolve("out");
        Meshc.ok("train", LAB, "-o", out);
        Files.delete(out.resolve(".meshc-files"));
        Map<String, String> before = contents(out);
        assertRefusedAtOnce(
                Meshc.run("train", LAB, "-o", out), "no record", "move it, or choose another folder with -o");
        assertThat(contents(out)).isEqualTo(before);
    }

    @Test
    void aStaleFileGoesAndAnEditedOneStopsTheRun() throws IOException {
        Meshc.ok("compile", LAB, "-o", folder);
        Meshc.ok("compile", program("iris.csv"), "-o", folder);
        assertThat(folder.resolve("drive.csv")).doesNotExist();
        Files.writeString(folder.resolve("phases.csv"), "# my notes\n", StandardOpenOption.APPEND);
        assertRefusedAtOnce(Meshc.run("compile", LAB, "-o", folder), "phases.csv", "has been changed");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aFilledInTemplateIsKept(boolean recorded) throws IOException {
        Map<String, List<Object>> commands = Map.of(
                "readings.template.csv", List.of("export", LAB, "--format", "qontrol", "--training-data"),
                "calibration.template.csv", List.of("calibrate", LAB, "--template"));
        for (Map.Entry<String, List<Object>> command : commands.entrySet()) {
            run(command.getValue(), folder).assertOk();
            Path template = folder.resolve(command.getKey());
            String blank = Files.readString(template);
            int last = blank.lastIndexOf(",,");
            String filled = blank.substring(0, last) + ",7" + blank.substring(last + 1);
            Files.writeString(template, filled);
            if (!recorded) {
                Path record = folder.resolve(".meshc-files");
                Files.writeString(record, Files.readString(record).replaceAll(".* " + command.getKey() + "\n", ""));
            }
            assertThat(run(command.getValue(), folder).assertOk().out()).contains("kept your");
            assertThat(template).hasContent(filled);
            assertThat(folder.resolve(command.getKey().replace(".csv", "-2.csv")))
                    .hasContent(blank);
        }
    }

    @Test
    void aPlacementCompilesIntoItsOwnFolderAndFindsItsFilesFromThere() throws IOException {
        Files.writeString(folder.resolve("chips.mesh"), "use std.chips\n");
        Path out = folder.resolve("out");
        Meshc.ok("compile", Meshc.program(folder, "use \"chips.mesh\"\ncircuit c on hexagonal(1, 2) {}\n"), "-o", out);
        Path placement = Files.writeString(out.resolve("placement.mesh"), "# edited\n", StandardOpenOption.APPEND);
        Meshc.ok("compile", placement, "-o", out);
        assertThat(placement).content().contains("use \"../chips.mesh\"", "# edited");
    }

    @Test
    void anExportMayRenewTheManifestThatOnlyTrainingReads() throws IOException {
        Files.copy(IRIS, folder.resolve("iris.csv"));
        Path program = program("iris.csv");
        Files.writeString(
                program,
                Files.readString(program)
                        .replace(") }", ")\n readings = measured(\"r.csv\", manifest = \"manifest.csv\") }"));
        List<Object> export = List.of(
                "export",
                program,
                "--format",
                "qontrol",
                "--training-data",
                "--calibration",
                EXAMPLES.resolve("data/heaters.csv"));
        run(export, folder).assertOk();
        assertThat(run(export, folder).assertOk().out()).contains("manifest.csv");
    }

    @Test
    void theStarterFilesAreTheUsers() {
        Meshc.ok("init", folder);
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("iris.mesh", "data");
    }

    @Test
    void anEmptyFolderNameIsAUsageError() {
        Meshc outcome = Meshc.run("compile", LAB, "-o", "");
        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.err()).contains("name is empty");
    }

    @Test
    void aFolderThatCannotBeWrittenIsFoundBeforeTraining() throws IOException {
        Path file = Files.writeString(folder.resolve("file"), "");
        assertRefusedAtOnce(Meshc.run("train", LAB, "-o", file.resolve("out")), "cannot write in this folder");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aWriteThatFailsMidwayLeavesTheOldRunWhole() throws IOException, InterruptedException {
        Meshc.ok(LAB, "-o", folder);
        Map<String, String> before = contents(folder);
        Process limited = start("ulimit -f 40", LAB, "--seed", 1, "-o", folder);
        assertThat(new String(limited.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                .contains("unwritable-file")
                .doesNotContain("partial");
        assertThat(limited.waitFor()).isEqualTo(1);
        assertThat(contents(folder)).isEqualTo(before);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void whatAKilledRunLeftIsClearedByTheNextButARunningOneIsLeftAlone() throws IOException, InterruptedException {
        Path out = folder.resolve("out");
        Path pipe = folder.resolve("rows.csv");
        // It waits for ever on a pipe that nobody writes to.
        Process waiting = start("mkfifo '" + pipe + "'", "simulate", LAB, "--input", pipe, "-o", out);
        try {
            assertThat(waiting.getInputStream().read()).isNotNegative();
            Meshc.ok("compile", LAB, "-o", out);
            assertThat(out).isDirectoryContaining("glob:**.meshc-partial-*");
        } finally {
            waiting.destroyForcibly().waitFor();
        }
        Meshc.ok("compile", LAB, "-o", out);
        assertThat(out).isDirectoryNotContaining("glob:**.meshc-partial-*");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void formattingKeepsTheFileItselfAndRespectsReadOnly() throws IOException {
        Path file = Meshc.program(folder, "let   a   =   1");
        Path link = Files.createLink(folder.resolve("link.mesh"), file);
        Path locked = Files.writeString(folder.resolve("locked.mesh"), "let a=1");
        Files.setPosixFilePermissions(locked, PosixFilePermissions.fromString("r--r--r--"));
        assertThat(Meshc.run("fmt", locked, file).err()).contains("locked.mesh", "read-only");
        assertThat(locked).hasContent("let a=1");
        assertThat(Files.isSameFile(file, link)).isTrue();
        assertThat(link).hasContent("let a = 1");
    }

    @Test
    void lostStandardOutputIsReported() {
        PrintStream closed = new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8);
        closed.close();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        List<String> arguments = List.of(
                "predict", Meshc.RESOURCES.resolve("model-version-1.npz").toString(), IRIS.toString());
        assertThat(Main.run(arguments, new Streams(closed, new PrintStream(err, true, StandardCharsets.UTF_8), false)))
                .isEqualTo(1);
        assertThat(err.toString(StandardCharsets.UTF_8)).contains("cannot write to standard output");
    }

    @Test
    void aModelInPlaceOfAProgramIsNamedAsOne() {
        assertThat(Meshc.run("simulate", Meshc.RESOURCES.resolve("model-version-1.npz"), "-o", folder)
                        .err())
                .contains("a saved model", "meshc predict");
    }
}
