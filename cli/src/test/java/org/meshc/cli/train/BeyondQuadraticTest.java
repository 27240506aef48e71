package org.meshc.cli.train;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.meshc.cli.train.Experiments.SEED;
import static org.meshc.cli.train.Experiments.baseline;
import static org.meshc.cli.train.Experiments.program;
import static org.meshc.cli.train.Experiments.test;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.meshc.cli.Meshc;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.data.Spirals;
import org.meshc.runtime.data.Task;
import org.meshc.runtime.io.NpyArray;
import org.meshc.runtime.io.NpyReader;
import org.meshc.runtime.math.Decibels;
import org.meshc.runtime.math.Vectors;

/** Phase encoders, layers and frames learn what no quadratic form can, and nothing where there is nothing to learn. */
class BeyondQuadraticTest {
    private static final String PHASES =
            "laser(1557 nm, power = 9.8 dBm) -> splitter(5) -> phase_encoder(4, references = 1, span = 360 deg) -> random(10) -> detector(10)";
    private static final String TWICE =
            "laser(1557 nm, power = 13 dBm) -> splitter(5) -> encoder([0, 1, 2, 3], references = 1) -> random(5) -> encoder([0, 1, 2, 3], references = 1) -> random(24) -> detector(24)";
    private static final String ROWS = "data = table(\"rows.csv\")";

    @TempDir
    Path folder;

    private Experiments lab() {
        return new Experiments(folder);
    }

    private Path spirals(boolean shuffled) {
        Features points =
                (Features) new Spirals(600, 1.5, 0.03).load(Task.CLASSIFY, SEED).samples();
        return lab().table(
                        "rows.csv",
                        "x,y,label",
                        600,
                        row -> points.row(row)[0] + "," + points.row(row)[1] + ","
                                + (shuffled ? (int) (2 * SEED.uniform(row)) : row % 2));
    }

    @Test
    void phasesInFramesPartTwoSpiralsAndTheSavedModelAgrees() throws IOException {
        Path data = spirals(false);
        JsonNode results = lab().train(PHASES, ROWS, "frames = 8");
        assertThat(test(results, "accuracy")).isGreaterThan(0.97);
        assertThat(baseline(results, "quadratic")).isLessThan(0.75);
        assertThat(results.at("/readings/count").intValue()).isEqualTo(80);
        assertThat(lab().replay(data)).isEqualTo(lab().trained());
    }

    @Test
    void shuffledLabelsGiveChance() {
        spirals(true);
        assertThat(test(lab().train(PHASES, ROWS, "frames = 8", "repeats = 4"), "roc_auc"))
                .isCloseTo(0.5, within(0.08));
    }

    @Test
    void aSecondLayerLearnsParity() throws IOException {
        Path data = lab().table(
                        "rows.csv",
                        "a,b,c,d,label",
                        320,
                        row -> (row & 1) + "," + (row >> 1 & 1) + "," + (row >> 2 & 1) + "," + (row >> 3 & 1) + ","
                                + Integer.bitCount(row & 15) % 2);
        JsonNode results = lab().train(TWICE, ROWS);
        assertThat(test(results, "accuracy")).isEqualTo(1);
        assertThat(results.at("/readings/independent").intValue()).isEqualTo(16);
        assertThat(lab().replay(data)).isEqualTo(lab().trained());
    }

    @Test
    void placedLayersAreQuarticAndTheirSourceGivesTheSameModel() throws IOException {
        lab().table("rows.csv", "x,y", 200, row -> (row / 99.5 - 1) + "," + Math.pow(row / 99.5 - 1, 4));
        String train = "\ntrain elm {\n" + ROWS + "\ntask = regress\nframes = 3\n}\n";
        JsonNode placed = lab().run("""
                use std.chips
                circuit elm on hexagonal(5, 3) {
                  laser(1557 nm, power = 20 dBm, rin = -160 dB/Hz) -> splitter(2) -> encoder([0], references = 1) -> random(2)
                    -> encoder([0], references = 1) -> random(3) -> detector(3, bandwidth = 1 MHz)
                }""" + train).assertOk().json();
        assertThat(placed.get("diagnostics")).isEmpty();
        assertThat(placed.at("/results/0/readings/independent").intValue()).isEqualTo(5);
        double error = test(placed.at("/results/0"), "nmse");
        assertThat(error).isLessThan(0.01);
        JsonNode byHand = lab().run(Files.readString(lab().output().resolve("placement.mesh")) + train)
                .assertOk()
                .json();
        assertThat(test(byHand.at("/results/0"), "nmse")).isCloseTo(error, within(1e-9));
    }

