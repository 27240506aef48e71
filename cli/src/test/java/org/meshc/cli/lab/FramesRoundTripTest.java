package org.meshc.cli.lab;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.meshc.cli.Meshc;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.data.Spirals;
import org.meshc.runtime.data.Task;
import org.meshc.runtime.math.Decibels;
import org.meshc.runtime.math.Seed;

/** Rows that take several frames go to a device that meshc knows nothing of, and come back. */
class FramesRoundTripTest {
    @TempDir
    Path folder;

    @Test
    void phaseEncodedSpiralsComeBackWithinTwoPoints() throws IOException {
        String text = """
                use std.chips
                circuit elm on hexagonal(4, 2) {
                  laser(1557 nm, power = 3.8 dBm) -> splitter(3) -> phase_encoder(2, references = 1, span = 360 deg)
                    -> random(4) -> detector(4)
                }
                train elm {
                  data = spirals(200, turns = 1)
                  frames = 8
                }
                """;
        Path program = Meshc.program(folder, text);
        double simulated = Lab.testAccuracy(Meshc.ok("train", program, "-o", folder.resolve("ideal"), "--json"));
        Circuit circuit = Lab.circuit(program);
        SimulatedChip device = new SimulatedChip(circuit.wiring(), 1557e-9, Decibels.watts(3.8), 1);
        Path run = folder.resolve("run");
        Lab.export(program, Files.writeString(folder.resolve("table.csv"), device.trueTable()), run, "--training-data")
                .assertOk();
        assertThat(Lab.column(run.resolve("manifest.csv"), "row").subList(7, 9)).containsExactly("0", "1");
        device.record(run, frame -> circuit.layout().lasers().get(0).port());

        Meshc.program(folder, text.replace("frames = 8", "frames = 8\nreadings = measured(\"run/readings.csv\")"));
        assertThat(Lab.testAccuracy(Meshc.ok("train", program, "-o", folder.resolve("real"), "--json")))
                .isGreaterThan(0.9)
                .isCloseTo(simulated, within(0.02));

        Features points = (Features) new Spirals(200, 1, 0.03)
                .load(Task.CLASSIFY, Seed.ofRepeat(0, 0).split("data"))
                .samples();
        Path rows = Files.write(
                folder.resolve("rows.csv"),
                IntStream.range(0, 200)
                        .mapToObj(row -> points.row(row)[0] + "," + points.row(row)[1])
                        .toList());
        String onDevice = Meshc.ok("predict", folder.resolve("ideal"), rows, "--readings", run.resolve("readings.csv"))
                .out();
        assertThat(Lab.agreement(
                        Lab.column(onDevice, "predicted"),
                        Lab.column(folder.resolve("ideal/predictions.csv"), "predicted")))
                .isGreaterThan(0.97);
    }
}
