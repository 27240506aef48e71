package org.meshc.cli.lab;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.meshc.cli.Meshc;
import org.meshc.runtime.io.NpyArray;
import org.meshc.runtime.io.NpyReader;

/** A classifier that the compiler placed goes to a device that meshc knows nothing of, and comes back. */
class RoundTripTest {
    private static final Path IRIS = Lab.EXAMPLES.resolve("data/iris.csv");

    /** 9.8 dBm, less 6 dB at the fibre. */
    private static final double LAUNCHED_WATTS = 1e-3 * Math.pow(10, 0.38);

    @TempDir
    Path folder;

    private Path program() {
        return folder.resolve("main.mesh");
    }

    /** Trains one of the placements that the compiler wrote, in simulation. Gives its test accuracy. */
    private double train(String placement) throws IOException {
        Files.copy(IRIS, folder.resolve("iris.csv"));
        Files.copy(Meshc.RESOURCES.resolve("lab").resolve(placement), program());
        return Lab.testAccuracy(Meshc.ok("train", program(), "-o", folder, "--json"));
    }

    private SimulatedChip device() {
        return new SimulatedChip(Lab.circuit(program()).wiring(), 1557e-9, LAUNCHED_WATTS, 1);
    }

    private int laser() {
        return Lab.circuit(program()).layout().lasers().get(0).port();
    }

    private Path measure(SimulatedChip device, Path table) throws IOException {
        Path run = folder.resolve("run");
        int laser = laser();
        Lab.export(folder.resolve("model.npz"), table, run, "--input", IRIS).assertOk();
        return device.record(run, frame -> laser);
    }

    /** Over all 150 rows, so that one row counts for less than a point. */
    private double accuracy(Object... options) throws IOException {
        Meshc predicted =
                Meshc.ok(Stream.concat(Stream.of("predict", folder.resolve("model.npz"), IRIS), Stream.of(options))
                        .toArray());
        return Lab.agreement(
                Lab.column(predicted.out(), "predicted"), Lab.column(folder.resolve("predictions.csv"), "label"));
    }

    @Test
    void theExportedVoltagesGiveTheCompiledTransfer() throws IOException {
        train("placed-smartlight.mesh");
        SimulatedChip device = device();
        Path table = Files.writeString(folder.resolve("table.csv"), device.trueTable());
        JsonNode drive =
                Lab.export(program(), table, folder, "--json").assertOk().json().get("drive");
        device.send(folder.resolve("commands.txt"));
        NpyArray compiled = NpyReader.read(folder.resolve("transfer.npy"));
        double[] imaginary = Objects.requireNonNull(compiled.imaginary());
        int ports = compiled.shape().get(1);
        double worst = 0;
        for (JsonNode laser : Meshc.ok("check", program(), "--json").json().at("/placement/lasers")) {
            int in = laser.asInt();
            double[][] fields = device.fields(in);
            for (int out = 0; out < ports; out++) {
                worst = Math.max(
                        worst,
                        Math.hypot(
                                fields[out][0] - compiled.real()[ports * out + in],
                                fields[out][1] - imaginary[ports * out + in]));
            }
        }
        assertThat(worst)
                .isLessThan(device.halfStepPhases())
                .isLessThan(2e-3)
                .isCloseTo(drive.get("transfer_error").doubleValue(), within(1e-6));
    }

    @Test
    void itsReadingsReachTheSimulatedAccuracy() throws IOException {
        double simulated = train("placed-smartlight.mesh");
        SimulatedChip device = device();
        Path readings = measure(device, Files.writeString(folder.resolve("table.csv"), device.trueTable()));
        assertThat(Lab.column(readings.resolveSibling("manifest.csv"), "split"))
                .isEqualTo(Lab.column(folder.resolve("predictions.csv"), "split"));
        assertThat(accuracy("--readings", readings)).isGreaterThan(0.9).isCloseTo(accuracy(), within(0.01));

        Files.writeString(
                program(),
                Files.readString(program())
                        .replace("train elm {", "train elm {\n  readings = measured(\"run/readings.csv\")"));
        Path trained = folder.resolve("trained");
        double measured = Lab.testAccuracy(Meshc.ok("train", program(), "-o", trained, "--json"));
        assertThat(measured).isGreaterThan(simulated - 0.01);
        assertThat(Lab.column(
                        Meshc.ok("predict", trained, IRIS, "--readings", readings)
                                .out(),
                        "predicted"))
                .isEqualTo(Lab.column(trained.resolve("predictions.csv"), "predicted"));
        assertThat(Meshc.run("predict", trained, IRIS).err()).contains("trained on a device");
    }

    @Test
    void aTableFittedToNoisyPowersRunsTheClassifierWithinAPoint() throws IOException {
        train("placed-small.mesh");
        SimulatedChip device = device();
        Path rough = Files.writeString(folder.resolve("rough.csv"), device.roughTable());
        Meshc.ok("calibrate", program(), "--calibration", rough, "-o", folder);
        JsonNode fitted = Meshc.ok(
                        "calibrate",
                        program(),
                        "--calibration",
                        rough,
                        "--readings",
                        device.recordPlan(folder),
                        "-o",
                        folder,
                        "--json")
                .json();
        assertThat(fitted.get("diagnostics")).isEmpty();
        assertThat(fitted.at("/fit/crosstalk_twin").doubleValue()).isCloseTo(SimulatedChip.TWIN, within(1e-3));
        assertThat(fitted.at("/fit/crosstalk_neighbour").doubleValue())
                .isCloseTo(SimulatedChip.NEIGHBOUR, within(1e-3));
        Path readings = measure(device, folder.resolve("calibration.fitted.csv"));
        assertThat(accuracy("--readings", readings)).isGreaterThan(0.9).isCloseTo(accuracy(), within(0.01));
    }

    @Test
    void cellsThatNoLightReachesGetNoPower() throws IOException {
        train("placed-smartlight.mesh");
        Files.writeString(folder.resolve("table.csv"), device().trueTable());
        Path ring = Files.writeString(folder.resolve("ring.mesh"), """
                use std.chips
                circuit c on smartlight(calibration = "table.csv") {
                  laser(1550 nm) -> ring() -> detector()
                  require heater_power < 1 W
                }""");
        JsonNode result =
                Meshc.ok("compile", ring, "-o", folder.resolve("out"), "--json").json();
        List<String> roles = Lab.column(folder.resolve("out/phases.csv"), "role");
        List<String> watts = Lab.column(folder.resolve("out/drive.csv"), "watts");
        for (int heater = 0; heater < watts.size(); heater++) {
            assertThat(Double.parseDouble(watts.get(heater)) > 0)
                    .isEqualTo(!roles.get(heater / 2).equals("unused"));
        }

        assertThat(result.at("/figures/heater_power_w").asDouble())
                .isEqualTo(result.at("/drive/power_w").asDouble())
                .isPositive();
    }
}
