package org.meshc.cli.lab;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.meshc.cli.Meshc;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.io.NpyArray;
import org.meshc.runtime.io.NpyReader;
import org.meshc.runtime.lab.drive.Calibration;
import org.meshc.runtime.lab.drive.CalibrationReader;

/** What the fit finds on small chips, sound and faulty. */
class CalibrateTest {
    private static final double LAUNCHED_WATTS = 2e-3;

    @TempDir
    Path folder;

    private Path program(String chip) {
        return Meshc.program(folder, """
                use std.chips
                circuit c on %s {
                  for n in 0..len(chip.cell) { set chip.cell[n] = phases(n, n ^ 2) }
                }
                """.formatted(chip));
    }

    private SimulatedChip device(Path program) {
        return new SimulatedChip(Lab.circuit(program).wiring(), 1550e-9, LAUNCHED_WATTS, 3);
    }

    private Meshc fit(Path program, SimulatedChip device, String table) throws IOException {
        Path rough = Files.writeString(folder.resolve("rough.csv"), table);
        Meshc.ok("calibrate", program, "--calibration", rough, "--frames", 400, "-o", folder);
        return Meshc.run(
                "calibrate",
                program,
                "--calibration",
                rough,
                "--readings",
                device.recordPlan(folder),
                "-o",
                folder,
                "--json");
    }

    private Meshc exportFitted(Path program) {
        return Lab.export(program, folder.resolve("calibration.fitted.csv"), folder);
    }

    /** The offsets that powers leave open turn the fields at the ports, and change no power. */
    @ParameterizedTest
    @ValueSource(strings = {"clements(3)", "square(2, 2)"})
    void theFittedTableGivesEveryPowerOfAStateThatWasNeverMeasured(String chip) throws IOException {
        Path program = program(chip);
        SimulatedChip device = device(program);
        JsonNode fitted = fit(program, device, device.roughTable()).json();
        assertThat(fitted.get("diagnostics")).isEmpty();
        assertThat(fitted.at("/fit/undetermined")).isNotEmpty();
        exportFitted(program).assertOk();
        Meshc.ok("compile", program, "-o", folder);
        device.send(folder.resolve("commands.txt"));
        NpyArray compiled = NpyReader.read(folder.resolve("transfer.npy"));
        int ports = compiled.shape().get(1);
        for (int in = 0; in < ports; in++) {
            double[][] fields = device.fields(in);
            for (int out = 0; out < ports; out++) {
                assertThat(Math.hypot(fields[out][0], fields[out][1]))
                        .isCloseTo(
                                Math.hypot(
                                        compiled.real()[ports * out + in],
                                        Objects.requireNonNull(compiled.imaginary())[ports * out + in]),
                                within(5e-3));
            }
        }
    }

    private Meshc renew(Path program, SimulatedChip device, Path table) throws IOException {
        Meshc.ok("calibrate", program, "--calibration", table, "--frames", 28, "-o", folder.resolve("again"));
        return Meshc.run(
                "calibrate",
                program,
                "--calibration",
                table,
                "--readings",
                device.recordPlan(folder.resolve("again")),
                "-o",
                folder.resolve("again"),
                "--json");
    }

    @ParameterizedTest
    @CsvSource({"'hexagonal(2, 2)', 0, 0.1", "'hexagonal(2, 2)', -1, 0.2"})
    void aFewFramesRenewTheOffsetsOfAFittedTable(String chip, double common, double deviation) throws IOException {
        Path program = program(chip);
        SimulatedChip device = device(program);
        Path table = Files.writeString(folder.resolve("old.csv"), device.trueTable());
        device.drift(common, deviation);

        JsonNode renewed = renew(program, device, table).assertOk().json();

        double error = device.worstOffsetError(CalibrationReader.read(
                folder.resolve("again/calibration.fitted.csv"),
                Lab.circuit(program).layout().chip()));
        assertThat(error)
                .isLessThan(deviation / 2)
                .isLessThan(4 * renewed.at("/fit/offset_error_rad").asDouble());
    }

