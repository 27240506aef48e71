package org.meshc.engine;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.meshc.compiler.lab.LabCode;
import org.meshc.engine.run.Execution;
import org.meshc.grammar.source.Log;
import org.meshc.runtime.io.CsvWriter;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.io.Json;
import org.meshc.runtime.lab.calibrate.CalibrationFit;
import org.meshc.runtime.lab.calibrate.PathResidual;
import org.meshc.runtime.lab.drive.CalibrationWriter;
import org.meshc.runtime.lab.drive.Heaters;
import org.meshc.runtime.math.Decibels;
import org.meshc.runtime.text.Wording;

/**
 * Reports and writes what a calibration fit found.
 *
 * @param readings the file that was fitted, where its warnings point
 */
record CalibrationOutput(CalibrationFit fit, Path readings) {
    private static final String TABLE = "calibration.fitted.csv";
    private static final String RESIDUALS = "residuals.csv";

    static final List<String> FILES = List.of(TABLE, RESIDUALS);

    /** Names the files. A fit that explains nothing leaves its residuals, and no table. */
    List<String> report(Execution execution, Path folder) {
        writeResiduals(folder.resolve(RESIDUALS));
        if (!fit.explainsReadings()) {
            execution.output().commit();
            throw new InputException(
                    InputException.Kind.BAD_READINGS,
                    "no calibration of this chip explains these readings: the best leaves " + percent(fit.misfit())
                            + " of the power (see " + RESIDUALS
                            + "). Check the channels, the wiring, the estimated powers for π and the detectors' `floor`, or plan more --frames",
                    readings);
        }
        CalibrationWriter.write(folder.resolve(TABLE), fit.table());
        warn(execution.log());
        describe(execution.document());
        execution.say(summary());
        return FILES;
    }

    private String summary() {
        List<String> lines = new ArrayList<>();
        lines.add(String.format(
                Locale.ROOT,
                "calibration fit: %d routes, with residuals of %.1f dBm rms; %s of the power beyond the"
                        + " detectors' noise",
                fit.routes().size(),
                Decibels.dbm(residualWatts()),
                percent(fit.misfit())));
        lines.add(String.format(
                Locale.ROOT,
                "  crosstalk: %s between a cell's arms, %s between linked parts; cell loss %+.2f dB from the program's",
                percent(fit.twin()),
                percent(fit.neighbour()),
                fit.cellLossDb()));
        lines.add(
                fit.imbalance() == 0
                        ? "  couplers: the readings show no imbalance"
                        : "  couplers: an imbalance of " + percent(fit.imbalance())
                                + " rms, each typically found to "
                                + String.format(Locale.ROOT, "%.1e", fit.imbalanceError()));
        int fixed = fit.table().actuators().size() - fit.undetermined().size();
        if (fixed > 0) {
            lines.add(String.format(
                    Locale.ROOT,
                    "  %d offsets are determined to %.1e rad or better, apart from shifts of π that cancel on every path",
                    fixed,
                    worstError()));
        }
        if (fit.modelError() > 0) {
            lines.add(String.format(
                    Locale.ROOT,
                    "  effects outside the model, such as drift or nonlinear heaters, may shift a phase by %.1e rad",
                    fit.modelError()));
        }
        if (!fit.undetermined().isEmpty()) {
            lines.add("  powers do not determine the common phase of " + parts(fit.undetermined()) + ".");
            lines.add("  Those phases can shift together so that all paths between two ports change phase equally."
                    + " That changes no power in any");
            lines.add(
                    "  state, so the table holds one valid choice. It matters only to a phase measured at a port, or to two ports lit at once.");
        }
        if (!fit.unseen().isEmpty()) {
            lines.add("  no reading determines the efficiency of " + Wording.listed(names(fit.unseen()))
                    + ": your estimate of their power for π is kept");
        }
        return String.join("\n", lines);
    }

    private String parts(List<Integer> heaters) {
        Heaters all = fit.table().heaters();
        List<Integer> cells = heaters.stream()
                .filter(all::isOnCell)
                .map(all::partOf)
                .distinct()
                .toList();
        List<Integer> shifters = heaters.stream()
                .filter(heater -> !all.isOnCell(heater))
                .map(heater -> all.partOf(heater) - all.wiring().cells())
                .toList();
        return Stream.of(
                        cells.isEmpty() ? "" : "cells " + Wording.runs(cells),
                        shifters.isEmpty() ? "" : "shifters " + Wording.runs(shifters))
                .filter(text -> !text.isEmpty())
                .collect(Collectors.joining(" and "));
    }

