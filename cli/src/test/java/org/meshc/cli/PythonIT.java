package org.meshc.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Builds the archive's wheel and sdist, installs the sdist in a fresh environment, and uses it where neither the archive nor a launcher is at hand. */
@DisabledOnOs(OS.WINDOWS)
class PythonIT {
    @TempDir
    static Path scratch;

    private static Path folder;

    @BeforeAll
    static void install() throws IOException, InterruptedException {
        Python.with("sklearn", "-c", "import venv, ensurepip");
        Python.with("hatchling", "-c", "import build");
        folder = Files.createDirectory(scratch.resolve("my notebooks"));
        shell("""
                unzip -q "$1"/cli/target/meshc-$2.zip
                python3 -m venv --system-site-packages env
                pip wheel --quiet --no-index --no-deps --no-build-isolation ./meshc-$2/python
                python3 -m build --no-isolation --sdist --outdir . ./meshc-$2/python
                mv meshc-$2/examples . && rm -r meshc-$2
                pip install --quiet --no-index --no-build-isolation meshc-$2.tar.gz
                """);
    }

    /** The script gets the checkout and the version. */
    private static String shell(String script) throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(
                        "bash",
                        "-ec",
                        script,
                        "bash",
                        Meshc.ROOT.toAbsolutePath().toString(),
                        System.getProperty("meshc.version"))
                .directory(folder.toFile())
                .redirectErrorStream(true);
        builder.environment()
                .merge("PATH", folder.resolve("env/bin").toString(), (usual, own) -> own + File.pathSeparator + usual);
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().keySet().removeAll(List.of("MESHC", "PYTHONPATH"));
        Process process = builder.start();
        String printed = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(script + "\n" + printed).isZero();
        return printed;
    }

    @Test
    void theCommandRunsItsMainJob() throws IOException, InterruptedException {
        shell("meshc examples/iris.mesh -o main");
        assertThat(folder.resolve("main/report.html")).isNotEmptyFile();
    }

    @Test
    void theWheelRunsInAnEnvironmentOfItsOwn() throws IOException, InterruptedException {
        assertThat(shell("""
                python3 -m venv --system-site-packages --without-pip other
                pip --python other/bin/python install --quiet --no-index meshc-$2-py3-none-any.whl
                other/bin/meshc check examples/ring.mesh
                other/bin/python -c 'import meshc; print(meshc.__file__, meshc.simulate("examples/ring.mesh").ports)'
                """)).contains("/other/lib/", "'drop']");
    }

    @Test
    void theManualsPageRunsAsWritten() throws IOException, InterruptedException {
        Files.writeString(
                folder.resolve("page.py"),
                Manual.blocks(Meshc.ROOT.resolve("docs/python.md")).stream()
                        .filter(block -> block.language().equals("python"))
                        .map(Manual.Block::code)
                        .collect(Collectors.joining("\n")));
        assertThat(shell("python3 -W error page.py"))
                .contains("'drop']", "{'nodes': 10} 0.9", "critical coupling [0.05", "cross-validated 0.9");
    }

    @Test
    void thePackagePassesItsTestsAsALooseFolder() throws IOException, InterruptedException {
        assertThat(shell("python3 -B -m unittest discover -s \"$1/python\"")).endsWith("OK\n");
    }
}
