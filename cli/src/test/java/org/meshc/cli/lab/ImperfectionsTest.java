package org.meshc.cli.lab;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.meshc.cli.Meshc;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.lab.drive.ThermalCoupling;
import org.meshc.runtime.lab.imperfect.ImperfectChip;
import org.meshc.runtime.lab.imperfect.Imperfections;
import org.meshc.runtime.layer.RowNoise;
import org.meshc.runtime.learn.Workspace;
import org.meshc.runtime.learn.mesh.MeshOptics;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.mesh.DirectSolve;

class ImperfectionsTest {
    private static final String CLASSIFIER = """
            circuit elm on custom(imperfections = imperfect(%s, chips = 30)) {
              laser(1557 nm, power = 9.8 dBm) -> splitter(5) -> encoder(4, references = 1) -> random(10, resonant = %s) -> detector(10)
            }
            train elm { data = table("iris.csv") }
            """;

    @TempDir
    Path folder;

    private JsonNode train(String flaws, boolean resonant, int threads) throws IOException {
        Files.write(folder.resolve("iris.csv"), Files.readAllBytes(Lab.EXAMPLES.resolve("data/iris.csv")));
        return Meshc.ok(
                        "train",
                        Meshc.program(folder, CLASSIFIER.formatted(flaws, resonant)),
                        "-o",
                        folder,
                        "--json",
                        "--threads",
                        threads)
                .json()
                .at("/results/0");
    }

    private static double accuracy(JsonNode result, String readout) {
        return result.at("/imperfect_chips/" + readout + "/accuracy/mean").doubleValue();
    }

    @Test
    void chipsWithoutFlawsScoreAsTheDesignDoes() throws IOException {
        JsonNode result = train("phase = 0", true, 2);
        double ideal = result.at("/test/accuracy/mean").doubleValue();
        assertThat(accuracy(result, "ideal_readout")).isCloseTo(ideal, within(1e-12));
        assertThat(accuracy(result, "retrained")).isCloseTo(ideal, within(1e-12));
        assertThat(Lab.column(folder.resolve("chips.csv"), "chip")).hasSize(30);
    }

    @Test
    void andReadAsItDoesAtEveryWavelength() {
        Circuit circuit = Lab.circuit(Meshc.program(folder, """
                circuit c on custom(coupling_loss = 2 dB) {
                  laser([1557 nm, 1550 nm], power = 3 dBm) -> splitter(3) -> encoder(2, references = 1)
                    -> random(3, resonant = true) -> detector(3, noise = false)
                }
                """));
        Features rows =
                Features.computed(40, 2, (row, into) -> Arrays.setAll(into, feature -> 1.2 * Math.sin(row + feature)));
        ImperfectChip chip = ImperfectChip.series(
                        circuit, new Imperfections(1e-15, 0, 0, 0, ThermalCoupling.NONE, 0, 0, 1), new Seed(0))
                .apply(0);
        double[][] watts = DirectSolve.watts(MeshOptics.of(circuit).frames(), chip::set, rows);
        DMatrixRMaj ideal = MeshOptics.of(circuit)
                .read(rows, RowNoise.byPosition(new Seed(0)), Workspace.quiet())
                .matrix(IntStream.range(0, 40).toArray());
        assertThat(IntStream.range(0, 240)
                        .mapToDouble(index -> watts[index % 6][index / 6])
                        .toArray())
                .containsExactly(ideal.data, within(1e-15));
    }

    @ParameterizedTest
    @CsvSource({"phase = 0.3", "imbalance = 10%", "loss = 1 dB", "crosstalk = 10%", "neighbour_crosstalk = 5%"})
    void retrainingMakesUpForWhatIsBuiltIn(String flaw) throws IOException {
        JsonNode result = train(flaw, false, 2);
        assertThat(accuracy(result, "retrained"))
                .isGreaterThan(0.9)
                .isGreaterThan(accuracy(result, "ideal_readout") + 0.05);
    }

    @Test
    void butNotForDriftAfterTraining() throws IOException {
        JsonNode result = train("temperature = 1 K", true, 2);
        assertThat(accuracy(result, "retrained"))
                .isEqualTo(accuracy(result, "ideal_readout"))
                .isLessThan(result.at("/test/accuracy/mean").doubleValue() - 0.05);
    }

    /** 1.55 mm is a whole number of wavelengths, and either drift turns its phase by 0.1 rad rms. That leaks sin²(0.05). */
    @ParameterizedTest
    @CsvSource({"temperature = 85.57 mK", "wavelength = 6.167 pm"})
    void driftTurnsThePhaseOfALongerArm(String drift) {
        JsonNode chips = Meshc.ok("check", Meshc.program(folder, """
                circuit c on custom(imperfections = imperfect(%s, chips = 2000)) {
                  first = coupler(0.5)
                  second = coupler(0.5)
                  laser(1550 nm, power = 0 dBm) -> first.in[0]
                  first.out[0] -> waveguide(1.55 mm, loss = 0 dB/cm, neff = 2, ng = 4) -> second.in[0]
                  first.out[1] -> second.in[1]
                  second.out[0] -> detector()
                  require loss >= 26.024 dB
                }
                """.formatted(drift)), "--json")
                .json()
                .get("imperfect_chips");
        assertThat(chips.get("yield").doubleValue()).isCloseTo(0.683, within(0.03));
    }

    @Test
    void threadsChangeNothing() throws IOException {
        assertThat(train("phase = 0.1", false, 1)).isEqualTo(train("phase = 0.1", false, 3));
    }

    /** Each bound lies one standard deviation out. */
    @ParameterizedTest
    @CsvSource({
        // The leak through a bar is sin²(δ/2), where δ is the difference of two errors.
        "phase = 0.1, pi, loss >= 23.018 dB, 0.683",
        // In a bar, two couplers' errors leak the square of their difference.
        "imbalance = 1%, pi, loss >= 36.99 dB, 0.683",
        "loss = 0.2 dB, 0, loss <= 1.2 dB, 0.841"
    })
    void theYieldFollowsTheNormalLaw(String flaw, String theta1, String bound, double share) {
        JsonNode chips = Meshc.run(
                        "check",
                        Meshc.program(folder, """
                circuit c on custom(cell_loss = %s dB, imperfections = imperfect(%s, chips = 2000)) {
                  mixer = cell(theta1 = %s + 1e-5, theta2 = 0)
                  laser(1550 nm, power = 0 dBm) -> mixer.in[0]
                  mixer.out[1] -> detector()
                  require %s
                }
                """.formatted(flaw.startsWith("loss") ? 1 : 0, flaw, theta1, bound)),
                        "--json")
                .json()
                .get("imperfect_chips");
        assertThat(chips.at("/requirements/0/share").doubleValue()).isCloseTo(share, within(0.03));
    }

    @Test
    void leaksDoNotCountAsLoopsUntilTheyAreStrong() {
        Function<String, Double> share = flaw -> Meshc.ok("check", Meshc.program(folder, """
                use std.chips
                circuit c on hexagonal(3, 2, imperfections = imperfect(phase = %s, chips = 20)) {
                  laser(1550 nm, power = 0 dBm) -> chip.port[0] -> route() -> chip.port[9] -> detector()
                  require feedforward
                }
                """.formatted(flaw)), "--json")
                .json()
                .at("/imperfect_chips/yield")
                .doubleValue();
        assertThat(share.apply("0.005")).isEqualTo(1);
        assertThat(share.apply("1")).isLessThan(0.8);
    }
}