    private double worstError() {
        return fit.table().actuators().keySet().stream()
                .filter(heater -> !fit.undetermined().contains(heater))
                .mapToDouble(heater -> fit.offsetErrors()[heater])
                .max()
                .orElse(Double.NaN);
    }

    private double residualWatts() {
        return Math.sqrt(fit.routes().stream()
                .mapToDouble(route -> route.residualWatts() * route.residualWatts())
                .average()
                .orElseThrow());
    }

    private int clippedReadings() {
        return fit.clipped().values().stream().mapToInt(Integer::intValue).sum();
    }

    private List<Integer> deadCells() {
        Heaters heaters = fit.table().heaters();
        return fit.dead().stream()
                .filter(heaters::isOnCell)
                .map(heaters::partOf)
                .distinct()
                .toList();
    }

    private void warn(Log log) {
        if (!fit.clipped().isEmpty()) {
            log.report(LabCode.CLIPPED_READINGS
                    .at(
                            readings,
                            "the detectors have clipped " + Wording.count(clippedReadings(), "reading") + ", at "
                                    + Wording.numbered(
                                            "port", List.copyOf(fit.clipped().keySet())))
                    .withHelp(
                            "the calibration treats them as lower bounds; lower the laser's power to use them fully"));
        }
        if (!fit.dead().isEmpty()) {
            log.report(LabCode.UNRESPONSIVE_HEATER
                    .at(readings, "the readings do not respond to " + Wording.listed(names(fit.dead())))
                    .withHelp(
                            deadCells().isEmpty()
                                    ? "check its cable and channel"
                                    : "check the cables and channels, or add " + deadCells()
                                            + " to the chip's `dead`"));
        }
        if (!fit.contradictions().isEmpty()) {
            List<String> likenesses = fit.contradictions().stream()
                    .filter(route -> route.resembles().isPresent())
                    .map(route -> "port " + route.output() + " gives the readings expected at port "
                            + route.resembles().getAsInt())
                    .distinct()
                    .toList();
            log.report(LabCode.WIRING_CONTRADICTED
                    .at(
                            readings,
                            "these routes contradict the chip's wiring: "
                                    + Wording.listed(fit.contradictions().stream()
                                            .map(route -> route.input() + " → " + route.output())
                                            .toList()))
                    .withHelp(likenesses.isEmpty() ? RESIDUALS + " lists them all" : Wording.listed(likenesses)));
        }
    }

    private void describe(ObjectNode json) {
        ObjectNode entry = json.putObject("fit")
                .put("residual_w", residualWatts())
                .put("misfit", fit.misfit())
                .put("crosstalk_twin", fit.twin())
                .put("crosstalk_neighbour", fit.neighbour())
                .put("extra_cell_loss_db", fit.cellLossDb())
                .put("imbalance", fit.imbalance())
                .put("imbalance_error", fit.imbalanceError())
                .put("offset_error_rad", worstError())
                .put("model_error_rad", fit.modelError())
                .put("clipped_readings", clippedReadings());
        entry.set("clipped_ports", Json.integers(List.copyOf(fit.clipped().keySet())));
        entry.set("dead_cells", Json.integers(deadCells()));
        entry.set("dead_heaters", Json.strings(names(fit.dead())));
        entry.set("undetermined", Json.strings(names(fit.undetermined())));
        entry.set("unseen", Json.strings(names(fit.unseen())));
        ArrayNode routes = entry.putArray("contradictions");
        fit.contradictions()
                .forEach(route -> routes.addObject().put("input", route.input()).put("output", route.output()));
    }

    private void writeResiduals(Path file) {
        CsvWriter.write(file, List.of("input", "output", "mean_w", "residual_w", "contradicts"), csv -> {
            for (PathResidual route : fit.routes()) {
                csv.integer(route.input())
                        .integer(route.output())
                        .number(route.meanWatts())
                        .number(route.residualWatts())
                        .text(String.valueOf(route.contradicts()))
                        .endRow();
            }
        });
    }

    private List<String> names(List<Integer> heaters) {
        return heaters.stream().map(fit.table().heaters()::name).toList();
    }

    private static String percent(double share) {
        return String.format(Locale.ROOT, "%.2f%%", 100 * share);
    }
}
