package org.meshc.cli.train;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.meshc.cli.Meshc;
import org.meshc.engine.Engine;
import org.meshc.engine.ProgramRequest;
import org.meshc.engine.Result;
import org.meshc.engine.Simulation;
import org.meshc.engine.result.StudyResult;
import org.meshc.engine.run.Caches;
import org.meshc.engine.run.Observer;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.data.table.Table;
import org.meshc.runtime.io.NpyWriter;
import org.meshc.runtime.learn.Model;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.modelfile.ModelFile;

/** What a run says beside its score: both comparisons, a split that leaks, and what a row costs. */
class VerdictsTest {
    private static final String PHASES =
            "laser(1550 nm, power = 10 dBm) -> splitter(3) -> phase_encoder(2, references = 1, span = 360 deg) -> random(8) -> detector(8)";
    private static final String BENCH =
            "bench elm { laser(532 nm, power = %s) -> slm(%s) -> lens(150 mm) -> cameras([plane(%s)]) }\ntrain elm {\n%s\n}\n";

    @TempDir
    Path folder;

    private Experiments experiments;

    @BeforeEach
    void open() {
        experiments = new Experiments(folder);
    }

    private String said(String program) {
        return Meshc.ok("train", Meshc.program(folder, program), "-o", experiments.output())
                .out();
    }

    @Test
    void aWinOverPolynomialsIsNoWinOverADigitalLayer() {
        String[] settings = {"data = spirals(600)", "frames = 8"};

        JsonNode result = experiments.train(PHASES, settings);

        assertThat(Experiments.baseline(result, "elm")).isGreaterThan(0.97);
        assertThat(result.at("/baseline_units/elm").asInt()).isEqualTo(64);
        assertThat(result.at("/verdict/simple/optics").asText()).isEqualTo("better");
        assertThat(result.at("/verdict/digital_layer/optics").asText()).isNotEqualTo("better");
        assertThat(result.at("/verdict/baseline").asText()).isEqualTo("elm");
        assertThat(said(Experiments.program(PHASES, settings)))
                .contains(
                        "Against linear and quadratic models, the optics win",
                        "Against a digital layer of the same size")
                .doesNotContain("best baseline");
    }

    /** One pseudoinverse over 120 units and 105 rows would fall to about 75%. */
    @Test
    void theDigitalLayerIsStackedWhereOnlyTheStackPreventsOverfitting() {
        JsonNode result = experiments.train(
                "laser(linspace(1540 nm, 1547 nm, 15), power = 13 dBm) -> splitter(4) -> encoder(4) -> random(8, resonant = true) -> detector(8)",
                "data = table(\"" + Meshc.ROOT.resolve("examples/data/iris.csv").toAbsolutePath() + "\")",
                "readout = pseudoinverse",
                "repeats = 3");

        assertThat(Experiments.baseline(result, "elm")).isGreaterThan(0.92);
        assertThat(result.at("/verdict/digital_layer/optics").asText()).isNotEqualTo("better");
    }

    @Test
    void aLayerOfAnotherSizeOrNoneIsSaidToBeSo() {
        assertThat(said(Experiments.program(PHASES, "data = spirals(200)", "elm_units = 3")))
                .contains("Against a digital layer of 3 units for 8 channels");
        assertThat(said(Experiments.program(PHASES, "data = spirals(200)", "elm_units = 0")))
                .contains("The optics were not compared with a digital layer");
    }