    @Test
    void aFewFramesOfAnotherChipGiveNoTable() throws IOException {
        Path program = program("hexagonal(2, 2)");
        SimulatedChip device = device(program);
        Path table = Files.writeString(folder.resolve("old.csv"), device.trueTable());
        device.drift(0, 3);

        Lab.assertRefused(renew(program, device, table), "no calibration of this chip explains");
    }

    /** With one cell, crosstalk between its arms cannot be told from weaker heaters, and need not be. */
    @Test
    void aLoneCellIsFittedToo() throws IOException {
        Path program = Meshc.program(
                folder, "circuit c {\n  laser(1550 nm, power = 3 dBm) -> splitter(2) -> detector(2)\n}\n");
        SimulatedChip device = device(program);
        assertThat(fit(program, device, device.roughTable()).json().at("/fit/unseen"))
                .isEmpty();
        exportFitted(program).assertOk();
        device.send(folder.resolve("commands.txt"));
        Layout layout = Lab.circuit(program).layout();
        double[] field = device.fields(layout.lasers().get(0).port())[
                layout.detectors().get(0).port()];
        assertThat(field[0] * field[0] + field[1] * field[1]).isCloseTo(Math.pow(10, -0.05) / 2, within(1e-3));
    }

    @Test
    void itNamesADeadCellAndSwappedFibres() throws IOException {
        Path program = program("hexagonal(2, 2)");
        SimulatedChip device = device(program);
        device.brokenHeaters.addAll(List.of(14, 15));
        device.swappedFibres.putAll(Map.of(2, 9, 9, 2));
        Meshc outcome = fit(program, device, device.roughTable());
        assertThat(outcome.json().at("/fit/dead_cells")).map(JsonNode::intValue).containsExactly(7);
        assertThat(outcome.json().at("/fit/contradictions").findValuesAsText("output"))
                .containsOnly("2", "9");
        assertThat(outcome.err())
                .contains("port 2 gives the readings expected at port 9", "add [7] to the chip's `dead`");
        Lab.assertRefused(exportFitted(program), "no offset for cell7.theta1");
    }

    @ParameterizedTest
    @CsvSource({"clements(4), 1", "clements(4), 0.6", "clements(4), 0.15", "'hexagonal(2, 2)', 0.03"})
    void clippedReadingsAreFoundAndDoNotSpoilTheFit(String chip, double fullScale) throws IOException {
        Path program = program(chip);
        SimulatedChip device = device(program);
        device.fullScaleWatts = fullScale * LAUNCHED_WATTS;
        JsonNode fitted = fit(program, device, device.roughTable()).json();
        Calibration table = CalibrationReader.read(
                folder.resolve("calibration.fitted.csv"),
                Lab.circuit(program).layout().chip());
        assertThat(fitted.get("diagnostics").findValuesAsText("code"))
                .isEqualTo(fullScale < 1 ? List.of("clipped-readings") : List.of());
        assertThat(device.worstOffsetError(table)).isLessThan(5e-3);
        assertThat(fitted.at("/fit/model_error_rad").asDouble()).isLessThan(1e-3);
    }

    /** The best straight line through a quadratic bend of a rad misses its start by a / 6. */
    @ParameterizedTest
    @CsvSource({"'square(2, 2)', -0.01", "clements(4), 0.05"})
    void theStatedErrorAllowsForHeatersThatAreNotLinear(String chip, double nonlinearity) throws IOException {
        Path program = program(chip);
        SimulatedChip device = device(program);
        device.nonlinearity = nonlinearity;
        JsonNode fitted = fit(program, device, device.roughTable()).json();
        double error = Math.abs(nonlinearity) * 2 * Math.PI / 6;
        assertThat(fitted.at("/fit/model_error_rad").asDouble()).isBetween(error, 2 * error);
        assertThat(fitted.get("diagnostics")).isEmpty();
    }

    @Test
    void readingsOfHeatersOnOtherChannelsGiveNoTable() throws IOException {
        Path program = program("square(2, 2)");
        SimulatedChip device = device(program);
        String others = new SimulatedChip(Lab.circuit(program).wiring(), 1550e-9, LAUNCHED_WATTS, 4).roughTable();
        Lab.assertRefused(fit(program, device, others), "no calibration of this chip explains these readings");
        assertThat(folder.resolve("calibration.fitted.csv")).doesNotExist();
    }
}
