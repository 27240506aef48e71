package org.meshc.cli.lab;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.meshc.cli.Meshc;
import org.meshc.runtime.circuit.model.Cell;
import org.meshc.runtime.circuit.model.Coupler;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.io.NpyArray;
import org.meshc.runtime.io.NpyReader;
import org.meshc.runtime.lab.model.LabModel;
import org.meshc.runtime.learn.mesh.MeshOptics;

/** Chips whose couplers are not what they were designed to be: finding them, storing them and correcting for them. */
class RealCouplersTest {
    private static final String HEADER =
            "heater,channel,offset_rad,pi_power_mw,resistance_ohm,limit_v,dac_full_scale_v,dac_bits,coupler_imbalance,format\n";

    /** An interferometer of two lone couplers. */
    private static final String LONE = """
            circuit c on custom(calibration = "table.csv") {
              port a[2], b[2]
              split = coupler(0.5)
              join = coupler(0.5)
              a -> split
              split.out[0] -> shifter(%s) -> join.in[0]
              split.out[1] -> join.in[1]
              join -> b
              %s
            }
            %s
            """;

    private static final String LONE_TABLE =
            HEADER + "shifter0,0,0,20,500,8,12,24,,2\ncoupler0,,,,,,,,0.1,2\ncoupler1,,,,,,,,-0.05,2\n";

    @TempDir
    Path folder;

    private Path fourier(int modes, String options) {
        return Meshc.program(folder, """
                use std.chips
                let n = %d
                circuit c on clements(n, cell_loss = 0 dB%s) {
                  chip.port[0..n] -> unitary([[exp(-2i * pi * j * k / n) / sqrt(n) for k in 0..n] for j in 0..n]) -> chip.port[n..2 * n]
                }
                """.formatted(modes, options));
    }

    private static SimulatedChip device(Path program, long seed) {
        return new SimulatedChip(Lab.circuit(program).wiring(), 1550e-9, 2e-3, seed);
    }

    private JsonNode calibrate(Path program, SimulatedChip device, int frames) throws IOException {
        Path rough = Files.writeString(folder.resolve("rough.csv"), device.roughTable());
        Meshc.ok("calibrate", program, "--calibration", rough, "--frames", frames, "-o", folder);
        return Meshc.ok(
                        "calibrate",
                        program,
                        "--calibration",
                        rough,
                        "--readings",
                        device.recordPlan(folder),
                        "-o",
                        folder,
                        "--json")
                .json()
                .get("fit");
    }

    private Path fitted() {
        return folder.resolve("calibration.fitted.csv");
    }

    /** The powers {@code [out, in]} of the device under the voltages that meshc exports. */
    private double[] powers(Path program, Path table, SimulatedChip device, int modes) throws IOException {
        Lab.export(program, table, folder.resolve("export")).assertOk();
        device.send(folder.resolve("export/commands.txt"));
        return IntStream.range(0, modes * modes)
                .mapToObj(at -> device.fields(at % modes)[modes + at / modes])
                .mapToDouble(field -> field[0] * field[0] + field[1] * field[1])
                .toArray();
    }

    private static double distanceFromEven(double[] powers) {
        return Math.sqrt(Arrays.stream(powers)
                .map(power -> Math.pow(power - 1 / Math.sqrt(powers.length), 2))
                .average()
                .orElseThrow());
    }

    @Test
    void aCalibratedClementsChipMakesItsUnitaryFarMoreClosely() throws IOException {
        Path program = fourier(6, "");
        SimulatedChip device = device(program, 1).unbalanced(0.03);

        assertThat(calibrate(program, device, 400).get("imbalance").doubleValue())
                .isBetween(0.02, 0.04);

        List<String> imbalances = Lab.column(fitted(), "coupler_imbalance");
        for (int coupler = 0; coupler < 30; coupler++) {
            assertThat(0.5 + Double.parseDouble(imbalances.get(coupler)))
                    .isCloseTo(device.couplings(coupler / 2)[coupler % 2], within(5e-4));
        }
        Path blind = Files.writeString(
                folder.resolve("blind.csv"), Files.readString(fitted()).replaceAll("(?m)[-.\\d]+,2$", ",2"));
        double[] corrected = powers(program, fitted(), device, 6);
        assertThat(distanceFromEven(corrected)).isLessThan(distanceFromEven(powers(program, blind, device, 6)) / 5);

        Meshc.ok("compile", fourier(6, ", calibration = \"calibration.fitted.csv\""), "-o", folder.resolve("own"));
        double[] predicted = IntStream.range(0, 36)
                .mapToDouble(at -> power("own", 12 * (6 + at / 6) + at % 6))
                .toArray();
        assertThat(predicted).containsExactly(corrected, within(5e-4));
        Meshc.ok("compile", folder.resolve("own/placement.mesh"), "-o", folder.resolve("again"));
        assertThat(folder.resolve("again/transfer.npy")).hasSameBinaryContentAs(folder.resolve("own/transfer.npy"));
    }

    private double power(String output, int entry) {
        NpyArray transfer = NpyReader.read(folder.resolve(output).resolve("transfer.npy"));
        return Math.pow(transfer.real()[entry], 2) + Math.pow(Objects.requireNonNull(transfer.imaginary())[entry], 2);
    }

    @Test
    void noiseIsNotTakenForImbalance() throws IOException {
        Path program = fourier(3, "");

        assertThat(calibrate(program, device(program, 2), 200).get("imbalance").doubleValue())
                .isZero();
        assertThat(Lab.column(fitted(), "coupler_imbalance")).containsOnly("");
    }

