package org.meshc.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.meshc.runtime.data.table.Table;
import org.meshc.runtime.io.Json;
import org.meshc.runtime.learn.mesh.MeshOptics;
import org.meshc.runtime.modelfile.ModelFile;

class TrainingTest {
    private static final Path EXAMPLES = Meshc.ROOT.resolve("examples");
    private static final Path IRIS = EXAMPLES.resolve("data/iris.csv");

    @TempDir
    Path folder;

    private Path program(String study, String settings) throws IOException {
        Files.copy(IRIS, folder.resolve("iris.csv"));
        return Meshc.program(folder, """
                param nodes = 6
                circuit elm {
                  laser([1550 nm, 1553 nm], power = 10 dBm)
                    -> splitter(5) -> encoder(4, references = 1) -> random(nodes) -> detector(nodes)
                }
                train elm\s""" + study + " {\n  data = table(\"iris.csv\")\n" + settings + "\n}\n");
    }

    private Path out() {
        return folder.resolve("out");
    }

    private static List<String> lastColumn(String csv) {
        return csv.lines()
                .map(line -> line.substring(line.lastIndexOf(',') + 1))
                .toList();
    }

    @Test
    void irisStandsBesideItsBaselines() throws IOException {
        JsonNode document = Meshc.ok("train", EXAMPLES.resolve("iris.mesh"), "-o", out(), "--json")
                .json();
        JsonNode result = document.at("/results/0");
        assertThat(result.at("/test/accuracy/mean").asDouble()).isGreaterThan(0.94);
        assertThat(result.at("/test/accuracy/values")).hasSize(40);
        assertThat(result.at("/baselines/majority").asDouble()).isBetween(0.33, 0.34);
        assertThat(result.at("/baselines/linear").asDouble()).isBetween(0.96, 0.99);
        assertThat(Json.parse(Files.readString(out().resolve("results.json")))).isEqualTo(document);
    }

    private Meshc trainOnLabels(IntUnaryOperator labelOfRow) throws IOException {
        Path program = program("", "");
        Files.write(
                folder.resolve("iris.csv"),
                IntStream.range(0, 120)
                        .mapToObj(row -> row % 7 + "," + row % 11 + "," + labelOfRow.applyAsInt(row))
                        .toList());
        return Meshc.run("train", program, "-o", out());
    }

    @Test
    void wholeMeasurementsAreNotClasses() throws IOException {
        assertThat(trainOnLabels(row -> 2700 + 25 * (row % 40)).err())
                .contains("40 different values", "task = regress");
    }

    @Test
    void manyCodesAreClassesEvenWithFewRowsEach() throws IOException {
        assertThat(trainOnLabels(row -> 1 + row % 40).out()).contains("with 40 classes");
    }

    @Test
    void resultsOfAnEarlierRunAreKeptAndNamed() throws IOException {
        Path program = program("", "");
        String kept = "kept there from an earlier run, and not updated: ";
        assertThat(Meshc.ok("train", program, "-o", out(), "--vary", "nodes=[4,5]")
                        .out())
                .doesNotContain(kept);
        assertThat(Meshc.ok("train", program, "-o", out()).out()).contains(kept + "nodes=4, nodes=5, study.csv");
        assertThat(Meshc.ok("train", program, "-o", out(), "--vary", "nodes=[4,6]")
                        .out())
                .contains(kept + "chip.svg, confusion.csv, mixing.npy, model.npz, nodes=5, phases.csv");
        assertThat(out().resolve("model.npz")).exists();
    }

    @Test
    void regressionIsScoredByItsErrors() {
        JsonNode result = Meshc.ok("train", EXAMPLES.resolve("regression.mesh"), "-o", out(), "--json")
                .json()
                .at("/results/0");
        assertThat(result.at("/test/r2/mean").asDouble()).isGreaterThan(0.9);
        assertThat(result.at("/test/rmse/mean").asDouble())
                .isLessThan(result.at("/baselines/mean").asDouble() / 3);
    }

    @Test
    void theModelAlonePredictsWhatTrainingDid() throws IOException {
        Path source = program("", "optimize = evolve(generations = 3)");
        Meshc.ok("train", source, "-o", out());
        Files.delete(source);
        List<String> trained = lastColumn(Files.readString(out().resolve("predictions.csv")));
        assertThat(lastColumn(
                        Meshc.ok("predict", out().resolve("model.npz"), IRIS).out()))
                .hasSize(151)
                .isEqualTo(trained);

        Path reordered = Files.write(
                folder.resolve("reordered.csv"),
                Files.readAllLines(IRIS).stream()
                        .map(line -> line.split(",", -1))
                        .map(cells -> String.join(";", cells[3], cells[1], cells[0], cells[2])
                                .replace('.', ','))
                        .toList());
        assertThat(lastColumn(Meshc.ok("predict", out(), reordered).out())).isEqualTo(trained);
    }

