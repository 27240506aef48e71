package org.meshc.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The jar on Spark's local cluster, whose executors are processes of their own, against the plain command. */
@EnabledOnOs(OS.LINUX)
class SparkIT {
    private static final Path ROOT = Path.of("../../..").toAbsolutePath().normalize();
    private static final Path JARS = ROOT.resolve("optional/spark/home/target/jars");
    private static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    /** The program has a path of each kind: relative, through a parent, absolute, and from the command line. */
    private static final String PROGRAM = """
        use std.chips
        use "../parts/flaws.mesh"
        param nodes = 4
        param rows = "none.csv"

        circuit elm on custom(imperfections = flaws) {
          laser(1557 nm, power = 10 dBm) -> splitter(5) -> encoder(4, references = 1) -> random(nodes) -> detector(nodes)
        }
        train elm for nodes in [4, 5, 6, 7, 8, 9] {
          data = table(rows)
          repeats = 4
        }

        bench speckle {
          laser(532 nm, power = 100 mW) -> slm(4, 4, pitch = 400 um) -> lens(150 mm) -> cameras([plane(oversample = 2)])
        }
        train speckle {
          data = images("PICTURES")
          channels = 12
        }

        circuit link on smartlight { laser(1550 nm) -> route(delay = 250 ps) -> detector() }
        """;

    @TempDir
    Path folder;

    @Test
    @Timeout(300)
    void theFilesAreThoseOfAPlainRunThoughAnExecutorIsKilledAndTheInputsAreGone()
            throws IOException, InterruptedException {
        Path work = inputs();
        assertEnds(
                start(
                        work,
                        "plain",
                        List.of(
                                JAVA,
                                "-jar",
                                ROOT.resolve("cli/target/meshc.jar").toString())),
                "plain");
        Files.move(work.resolve("out"), folder.resolve("plain"));

        Process driver = start(work, "spark", submit("POSIX"));
        try {
            // Until a point is finished, the inputs are not where the driver had them.
            await(driver, () -> !executors(driver).isEmpty());
            List<Path> inputs = List.of(
                    work.resolve("programs"),
                    work.resolve("parts"),
                    work.resolve("my data"),
                    folder.resolve("pictures"));
            for (Path input : inputs) {
                Files.move(input, Path.of(input + "-hidden"));
            }
            await(driver, () -> Files.exists(work.resolve("out/.meshc-points")));
            executors(driver).get(0).destroyForcibly();
            for (Path input : inputs) {
                Files.move(Path.of(input + "-hidden"), input);
            }
            assertEnds(driver, "spark");
        } finally {
            driver.descendants().forEach(ProcessHandle::destroyForcibly);
            driver.destroyForcibly();
        }

        assertThat(Files.readString(folder.resolve("spark.log")))
                .contains(
                        "Lost executor", "the cluster finished 8 of 8 points", "resuming from 8 finished points of 8");
        assertThat(Files.readAllLines(folder.resolve("classes.log")))
                .as("the driver itself trains nothing")
                .anyMatch(line -> line.contains(".TrainingCheckpoint "))
                .noneMatch(line -> line.contains(".ridge.Ridge "));
        assertThat(files(work.resolve("out")))
                .isEqualTo(files(folder.resolve("plain")))
                .contains("report.html", "link/placement.mesh");
        for (String name : files(work.resolve("out"))) {
            assertThat(work.resolve("out").resolve(name))
                    .hasSameBinaryContentAs(folder.resolve("plain").resolve(name));
        }
    }

    @Test
    @Timeout(300)
    void theDriverRunsThePointsWhosePathsNoExecutorCanEncode() throws IOException, InterruptedException {
        Path work = inputs();
        assertEnds(start(work, "spark", submit("missing")), "spark");
        assertThat(Files.readString(folder.resolve("spark.log")))
                .contains("the cluster finished 0 of 8 points", "spark.executorEnv.LC_ALL");
        assertThat(work.resolve("out/report.html")).isNotEmptyFile();
    }