    @Test
    void evolutionTunesEveryFrameAtSeveralWavelengths() throws IOException {
        Path data = spirals(false);
        String chain =
                "laser([1550 nm, 1550.3 nm], power = 9 dBm) -> splitter(3) -> phase_encoder(2, references = 1, span = 360 deg) -> random(3, resonant = true) -> detector(3)";
        double drawn = test(lab().train(chain, ROWS, "frames = 3", "ensemble = concatenate"), "accuracy");
        JsonNode evolved = lab().train(chain, ROWS, "frames = 3", "ensemble = concatenate", "optimize = evolve()");
        assertThat(test(evolved, "accuracy")).isGreaterThan(drawn);
        assertThat(lab().replay(data)).isEqualTo(lab().trained());
    }

    @Test
    void aGainForEachModeLetsABenchFollowOneFeature() throws IOException {
        Path data = lab().table(
                        "rows.csv",
                        "x,y",
                        200,
                        row -> (20 * SEED.uniform(row) - 10) + "," + Math.cos(20 * SEED.uniform(row)));
        String bench =
                "bench b {\nlaser(532 nm) -> slm(8, 8, pitch = 100 um%s) -> lens(150 mm) -> cameras([plane()])\n}\ntrain b {\n"
                        + ROWS + "\ntask = regress\n}\n";
        JsonNode plain = lab().run(bench.replace("%s", "")).assertOk().json().at("/results/0");
        assertThat(plain.at("/readings/independent").intValue()).isEqualTo(3);
        assertThat(plain.get("notes").toString()).contains("span = 360 deg");
        assertThat(test(
                        lab().run(bench.replace("%s", ", span = 360 deg"))
                                .assertOk()
                                .json()
                                .at("/results/0"),
                        "r2"))
                .isGreaterThan(0.99);
        assertThat(lab().replay(data)).isEqualTo(lab().trained());
    }

    @Test
    void thePaceAndTheEnergyFollowFromTheParts() {
        spirals(false);
        JsonNode pace = lab().run(program(
                                PHASES.replace("detector(10", "detector(10, bandwidth = 100 kHz"), ROWS, "frames = 4")
                        .replace("circuit elm", "circuit elm on custom(heater_time = 20 us, heater_power = 1 mW)"))
                .assertOk()
                .json()
                .at("/results/0/throughput");
        // Light crosses a dozen cells in about 0.15 ns.
        double frame = pace.get("frame_s").doubleValue();
        assertThat(frame - 25e-6).isBetween(0.1e-9, 0.2e-9);
        assertThat(pace.get("rows_per_s").doubleValue()).isCloseTo(1 / (4 * frame), within(1e-6));
        double heaters = pace.get("heaters_w").doubleValue();
        // The 45 free cells' two heaters lie on either side of a phase from 0 to π, and those below zero wrap.
        assertThat(heaters).isBetween(45e-3, 2 * 54 * 2e-3);
        assertThat(pace.get("energy_per_row_j").doubleValue())
                .isCloseTo((heaters + Math.pow(10, -2.02)) * 4 * frame, within(1e-15));
    }

    @ParameterizedTest
    @CsvSource({"8", "9", "24"})
    void aRecirculatingRegionLosesLessAndStillJoinsEverything(int size) {
        double[] loss = Stream.of(false, true)
                .mapToDouble(resonant -> {
                    Meshc.ok(
                            "compile",
                            Meshc.program(
                                    folder,
                                    "circuit c {\nlaser(1557 nm) -> splitter(%d) -> encoder(%1$d) -> random(%1$d, resonant = %b) -> detector(%1$d)\n}\n"
                                            .formatted(size, resonant)),
                            "-o",
                            lab().output());
                    NpyArray mixing = NpyReader.read(lab().output().resolve("mixing.npy"));
                    assertThat(mixing.real()).hasSize(size * size).doesNotContain(0.0);
                    double[] imaginary = Objects.requireNonNull(mixing.imaginary());
                    return -Decibels.ofRatio(
                            Vectors.dot(mixing.real(), mixing.real()) + Vectors.dot(imaginary, imaginary));
                })
                .toArray();
        assertThat(loss[1]).isLessThan(loss[0] - 0.5);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "encoder(1, references = 1)|repeats = 1|`frames = 5`",
                "phase_encoder(2)|frames = 2|2 frames of 2 show only 4",
                "encoder([0, 5])|frames = 9|feature 5, but the data have only 5"
            })
    void featuresThatCannotBeShownAreRefused(String encoder, String setting, String words) {
        lab().table("rows.csv", "a,b,c,d,e,label", 30, row -> (SEED.uniform(row) + ",").repeat(5) + row % 2);
        assertThat(lab().run(program(
                                "laser(1557 nm) -> splitter(2) -> " + encoder + " -> random(3) -> detector(3)",
                                ROWS,
                                setting))
                        .err())
                .contains(words);
    }
}