    @Test
    void thePhaseMapBesideAModelIsTheEvolvedOne() throws IOException {
        Path source = program("", "optimize = evolve(generations = 5)");
        Meshc.ok(source, "-o", out());
        double[] saved = ((MeshOptics)
                        ModelFile.read(out().resolve("model.npz")).optics())
                .circuit()
                .settings()
                .theta1();
        assertThat(theta1(out())).isEqualTo(saved);
        assertThat(Files.readAllLines(out().resolve("evolution.csv"))).hasSize(1 + 6);
        Meshc.ok("compile", source, "-o", folder.resolve("compiled"));
        assertThat(theta1(folder.resolve("compiled"))).isNotEqualTo(saved);
    }

    @Test
    void theFirstRepeatTrainsTheCircuitThatCompileWrites() throws IOException {
        Path source = program("", "repeats = 3");
        Meshc.ok("train", source, "-o", out(), "--seed", 5);
        Meshc.ok("compile", source, "-o", folder.resolve("compiled"), "--seed", 5);
        assertThat(((MeshOptics) ModelFile.read(out().resolve("model.npz")).optics())
                        .circuit()
                        .settings()
                        .theta1())
                .isEqualTo(theta1(folder.resolve("compiled")));
    }

    private static double[] theta1(Path outputs) {
        return Table.read(outputs.resolve("phases.csv")).column("theta1").numbers();
    }

    @Test
    void aStudyIsTheSameOnAnyNumberOfThreads() throws IOException {
        Path source = program("for nodes in [3, 5]", "repeats = 3\noptimize = evolve(generations = 2)");
        JsonNode one =
                Meshc.ok("train", source, "-o", out(), "--threads", 1, "--json").json();
        byte[] model = Files.readAllBytes(out().resolve("nodes=5/model.npz"));
        assertThat(Meshc.ok("train", source, "-o", out(), "--threads", 4, "--json")
                        .json())
                .isEqualTo(one);
        assertThat(out().resolve("nodes=5/model.npz")).hasBinaryContent(model);
        assertThat(one.at("/results/1/params/nodes").asInt()).isEqualTo(5);
        assertThat(Table.read(out().resolve("results.csv"))
                        .column("members_accuracy")
                        .number(1))
                .isEqualTo(one.at("/results/1/members/accuracy/mean").asDouble());
    }

    @Test
    void labelsNeverRunAsFormulas() throws IOException {
        Path source = program("", "");
        Path data = Files.writeString(
                folder.resolve("iris.csv"), Files.readString(IRIS).replace("setosa", "=1+1"));
        Meshc.ok("train", source, "-o", out());
        for (String csv : List.of(
                Files.readString(out().resolve("predictions.csv")),
                Files.readString(out().resolve("confusion.csv")),
                Meshc.ok("predict", out(), data).out())) {
            assertThat(csv).contains("'=1+1").doesNotContainPattern("(?m)(^|,)\"?=");
        }
    }

    @Test
    void aFailedRunLeavesTheEarlierModel() throws IOException {
        Path source = program("", "");
        Meshc.ok("train", source, "-o", out());
        byte[] model = Files.readAllBytes(out().resolve("model.npz"));
        Files.writeString(folder.resolve("iris.csv"), Files.readString(IRIS) + "1,2\n");
        assertThat(Meshc.run("train", source, "-o", out()).status()).isEqualTo(1);
        assertThat(out().resolve("model.npz")).hasBinaryContent(model);
    }

    /** The file was saved by format version 1. Never write it again: it stands for the models that users keep. */
    @Test
    void aModelOfTheFirstFormatStillPredicts() throws IOException {
        Path rows = Files.writeString(folder.resolve("rows.csv"), "5.1,3.5,1.4,0.2\n5.7,NA,4.1,1.3\n7.1,3,5.9,2.1\n");
        Meshc outcome = Meshc.ok("predict", Meshc.RESOURCES.resolve("model-version-1.npz"), rows, "--no-noise");
        assertThat(outcome.out()).isEqualTo("row,predicted\n0,setosa\n1,versicolor\n2,virginica\n");
        assertThat(outcome.err()).contains("warning[doubtful-data]: 1 value is missing in the 2nd column");
    }
}
