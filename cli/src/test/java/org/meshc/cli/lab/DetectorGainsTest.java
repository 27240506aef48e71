package org.meshc.cli.lab;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.meshc.cli.Meshc;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.lab.frames.FrameFolder;

/** A readout from the simulation, on an independent chip whose ports each lose up to 3 dB more. */
class DetectorGainsTest {
    private static final Path IRIS = Lab.EXAMPLES.resolve("data/iris.csv");
    private static final double LAUNCHED_WATTS = 1e-3 * Math.pow(10, 0.38);

    private static final int NOISE_DRAWS = 10;

    @TempDir
    static Path folder;

    /** Without noise, by frame and detector. */
    private static final List<double[]> WATTS = new ArrayList<>();

    @BeforeAll
    static void measure() throws IOException {
        Files.copy(IRIS, folder.resolve("iris.csv"));
        Path program = Files.copy(Meshc.RESOURCES.resolve("lab/placed-smartlight.mesh"), folder.resolve("main.mesh"));
        Meshc.ok("train", program, "-o", folder);
        Layout layout = Lab.circuit(program).layout();
        SimulatedChip device = new SimulatedChip(layout.wiring(), 1557e-9, LAUNCHED_WATTS, 1);
        Lab.export(folder, Files.writeString(folder.resolve("table.csv"), device.trueTable()), folder, "--input", IRIS)
                .assertOk();
        for (int frame = 0; frame < 150; frame++) {
            device.send(FrameFolder.in(folder, ".txt").file(frame));
            double[][] fields = device.fields(layout.lasers().get(0).port());
            WATTS.add(layout.detectors().stream()
                    .map(detector -> fields[detector.port()])
                    .mapToDouble(field -> LAUNCHED_WATTS * (field[0] * field[0] + field[1] * field[1]))
                    .toArray());
        }
    }

    /** The detectors' noise comes after the loss, so it does not shrink with the light. */
    private static Path readings(double[] gains, Random random) throws IOException {
        List<String> lines = new ArrayList<>(Files.readAllLines(folder.resolve("readings.template.csv")));
        for (int frame = 0; frame < WATTS.size(); frame++) {
            StringBuilder line = new StringBuilder(lines.get(frame + 1).replaceAll(",+$", ""));
            for (int port = 0; port < gains.length; port++) {
                line.append(',')
                        .append(gains[port] * WATTS.get(frame)[port]
                                + SimulatedChip.FLOOR_WATTS * random.nextGaussian());
            }
            lines.set(frame + 1, line.toString());
        }
        return Files.write(folder.resolve("readings.csv"), lines);
    }

    private static double[] losses(Random random) {
        return random.doubles(WATTS.get(0).length, 0, 3)
                .map(db -> Math.pow(10, -db / 10))
                .toArray();
    }

    private static double accuracy(Meshc predicted) throws IOException {
        return Lab.agreement(
                Lab.column(predicted.out(), "predicted"), Lab.column(folder.resolve("predictions.csv"), "label"));
    }

    @Test
    void theReadoutStaysWithinTwoPointsOfItsSimulatedAccuracy() throws IOException {
        double simulated = accuracy(Meshc.ok("predict", folder, IRIS));
        Random random = new Random(1);
        for (int chip = 0; chip < 10; chip++) {
            double[] gains = losses(random);
            double corrected = 0;
            for (int draw = 0; draw < NOISE_DRAWS; draw++) {
                corrected += accuracy(Meshc.ok("predict", folder, IRIS, "--readings", readings(gains, random)))
                        / NOISE_DRAWS;
            }
            assertThat(corrected).isCloseTo(simulated, within(0.02));
            assertThat(accuracy(Meshc.ok("predict", folder, IRIS, "--readings", readings(gains, random), "--no-gains")))
                    .isLessThan(simulated - 0.1);
        }
    }

    @Test
    void theGainsThatItFindsAreTheChips() throws IOException {
        Random random = new Random(2);
        double[] gains = losses(random);
        JsonNode found = Meshc.ok("predict", folder, IRIS, "--readings", readings(gains, random), "--json")
                .json()
                .get("gains");
        assertThat(found).hasSize(gains.length);
        for (int port = 0; port < gains.length; port++) {
            assertThat(found.get(port).doubleValue() / gains[port]).isCloseTo(1, within(0.03));
        }
    }

    @Test
    void aRegressionTakesAnyLevelOfLightButNotSwappedFibres(@TempDir Path other) throws IOException {
        Path rows = Files.write(
                other.resolve("rows.csv"),
                Files.readAllLines(IRIS).stream()
                        .map(line -> line.replaceFirst(",[^,]*$", ""))
                        .toList());
        Path program = Meshc.program(other, """
                circuit elm {
                  laser(1557 nm, power = 10 dBm) -> splitter(4) -> encoder(3, references = 1) -> random(6) -> detector(6)
                }
                train elm {
                  data = table("rows.csv")
                  task = regress
                  split = shuffled([70%, 30%])
                }
                """);
        Meshc.ok("train", program, "-o", other);
        SimulatedChip device = new SimulatedChip(Lab.circuit(program).wiring(), 1557e-9, 0.005, 1);
        Lab.export(other, Files.writeString(other.resolve("table.csv"), device.trueTable()), other, "--input", rows)
                .assertOk();
        List<String> simulated =
                Lab.column(Meshc.ok("predict", other, rows, "--no-noise").out(), "predicted");
        List<String> measured = Lab.column(
                Meshc.ok("predict", other, rows, "--readings", device.record(other, frame -> 0))
                        .out(),
                "predicted");
        assertThat(IntStream.range(0, 150)
                        .mapToDouble(row -> Math.abs(
                                Double.parseDouble(measured.get(row)) - Double.parseDouble(simulated.get(row))))
                        .average()
                        .orElseThrow())
                .isLessThan(0.05);
        device.swappedFibres.putAll(Map.of(1, 2, 2, 1));
        Lab.assertRefused(
                Meshc.run("predict", other, rows, "--readings", device.record(other, frame -> 0)),
                "train on the device");
    }

    @Test
    void aChipInTheDarkIsRefused() throws IOException {
        Path readings = readings(new double[WATTS.get(0).length], new Random(3));
        Lab.assertRefused(Meshc.run("predict", folder, IRIS, "--readings", readings), "train on the device");
    }

    @Test
    void aLoneRowIsNotBentIntoItsSimulation() throws IOException {
        List<String> iris = Files.readAllLines(IRIS);
        Path row = Files.write(folder.resolve("row.csv"), List.of(iris.get(0), iris.get(140)));
        double[] gains = new double[WATTS.get(0).length];
        Arrays.fill(gains, 1);
        assertThat(Meshc.ok("predict", folder, row, "--readings", readings(gains, new Random(4)))
                        .out())
                .contains("virginica");
        Arrays.fill(gains, 0.5);
        Lab.assertRefused(
                Meshc.run("predict", folder, row, "--readings", readings(gains, new Random(4))),
                "at least 8 different rows");
    }
}
