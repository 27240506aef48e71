package org.meshc.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.meshc.runtime.io.Json;

/** Uses the archive as a user would: unpacked under a path with spaces, from a shell, with no checkout and no Maven. */
@DisabledOnOs(OS.WINDOWS)
class DistributionIT {
    private static final String NAME = "meshc-" + System.getProperty("meshc.version");

    @TempDir
    static Path scratch;

    private static Path home;

    private record Outcome(int status, String printed) {}

    @BeforeAll
    static void unpack() throws IOException, InterruptedException {
        Path folder = Files.createDirectory(scratch.resolve("my tools"));
        home = folder.resolve(NAME);
        ok(folder, "unzip -q \"$1\"", Path.of("target", NAME + ".zip"));
    }

    private static Outcome shell(Path folder, String script, Path... arguments)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of("bash", "-ec", script, "bash"));
        Arrays.stream(arguments)
                .forEach(argument -> command.add(argument.toAbsolutePath().toString()));
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
        builder.environment()
                .merge(
                        "PATH",
                        home.resolve("bin") + File.pathSeparator + Path.of(System.getProperty("java.home"), "bin"),
                        (usual, own) -> own + File.pathSeparator + usual);
        builder.environment().remove("MESHC");
        Process process = builder.start();
        String printed = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        return new Outcome(process.waitFor(), printed);
    }

    private static String ok(Path folder, String script, Path... arguments) throws IOException, InterruptedException {
        Outcome outcome = shell(folder, script, arguments);
        assertThat(outcome.status).as(script + "\n" + outcome.printed).isZero();
        return outcome.printed;
    }

    @Test
    void theTutorialWorksAsWritten(@TempDir Path folder) throws IOException, InterruptedException {
        for (Manual.Block block : Manual.blocks(home.resolve("docs/tutorial.md"))) {
            if (block.language().equals("mesh")) {
                Files.writeString(
                        folder.resolve(block.code().substring(2, block.code().indexOf('\n'))), block.code());
            } else {
                ok(folder, block.code());
            }
        }
        assertThat(List.of("out/filter/report.html", "out/flowers/model.npz", "out/repaired/chip.svg"))
                .allSatisfy(file -> assertThat(folder.resolve(file)).isNotEmptyFile());
    }

    @Test
    void aBenchTrainsThroughALinkToTheLauncher(@TempDir Path folder) throws IOException, InterruptedException {
        String printed =
                ok(folder, "ln -s \"$1/bin/meshc\" link; ./link train \"$1/examples/digits.mesh\" --json", home);
        assertThat(Json.parse(printed).at("/results/0/test/accuracy/mean").asDouble())
                .isGreaterThan(0.9);
    }

    @Test
    void theFirstStartRecordsItsClassesAndADamagedCacheChangesNothing(@TempDir Path folder)
            throws IOException, InterruptedException {
        String script = """
                export MESHC_CACHE="$PWD/my cache"
                cp -R "$1" plain # Java 17 records no class from a path with a space.
                run() { plain/bin/meshc check "$1/examples/route.mesh" --json; }
                run "$1" >first
                for wait in $(seq 600); do
                  [ -f "$MESHC_CACHE"/classes/*/meshc.jsa ] && [ ! -d "$MESHC_CACHE"/classes/*/work ] && break
                  sleep 0.1
                done
                MESHC_JAVA_OPTS=-Xlog:class+load:file=loaded run "$1" | cmp - first
                grep -q 'org.meshc.cli.Main source: shared objects file' loaded
                if grep 'place.Placer ' loaded; then exit 1; fi
                for file in "$MESHC_CACHE"/classes/*/meshc.jsa "$MESHC_CACHE"/results/*; do
                  chmod u+w "$file"
                  printf damaged | dd of="$file" bs=1 seek=$(($(wc -c <"$file") / 2)) conv=notrunc 2>/dev/null
                done
                run "$1" | cmp - first
                ls -ld "$MESHC_CACHE"/* | cut -c1-10
                """;
        assertThat(ok(folder, script, home).lines()).containsExactly("drwx------", "drwx------");
    }

    @Test
    void aJavaProgramTrainsThroughTheJars() throws IOException, InterruptedException {
        assertThat(ok(home, block("sh"))).containsPattern("test accuracy 0\\.9");
        assertThat(ok(home, "meshc predict out/iris examples/data/iris.csv").lines())
                .filteredOn(line -> line.matches("\\d+,[\\w-]+"))
                .hasSize(150);
    }

    @Test
    void bashCompletesCommandsAndOptions() throws IOException, InterruptedException {
        String script = """
                eval "$(meshc completion bash)"
                COMP_WORDS=(meshc sim) COMP_CWORD=1; _meshc; echo "${COMPREPLY[@]}"
                COMP_WORDS=(meshc simulate a.mesh --sw) COMP_CWORD=3; _meshc; echo "${COMPREPLY[@]}"
                """;
        assertThat(ok(home, script).lines()).containsExactly("simulate", "--sweep");
    }

    @ParameterizedTest
    @ValueSource(strings = {"LANG=C", "LANG=xx_YY.UTF-8", "LANG=C.UTF-8 LC_TIME=xx_YY.UTF-8"})
    void namesBeyondAsciiOpenInAnyLocale(String locale, @TempDir Path folder) throws IOException, InterruptedException {
        String script = "name=$'caf\\xc3\\xa9.mesh'; cp \"$1/examples/ring.mesh\" $name; trap 'rm $name' EXIT;"
                + " env -u LC_ALL -u LC_CTYPE " + locale + " meshc check $name --json";
        assertThat(Json.parse(ok(folder, script, home)).get("ok").asBoolean()).isTrue();
    }

    @Test
    void openBlasThatDoesNotLoadIsADiagnostic(@TempDir Path folder) throws IOException, InterruptedException {
        Outcome outcome = shell(
                folder,
                "MESHC_JAVA_OPTS=-Dorg.bytedeco.javacpp.platform=none meshc train \"$1/examples/digits.mesh\" --json 2>log",
                home);
        assertThat(outcome.status).isEqualTo(1);
        assertThat(Json.parse(outcome.printed).at("/diagnostics").toString()).contains("OpenBLAS", "glibc");
        assertThat(Files.readString(folder.resolve("log"))).doesNotContain("\tat ");
    }

    @Test
    @EnabledOnOs(value = OS.LINUX, architectures = "amd64")
    void openBlasGetsAKernelForTheProcessorsFeatures(@TempDir Path folder) throws IOException, InterruptedException {
        assumeTrue(Files.readString(Path.of("/proc/cpuinfo")).contains(" avx2 "));
        String train = " OPENBLAS_VERBOSE=2 meshc train \"$1/examples/digits.mesh\"";
        assertThat(ok(folder, "env -u OPENBLAS_CORETYPE" + train, home))
                .containsPattern("Core: (Haswell|Zen|SkylakeX)");
        assertThat(ok(folder, "OPENBLAS_CORETYPE=Sandybridge" + train, home)).contains("Core: Sandybridge");
    }

    @ParameterizedTest
    @ValueSource(strings = {"linux-x86_64", "linux-arm64", "macosx-x86_64", "macosx-arm64", "windows-x86_64"})
    void everySystemsLibrariesAreOnTheClassPath(String system) throws IOException {
        try (JarFile jar = new JarFile(home.resolve("meshc.jar").toFile())) {
            assertThat(jar.getManifest()
                            .getMainAttributes()
                            .getValue("Class-Path")
                            .split(" ", -1))
                    .filteredOn(library -> library.endsWith(system + ".jar"))
                    .hasSize(2)
                    .allSatisfy(library -> assertThat(home.resolve(library)).isNotEmptyFile());
        }
    }

    @Test
    void everyLibraryHasItsLicence() throws IOException {
        String page = Files.readString(home.resolve("THIRD-PARTY.md"));
        List<String> prefixes = Pattern.compile("`([^`]+)\\*`")
                .matcher(page)
                .results()
                .map(found -> found.group(1))
                .toList();
        assertThat(home.resolve("lib").toFile().list())
                .allMatch(jar -> jar.startsWith("meshc-") || prefixes.stream().anyMatch(jar::startsWith));
        assertThat(Pattern.compile("licenses/[^)]+").matcher(page).results())
                .isNotEmpty()
                .allSatisfy(text -> assertThat(home.resolve(text.group())).isNotEmptyFile());
    }

    private static String block(String language) throws IOException {
        return Manual.blocks(home.resolve("docs/libraries.md")).stream()
                .filter(block -> block.language().equals(language))
                .findFirst()
                .orElseThrow()
                .code();
    }
}
