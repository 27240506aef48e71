package org.meshc.cli.train;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.BeforeTry;
import org.meshc.runtime.math.Seed;

/** The controls that a referee would ask for, on meshes and benches. Each must give chance, or the same result. */
class ControlsTest {
    private static final int ROWS = 300;

    /** A third, and four standard errors. */
    private static final double CHANCE = 1.0 / 3 + 4 * Math.sqrt(2.0 / 9 / ROWS);

    /** Each takes the laser's power and whether there is noise. */
    enum Machine {
        MESH(
                "circuit m { laser(1550 nm, power = %s) -> splitter(5) -> encoder(4, references = 1) -> random(10) -> detector(10, noise = %s) }",
                "frames = 32"),
        PHASE_MESH(
                "circuit m { laser(1550 nm, power = %s) -> splitter(5) -> phase_encoder(4, references = 1, span = 90 deg) -> random(8) -> detector(8, noise = %s, bandwidth = 1 GHz, bits = 10) }",
                "frames = 4"),
        BENCH(
                "bench m { laser(532 nm, power = %s) -> slm(10, 10, pitch = 400 um) -> lens(150 mm) -> cameras([plane(oversample = 2, noise = %s)]) }",
                ""),
        QUANTISED_BENCH(
                "bench m { laser(532 nm, power = %s) -> slm(8, 8, pitch = 50 um, bits = 8) -> propagate(10 mm) -> cameras([plane(bits = 12, noise = %s)]) }",
                "channels = 100");

        private final String text;
        private final String settings;

        Machine(String text, String settings) {
            this.text = text;
            this.settings = settings;
        }

        String lit(boolean noise) {
            return with("10 mW", noise);
        }

        String with(String power, boolean noise) {
            return text.formatted(power, noise) + "\ntrain m {\n" + settings;
        }
    }

    private Experiments experiments;

    @BeforeTry
    void makeFolder() throws IOException {
        experiments = new Experiments(Files.createTempDirectory(Path.of("target"), "controls"));
    }

    /** Three classes that follow each other down the file, and lie apart along the first feature unless that is hidden. */
    private static IntFunction<String> rows(Seed seed, boolean informative) {
        return row -> {
            Seed draws = seed.split(row);
            return (draws.gaussian(0) + (informative ? 8 * (row % 3) : 0)) + "," + draws.gaussian(1) + ","
                    + draws.gaussian(2) + "," + draws.gaussian(3) + ",c" + row % 3;
        };
    }

    private Path tables(long seed, boolean informative) {
        experiments.table("train.csv", "p,q,r,s,label", ROWS, rows(new Seed(seed).split("train"), informative));
        return experiments.table("test.csv", "p,q,r,s,label", ROWS, rows(new Seed(seed).split("test"), informative));
    }

    private JsonNode train(String start, long seed, String settings) {
        return experiments
                .run(start + "\ndata = table(\"train.csv\")\ntest = table(\"test.csv\")\nelm_units = 20\nseed = " + seed
                        + "\n" + settings + "\n}\n")
                .assertOk()
                .json()
                .at("/results/0");
    }

    private double predictedAccuracy(Path table) {
        return experiments.predict(table).stream()
                        .skip(1)
                        .map(line -> line.split(",", -1))
                        .filter(cells -> cells[1].equals("c" + Integer.parseInt(cells[0]) % 3))
                        .count()
                / (double) ROWS;
    }

    @Provide
    Arbitrary<Long> seeds() {
        return Arbitraries.longs().between(1, 1000).withoutEdgeCases();
    }

