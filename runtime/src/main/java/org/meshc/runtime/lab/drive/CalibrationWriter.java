package org.meshc.runtime.lab.drive;

import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.meshc.runtime.io.CsvWriter;

/** Writes calibration tables. */
public final class CalibrationWriter {
    private CalibrationWriter() {}

    /** A table that names every heater, and leaves all that only the lab knows blank. */
    public static void writeTemplate(Path file, Heaters heaters) {
        write(file, new Calibration(file, heaters, Map.of(), Map.of()));
    }

    public static void write(Path file, Calibration calibration) {
        Heaters heaters = calibration.heaters();
        CsvWriter.write(
                file,
                Stream.of(CalibrationColumn.values())
                        .map(CalibrationColumn::heading)
                        .toList(),
                csv -> {
                    for (int heater = 0; heater < heaters.count(); heater++) {
                        for (CalibrationColumn field : CalibrationColumn.values()) {
                            boolean known = calibration.drives(heater)
                                    || field == CalibrationColumn.HEATER
                                    || field == CalibrationColumn.FORMAT;
                            csv.text(known ? cell(field, heater, calibration) : "");
                        }
                        csv.endRow();
                    }
                    for (int coupler : calibration.imbalances().keySet()) {
                        if (!calibration.couplers().isInCell(coupler)) {
                            for (CalibrationColumn field : CalibrationColumn.values()) {
                                csv.text(
                                        switch (field) {
                                            case HEATER ->
                                                calibration.couplers().row(coupler);
                                            case COUPLER_IMBALANCE -> number(calibration.imbalance(coupler));
                                            case FORMAT -> number(CalibrationColumn.VERSION);
                                            default -> "";
                                        });
                            }
                            csv.endRow();
                        }
                    }
                });
    }

    private static String cell(CalibrationColumn field, int heater, Calibration calibration) {
        Supplier<Actuator> row = () -> calibration.actuator(heater);
        return switch (field) {
            case HEATER -> calibration.heaters().name(heater);
            case CHANNEL -> number(row.get().output().channel());
            case OFFSET_RAD -> number(row.get().offset().orElse(Double.NaN));
            case PI_POWER_MW -> number(1e3 * row.get().piWatts());
            case RESISTANCE_OHM -> number(row.get().output().ohms());
            case LIMIT_V -> number(row.get().output().limitVolts());
            case LIMIT_MA -> number(1e3 * row.get().output().limitAmperes());
            case DAC_FULL_SCALE_V -> number(row.get().output().fullScale());
            case DAC_BITS -> number(row.get().output().bits());
            case CROSSTALK_TWIN -> number(row.get().thermalCoupling().twin());
            case CROSSTALK_NEIGHBOUR -> number(row.get().thermalCoupling().neighbour());
            case CROSSTALK_OTHERS ->
                row.get().thermalCoupling().others().entrySet().stream()
                        .map(other -> calibration.heaters().name(other.getKey()) + "=" + number(other.getValue()))
                        .collect(Collectors.joining(" "));
            case COUPLER_IMBALANCE ->
                calibration.heaters().isOnCell(heater)
                        ? number(calibration.imbalances().getOrDefault(heater, Double.NaN))
                        : "";
            case FORMAT -> number(CalibrationColumn.VERSION);
        };
    }

    /** Twelve digits hide the rounding of a change of unit. What is not finite is blank. */
    private static String number(double value) {
        return Double.isFinite(value)
                ? new BigDecimal(value, new MathContext(12))
                        .stripTrailingZeros()
                        .toPlainString()
                : "";
    }
}