    /** So few frames give first guesses from which no descent alone finds some of these chips. */
    @ParameterizedTest
    @ValueSource(longs = {0, 1, 2, 3, 4, 5})
    void theFitLeavesItsFalseMinima(long seed) throws IOException {
        Path program = fourier(5, "");

        JsonNode fit = calibrate(program, device(program, seed).unbalanced(0.03), 70);

        assertThat(fit.get("residual_w").doubleValue()).isLessThan(1.1 * SimulatedChip.FLOOR_WATTS);
    }

    private Path lone(String phase, String requirement, String fit, String table) throws IOException {
        Files.writeString(folder.resolve("table.csv"), table);
        return Meshc.program(folder, LONE.formatted(phase, requirement, fit));
    }

    @Test
    void loneCouplersHaveRowsOfTheirOwn() throws IOException {
        Meshc.ok("compile", lone("1", "", "", LONE_TABLE), "-o", folder.resolve("out"));

        assertThat(power("out", 4 * 2))
                .isCloseTo(
                        0.4 * 0.55 + 0.6 * 0.45 - 2 * Math.sqrt(0.4 * 0.55 * 0.6 * 0.45) * Math.cos(1), within(1e-12));
    }

    private static final String LOSS = "insertion_loss(band(1549 nm, 1551 nm), from = a[0], to = b[0])";

    @Test
    void aFitMeetsItsBoundsOnTheRealCouplers() throws IOException {
        String bounds = "require " + LOSS + " <= 10.01 dB";

        Meshc.ok(
                "compile",
                lone("free", bounds, "fit c { maximize = " + LOSS + " }", LONE_TABLE),
                "-o",
                folder.resolve("out"));

        assertThat(power("out", 4 * 2)).isCloseTo(0.1, within(1e-3));
        Meshc.ok("compile", folder.resolve("out/placement.mesh"), "-o", folder.resolve("again"));
        assertThat(power("again", 4 * 2)).isCloseTo(0.1, within(1e-3));
    }

    @Test
    void aBoundThatOnlyTheDesignMeetsIsAnErrorThatBlamesTheCouplers() throws IOException {
        Lab.assertRefused(
                Meshc.run(
                        "check",
                        lone(
                                "0",
                                "require " + LOSS.replace("insertion_loss", "attenuation") + " >= 40 dB",
                                "",
                                LONE_TABLE)),
                "requirement-failed",
                "the design meets this, but not with the couplers of its calibration table");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0.1,2             | 10,2      | must be a fraction between -0.5 and 0.5
            24,,2             | 24,0.1,2  | blank for a shifter
            coupler1          | coupler0  | is already used on line 3
            coupler1          | coupler2  | names no heater
            coupler_imbalance | imbalance | rename it
            """)
    void aFaultyImbalanceIsRefused(String sound, String faulty, String message) throws IOException {
        Lab.assertRefused(
                Meshc.run("check", lone("1", "", "", LONE_TABLE.replace(sound, faulty))), "table.csv", message);
    }

    @Test
    void aModelKeepsTheCouplersThatItWasTrainedOn() throws IOException {
        Path table = Files.write(
                folder.resolve("table.csv"),
                Files.readAllLines(Lab.EXAMPLES.resolve("data/heaters.csv")).stream()
                        .map(line -> line
                                + (line.startsWith("heater")
                                        ? ",coupler_imbalance"
                                        : line.startsWith("cell") ? ",0.02" : ","))
                        .toList());

        Meshc.ok("train", Lab.EXAMPLES.resolve("lab.mesh"), "--set", "calibration=" + table, "-o", folder);

        LabModel saved = LabModel.read(folder);
        Wiring wiring = ((MeshOptics) saved.model().optics()).circuit().wiring();
        assertThat(wiring.part(0).model()).isEqualTo(new Cell(Coupler.flat(0.52), Coupler.flat(0.52)));
        assertThat(saved.calibration().orElseThrow().imbalances().values())
                .hasSize(2 * wiring.cells())
                .containsOnly(0.02);
    }

    /** The table and the voltages are those of the first release. A column of the lab's own notes stays without effect. */
    @Test
    void aTableThatWasFittedInTheFirstFormatKeepsItsVoltages() throws IOException {
        Path stored = Meshc.RESOURCES.resolve("lab/fitted-format-1.csv");
        Path noted = Files.write(
                folder.resolve("noted.csv"),
                Files.readAllLines(stored).stream()
                        .map(line -> line + (line.startsWith("heater") ? ",imbalance" : ",0.04"))
                        .toList());

        for (Path table : List.of(stored, noted)) {
            Lab.export(fourier(3, ""), table, folder.resolve("out")).assertOk();

            assertThat(folder.resolve("out/commands.txt"))
                    .hasSameTextualContentAs(Meshc.RESOURCES.resolve("lab/fitted-format-1.txt"));
        }
    }

    @Test
    void aLeakIntoALoopMissesFeedforwardNeitherInTheCheckNorOnThePageNorInJson() throws IOException {
        Files.writeString(
                folder.resolve("table.csv"),
                HEADER + "cell0.theta1,0,0,20,500,8,12,24,0.1,2\ncell0.theta2,1,0,20,500,8,12,24,-0.05,2\n");
        Path program = Meshc.program(folder, """
                circuit c on custom(calibration = "table.csv") {
                  gate = cell()
                  set gate = bar
                  laser(1550 nm) -> gate.in[0]
                  gate.out[0] -> detector()
                  gate.out[1] -> waveguide(1 mm) -> gate.in[1]
                  require feedforward
                }
                """);
        JsonNode json = Meshc.ok(program, "-o", folder.resolve("out"), "--json").json();
        assertThat(json.get("resonances")).isNotEmpty();
        assertThat(json.findValues("met")).map(JsonNode::asBoolean).containsExactly(true);
        assertThat(Files.readString(folder.resolve("out/report.html")))
                .contains("<td>met</td>")
                .doesNotContain("<td>missed</td>");
    }
}
