package org.meshc.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Each example runs as a user would run it, and gives what its comments promise or a closed form says. */
class ExamplesTest {
    private static final double C = 299_792_458;

    /** A cell of the Smartlight: its length, and its group delay. */
    private static final double CELL = 811e-6;

    private static final double CELL_DELAY = CELL * 4.18 / C;

    private record Expected(String example, String pointer, double min, double max) {}

    private static final List<Expected> EXPECTED = List.of(
            near("beamformer", "/routes/3/delay_s", 8 * CELL_DELAY),
            new Expected("demultiplexer", "/fit/goal", 0, 0.65),
            accuracy("digits", 0, 0.96),
            new Expected("extract", "/fit/values/ng/value", 4.209, 4.211),
            new Expected("hilbert", "/fit/goal", 0, 0.3),
            accuracy("ensemble", 0, 0.96),
            accuracy("evolve", 2, 0.999),
            near("filter_on_chip", "/resonances/0/fsr_hz", 1 / (6 * CELL_DELAY)),
            new Expected("flat_top", "/fit/goal", 0, 12),
            accuracy("gradient", 2, 0.92),
            near("hand_set_ring", "/resonances/0/round_trip_loss_db", 6 * 0.5 - 10 * Math.log10(1 - 0.2)),
            accuracy("header", 2, 0.99),
            new Expected("imperfect", "/results/3/imperfect_chips/retrained/accuracy/mean", 0.95, 1),
            new Expected("interleaver", "/fit/goal", 21, 60),
            accuracy("iris", 0, 0.96),
            accuracy("lab", 0, 0.88),
            accuracy("masks", 0, 0.95),
            near("notch", "/resonances/0/resonant_wavelengths_m/1", 1550.3e-9),
            near("own_chip", "/routes/0/length_m", 3 * 400e-6),
            accuracy("placed", 0, 0.95),
            new Expected("regression", "/results/0/test/r2/mean", 0.93, 1),
            accuracy("reservoir", 0, 0.97),
            new Expected("rf_notch", "/requirements/0/value", 30, 31),
            near("ring", "/resonances/0/round_trip_loss_db", 300 * 2 * Math.PI * 10e-6 - 10 * Math.log10(0.9 * 0.95)),
            near("route", "/routes/0/loss_db", 15 * 0.5),
            accuracy("sentences", 0, 0.8),
            accuracy("spirals", 0, 0.97),
            new Expected("switch", "/points/0/device/worst_crosstalk_db", -30, -20),
            near("unitary", "/unitaries/0/fidelity", 1),
            accuracy("wine", 0, 0.94));

    private static Expected near(String example, String pointer, double value) {
        return new Expected(example, pointer, value * (1 - 1e-6), value * (1 + 1e-6));
    }

    private static Expected accuracy(String example, int point, double min) {
        return new Expected(example, "/results/" + point + "/test/accuracy/mean", min, 1);
    }

    @Test
    void everyExampleIsListed() throws IOException {
        assertThat(Manual.files("examples", 1, ".mesh"))
                .map(file -> file.getFileName().toString())
                .containsExactlyInAnyOrderElementsOf(EXPECTED.stream()
                        .map(expected -> expected.example + ".mesh")
                        .toList());
    }

    @TestFactory
    Stream<DynamicTest> everyExampleGivesItsResult(@TempDir Path output) {
        return EXPECTED.stream()
                .map(expected -> DynamicTest.dynamicTest(expected.example, () -> {
                    Path folder = output.resolve(expected.example);

                    JsonNode value = Meshc.ok(
                                    Meshc.ROOT.resolve("examples/" + expected.example + ".mesh"),
                                    "-o",
                                    folder,
                                    "--json")
                            .json()
                            .at(expected.pointer);

                    assertThat(value.asDouble(Double.NaN)).isBetween(expected.min, expected.max);
                    assertThat(folder.resolve("report.html")).isNotEmptyFile();
                }));
    }
}