    private Path inputs() throws IOException {
        Path work = folder.resolve("work");
        Files.writeString(
                Files.createDirectories(work.resolve("programs")).resolve("main.mesh"),
                PROGRAM.replace("PICTURES", folder.resolve("pictures").toString()));
        Files.writeString(
                Files.createDirectory(work.resolve("parts")).resolve("flaws.mesh"),
                "let flaws = imperfect(phase = 0.05, chips = 8)\n");
        Files.copy(
                ROOT.resolve("examples/data/iris.csv"),
                Files.createDirectory(work.resolve("my data")).resolve("mätning.csv"));
        SplittableRandom random = new SplittableRandom(1);
        for (int index = 0; index < 30; index++) {
            BufferedImage picture = new BufferedImage(4, 4, BufferedImage.TYPE_BYTE_GRAY);
            picture.getRaster()
                    .setPixels(
                            0, 0, 4, 4, random.ints(16, 0, 128 << (index % 2)).toArray());
            Path own = Files.createDirectories(folder.resolve("pictures/class" + index % 2));
            ImageIO.write(picture, "tiff", own.resolve(index + ".tif").toFile());
        }
        return work;
    }

    /** What the script {@code spark-submit} runs, with Kryo, and two executors in this locale that listen only on the loopback address. */
    private List<String> submit(String locale) throws IOException, InterruptedException {
        Path home = Files.createDirectory(folder.resolve("spark"));
        Files.createSymbolicLink(home.resolve("jars"), JARS);
        Files.createFile(home.resolve("RELEASE"));
        String options = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Djava.io.tmpdir=" + home;
        List<String> launcher = new ArrayList<>(List.of(
                JAVA,
                "-cp",
                JARS + "/*",
                "org.apache.spark.launcher.Main",
                "org.apache.spark.deploy.SparkSubmit",
                "--master",
                "local-cluster[2,1,1024]",
                "--driver-java-options",
                options + " -Xlog:class+load:file=" + folder.resolve("classes.log")));
        for (String setting : List.of(
                "spark.ui.enabled=false",
                "spark.serializer=org.apache.spark.serializer.KryoSerializer",
                "spark.executorEnv.LC_ALL=" + locale,
                "spark.master.rest.enabled=false",
                "spark.driver.host=127.0.0.1",
                "spark.driver.bindAddress=127.0.0.1",
                "spark.executor.extraJavaOptions=" + options)) {
            launcher.addAll(List.of("--conf", setting));
        }
        launcher.add(ROOT.resolve("optional/spark/jar/target/meshc-spark.jar").toString());
        Process process = builder(launcher).start();
        String printed = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).isZero();
        return List.of(printed.substring(printed.indexOf("\0\n") + 2).split("\0"));
    }

    private ProcessBuilder builder(List<String> command) {
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment()
                .putAll(Map.of(
                        "JAVA_HOME", System.getProperty("java.home"),
                        "SPARK_HOME", folder.resolve("spark").toString(),
                        "LC_ALL", "C.UTF-8",
                        "SPARK_SCALA_VERSION", "2.13",
                        "SPARK_LOCAL_IP", "127.0.0.1",
                        "SPARK_LOCAL_HOSTNAME", "127.0.0.1"));
        return builder;
    }

    private Process start(Path work, String name, List<String> meshc) throws IOException {
        List<String> command = new ArrayList<>(meshc);
        command.addAll(List.of("programs/main.mesh", "--set", "rows=my data/mätning.csv", "-o", "out"));
        return builder(command)
                .directory(work.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve(name + ".log").toFile())
                .start();
    }

    private void assertEnds(Process process, String name) throws IOException, InterruptedException {
        int status = process.waitFor();
        assertThat(status).as(Files.readString(folder.resolve(name + ".log"))).isZero();
    }

    /** Only those that this driver started. */
    private static List<ProcessHandle> executors(Process driver) {
        return driver.children()
                .filter(child -> child.info().command().orElse("").endsWith("java"))
                .toList();
    }

    private void await(Process driver, BooleanSupplier condition) throws IOException, InterruptedException {
        while (!condition.getAsBoolean()) {
            if (driver.waitFor(20, TimeUnit.MILLISECONDS)) {
                throw new AssertionError(Files.readString(folder.resolve("spark.log")));
            }
        }
    }

    /** All but the folder's record, which has the files' times. */
    private static List<String> files(Path out) throws IOException {
        try (Stream<Path> paths = Files.walk(out)) {
            return paths.filter(Files::isRegularFile)
                    .map(file -> out.relativize(file).toString())
                    .filter(name -> !name.equals(".meshc-files"))
                    .sorted()
                    .toList();
        }
    }
}
