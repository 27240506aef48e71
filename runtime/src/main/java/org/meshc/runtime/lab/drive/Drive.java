package org.meshc.runtime.lab.drive;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Settings;
import org.meshc.runtime.circuit.solve.Transfer;
import org.meshc.runtime.io.CsvWriter;
import org.meshc.runtime.io.Json;

/**
 * The drive values of one circuit.
 *
 * @param phaseError the most that quantisation moves any arm's phase, in radians
 * @param transferError the most that it moves any entry of the transfer from a lit port, at the working wavelength
 */
public record Drive(Calibration calibration, double[] wanted, double[] volts, double phaseError, double transferError) {
    public static final String FILE = "drive.csv";

    public static Drive of(Circuit circuit, Driver driver) {
        Heaters heaters = driver.calibration().heaters();
        double[] volts = driver.volts(circuit.settings());
        Settings reached = driver.settings(volts, circuit.settings());
        double[] wanted = heaters.phases(circuit.settings());
        double phaseError = heaters.changes(circuit.settings(), reached).max().orElse(0);
        double wavelength = circuit.layout().workingWavelength();
        int[] inputs = Driver.litPorts(circuit);
        int[] outputs = IntStream.range(0, circuit.wiring().ports()).toArray();
        double[] exact = new Transfer(circuit, inputs, outputs).at(wavelength);
        double[] driven = new Transfer(circuit.with(reached), inputs, outputs).at(wavelength);
        double transferError = IntStream.range(0, exact.length / 2)
                .mapToDouble(entry ->
                        Math.hypot(exact[2 * entry] - driven[2 * entry], exact[2 * entry + 1] - driven[2 * entry + 1]))
                .max()
                .orElse(0);
        return new Drive(driver.calibration(), wanted, volts, phaseError, transferError);
    }

    public double watts() {
        return calibration.watts(volts);
    }

    private double watts(int heater) {
        return calibration.actuator(heater).output().watts(volts[heater]);
    }

    public String summary() {
        return String.format(
                Locale.ROOT,
                "  drive: %d heaters take %.1f mW, at most %.3f V; quantisation leaves up to %.1e rad in a phase and %.1e in the transfer",
                Arrays.stream(volts).filter(each -> each > 0).count(),
                1e3 * watts(),
                Arrays.stream(volts).max().orElse(0),
                phaseError,
                transferError);
    }

    public ObjectNode json() {
        return Json.object()
                .put("heaters", calibration.actuators().size())
                .put("power_w", watts())
                .put("most_v", Arrays.stream(volts).max().orElse(0))
                .put("phase_error_rad", phaseError)
                .put("transfer_error", transferError);
    }

    /** Writes a row for each driven heater, and names the file. */
    public String write(Path folder) {
        CsvWriter.write(folder.resolve(FILE), List.of("heater", "channel", "phase", "volts", "watts"), csv -> {
            for (int heater : calibration.actuators().keySet()) {
                csv.text(calibration.heaters().name(heater))
                        .integer(calibration.actuator(heater).output().channel())
                        .number(wanted[heater])
                        .number(volts[heater])
                        .number(watts(heater))
                        .endRow();
            }
        });
        return FILE;
    }
}