    /** The target is exactly quadratic, in the small differences of nearly equal features. */
    @Test
    void theQuadraticBaselineIsNotHeldBackByItsRangeOfPenalties() {
        experiments.table("rows.csv", "a,b,c,y", 400, row -> {
            Seed draws = Experiments.SEED.split(row);
            double a = draws.uniform(0);
            return a + "," + (a + 1e-2 * draws.uniform(1)) + "," + (a + 1e-4 * draws.uniform(2)) + ","
                    + (Math.pow(draws.uniform(1), 2)
                            + draws.uniform(1) * draws.uniform(2)
                            + Math.pow(draws.uniform(2), 2));
        });

        JsonNode result = experiments.train(
                PHASES.replace("(3)", "(4)").replace("(2,", "(3,"), "data = table(\"rows.csv\")", "task = regress");

        assertThat(result.at("/baseline_scores/quadratic/nmse/mean").asDouble()).isLessThan(1e-4);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "repeats = 2",
                "split = folds(3)",
                "split = [60%, 20%, 20%]\noptimize = evolve(generations = 1, cost = validation)"
            })
    void whereAShuffledSplitLeaksTheLastBlockIsTheScore(String setting) throws IOException {
        double[] walks = new double[3];
        experiments.table("rows.csv", "a,b,y", 500, row -> {
            Arrays.setAll(
                    walks, column -> walks[column] + Experiments.SEED.split(row).gaussian(column));
            return walks[0] + "," + walks[1] + "," + walks[2];
        });

        JsonNode result =
                experiments.train(PHASES, "data = table(\"rows.csv\")", "task = regress", "frames = 8", setting);

        assertThat(result.at("/shuffled/r2").asDouble()).isGreaterThan(0.3);
        assertThat(Experiments.test(result, "r2"))
                .isNegative()
                .isEqualTo(result.at("/last_block/r2").asDouble());
        assertThat(result.at("/verdict/optics").asText()).isNotEqualTo("better");
        assertThat(Files.readAllLines(experiments.output().resolve("predictions.csv"))
                        .subList(401, 501))
                .allMatch(line -> line.contains(",test,"));
    }

    @Test
    void aBenchSaysItsExposureItsRateAndItsEnergy() {
        String data = "data = spirals(100)";
        JsonNode dim = experiments
                .run(BENCH.formatted("1 pW", "8, 8, pitch = 100 um", "", data))
                .assertOk()
                .json();
        JsonNode fast = experiments
                .run(BENCH.formatted("1 mW", "8, 8, pitch = 100 um, frame_rate = 2 kHz", "", data))
                .assertOk()
                .json();
        JsonNode slow = experiments
                .run(BENCH.formatted("1 mW", "8, 8, pitch = 100 um", "exposure = 2 s", data))
                .assertOk()
                .json();

        assertThat(dim.at("/results/0/throughput/exposures_s/0").asDouble()).isCloseTo(1 / 60.0, within(1e-12));
        assertThat(dim.at("/results/0/throughput/rows_per_s").asDouble()).isCloseTo(60, within(1e-9));
        assertThat(fast.at("/results/0/throughput/exposures_s/0").asDouble()).isBetween(1e-12, 1e-8);
        assertThat(fast.at("/results/0/throughput/energy_per_row_j").asDouble()).isCloseTo(0.5e-6, within(1e-15));
        assertThat(slow.at("/results/0/throughput/rows_per_s").asDouble()).isCloseTo(0.5, within(1e-12));
        assertThat(experiments
                        .run(BENCH.formatted(
                                "1 mW", "8, 8, pitch = 100 um, frame_rate = 60 Hz", "exposure = 2 s", data))
                        .out())
                .contains("longer than one frame");
    }

    @Test
    void aSampleThatIsUsedUpGivesNoCountOfIndependentReadings() {
        String program = BENCH.formatted("1 mW", "12, 12, pitch = 100 um, span = 3600 deg", "", "data = spirals(200)");

        assertThat(experiments
                        .run(program)
                        .assertOk()
                        .json()
                        .at("/results/0/readings/independent")
                        .isNull())
                .isTrue();
        assertThat(said(program)).contains("optics: 144 readings per row").doesNotContain("independent");
    }

    /** A line of width Δν keeps its field for 1 / (π Δν). */
    @Test
    void aResonantMeshIsNoFasterThanItsLightSettles() {
        String program = """
                use std.rings
                circuit elm on custom(heater_time = 1 ps) {
                  laser(1550 nm) -> encoder(1) -> all_pass(radius = 100 um, coupling = 0.02) -> detector()
                }
                train elm { data = table("rows.csv")
                  task = regress }
                """;
        experiments.table("rows.csv", "x,y", 40, row -> Experiments.SEED.uniform(row) + "," + row % 7);

        JsonNode document = Meshc.ok(Meshc.program(folder, program), "-o", experiments.output(), "--json")
                .json();

        double lifetime =
                1 / (Math.PI * document.at("/resonances/0/lines/0/width_hz").asDouble());
        double ratio = Math.pow(10, document.at("/budget/dynamic_range_db").asDouble() / 10);
        assertThat(document.at("/results/0/throughput/frame_s").asDouble())
                .isCloseTo(lifetime * Math.log(2 * ratio), withinPercentage(2));
    }

    @Test
    void aPictureKeepsItsShapeOnALargerModulatorAndInTheSavedModel() throws IOException {
        double[] pixels = IntStream.range(0, 20 * 6)
                .mapToDouble(at -> at % 6 == at / 6 % 2 ? 1 : 0)
                .toArray();
        NpyWriter.write(folder.resolve("pictures.npy"), NpyWriter.Type.FLOAT64, pixels, 20, 2, 3);
        NpyWriter.write(
                folder.resolve("labels.npy"),
                NpyWriter.Type.FLOAT64,
                IntStream.range(0, 20).mapToDouble(row -> row % 2).toArray(),
                20);
        said(BENCH.formatted(
                "1 mW",
                "4, 6, pitch = 100 um, embedding = false",
                "",
                "data = images(\"pictures.npy\", \"labels.npy\")"));

        Model model = ModelFile.read(experiments.output().resolve(ModelFile.NAME));
        Features rows = model.preparation().apply(model.preparation().read(folder.resolve("pictures.npy")));

        double[] phases =
                model.optics().benchState().orElseThrow().displays().get(0).settings(rows.row(1));
        assertThat(IntStream.range(0, 24).filter(mode -> phases[mode] > 3)).containsExactly(2, 3, 8, 9);
    }

    @Test
    void aStudyWithASearchGivesOneDynamicRange() throws IOException {
        Path program = Meshc.program(
                folder,
                Experiments.program(PHASES, "data = spirals(100)", "optimize = evolve(generations = 3)", "seed = s")
                        .replace("circuit", "param s = 1\ncircuit"));

        String said = Meshc.ok(program, "--vary", "s=[1,2]", "-o", experiments.output())
                .out();
        JsonNode document = Meshc.ok(program, "--vary", "s=[1,2]", "-o", experiments.output(), "--json")
                .json();

        Table study = Table.read(experiments.output().resolve("study.csv"));
        for (int point = 0; point < 2; point++) {
            double saved = study.column("dynamic_range_db").number(point);
            assertThat(document.at("/points/" + point + "/budget/dynamic_range_db")
                            .asDouble())
                    .isCloseTo(saved, within(1e-9));
            assertThat(said).contains(String.format(Locale.ROOT, " %.2f ", saved));
        }
    }

    @Test
    void aTableThatIsEditedDuringAStudyHasOneContent() {
        experiments.table("rows.csv", "a,b,label", 40, row -> row % 5 + "," + row % 7 + ",c" + row % 2);
        Path program = Meshc.program(
                folder, "param s = 1\n" + Experiments.program(PHASES, "data = table(\"rows.csv\")", "seed = s"));
        Observer editor = new Observer() {
            @Override
            public void checked(StudyResult study) {
                experiments.table("rows.csv", "a,b,label", 60, row -> row % 3 + "," + row % 7 + ",c" + row % 2);
            }
        };
        ProgramRequest study = ProgramRequest.of(program).withVary("s=[1,2,3]");
        Engine engine = new Engine(editor, Caches.lasting());

        for (String rows : List.of("40", "60")) {
            Result result = engine.run(study, Simulation.DEFAULT, experiments.output());
            assertThat(result.json().get("results"))
                    .hasSize(3)
                    .allSatisfy(point -> assertThat(point.get("rows").asText()).isEqualTo(rows));
        }
    }
}