    /** With more channels than rows, the pseudoinverse memorises the noise of each training row. */
    @Property(tries = 2, seed = "1")
    void labelsThatOweNothingToTheRowsGiveChance(@ForAll("seeds") long seed) {
        Path test = tables(seed, false);
        for (Machine machine : Machine.values()) {
            JsonNode result = train(machine.lit(true), seed, "readout = pseudoinverse");

            assertThat(Experiments.test(result, "accuracy")).as("%s", machine).isLessThan(CHANCE);
            assertThat(predictedAccuracy(test)).as("%s", machine).isLessThan(CHANCE);
            assertThat(Experiments.baseline(result, "elm")).isLessThan(CHANCE);
        }
    }

    @Property(tries = 2, seed = "2")
    void noLightGivesChance(@ForAll("seeds") long seed) {
        Path test = tables(seed, true);
        for (Machine machine : Machine.values()) {
            assertThat(Experiments.test(train(machine.lit(true), seed, ""), "accuracy"))
                    .as("%s", machine)
                    .isGreaterThan(0.9);
            assertThat(Experiments.test(train(machine.with("1e-18 W", true), seed, ""), "accuracy"))
                    .as("%s", machine)
                    .isLessThan(CHANCE);
            assertThat(predictedAccuracy(test)).as("%s", machine).isLessThan(CHANCE);
        }
    }

    /** A detector cannot see the phase of light that has met no other. Without noise, only rounding varies. */
    @Property(tries = 2, seed = "3")
    void noMixingGivesChance(@ForAll("seeds") long seed) {
        tables(seed, true);
        for (String unmixed : List.of(
                "circuit m { laser(1550 nm) -> splitter(4) -> phase_encoder(4) -> detector(4, noise = %s) }",
                "bench m { laser(532 nm) -> slm(9, 9, pitch = 100 um) -> propagate(0 mm) -> cameras([plane(noise = %s)]) }",
                "bench m { laser(532 nm) -> slm(8, 8, pitch = 100 um, waist = 300 um) -> propagate(0 mm) -> cameras([plane(oversample = 2, noise = %s)]) }")) {
            for (boolean noise : List.of(true, false)) {
                assertThat(Experiments.test(train(unmixed.formatted(noise) + "\ntrain m {", seed, ""), "accuracy"))
                        .as(unmixed, noise)
                        .isLessThan(CHANCE);
            }
        }
    }

    @Property(tries = 2, seed = "4")
    void rowsInAnotherOrderGetTheSameAnswers(@ForAll("seeds") long seed) {
        Path test = tables(seed, false);
        int[] order = new Seed(seed).permutation(ROWS, ROWS / 2);
        Path some = experiments.table(
                "some.csv",
                "p,q,r,s,label",
                order.length,
                row -> rows(new Seed(seed).split("test"), false).apply(order[row]));
        for (Machine machine : Machine.values()) {
            train(machine.lit(true), seed, "");

            List<String> all = answers(test);
            assertThat(answers(some))
                    .as("%s", machine)
                    .isEqualTo(Arrays.stream(order).mapToObj(all::get).toList());
        }
    }

    /** A converter's range comes from a sample of the rows, so these machines have none. */
    @Property(tries = 2, seed = "5")
    void trainingRowsInAnotherOrderGiveTheSameModel(@ForAll("seeds") long seed) {
        int[] order = new Seed(seed).permutation(ROWS, ROWS);
        for (Machine machine : List.of(Machine.MESH, Machine.BENCH)) {
            Path test = tables(seed, true);
            train(machine.lit(false), seed, "readout = ridge(0.001)");
            List<String> before = experiments.predict(test);
            experiments.table(
                    "train.csv",
                    "p,q,r,s,label",
                    ROWS,
                    row -> rows(new Seed(seed).split("train"), true).apply(order[row]));

            train(machine.lit(false), seed, "readout = ridge(0.001)");

            assertThat(experiments.predict(test)).as("%s", machine).isEqualTo(before);
        }
    }

    /** Each row's class and scores, without its number. */
    private List<String> answers(Path table) {
        return experiments.predict(table, "--scores").stream()
                .skip(1)
                .map(line -> line.substring(line.indexOf(',')))
                .toList();
    }
}
