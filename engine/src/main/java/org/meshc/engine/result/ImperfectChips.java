package org.meshc.engine.result;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.meshc.runtime.io.CsvWriter;
import org.meshc.runtime.io.Json;
import org.meshc.runtime.lab.imperfect.MonteCarlo;
import org.meshc.runtime.learn.Spread;

/**
 * A Monte Carlo study of the first repeat's model on imperfect chips or benches.
 *
 * @param yieldReport empty for a bench, which has no requirements
 */
public record ImperfectChips(MonteCarlo scores, Optional<YieldReport> yieldReport) {
    public int count() {
        return scores.retrained().values().length;
    }

    /** Each readout's scores, under its name in files. */
    Map<String, Spread> spreads() {
        Map<String, Spread> spreads = new LinkedHashMap<>();
        spreads.put("ideal_readout", scores.transferred());
        spreads.put("retrained", scores.retrained());
        spreads.put("across_chips", scores.acrossChips());
        return spreads;
    }

    ObjectNode json() {
        return yieldReport
                .map(YieldReport::json)
                .orElseGet(() -> Json.object().put("chips", count()))
                .put("saved", scores.replacement().isPresent() ? "across_chips" : "ideal_readout");
    }

    /** Writes a row for each chip. */
    public void write(Path file) {
        String metric = "_" + scores.metric().key();
        List<String> header = List.of(
                "chip", "ideal_readout" + metric, "retrained" + metric, "meets_requirements", "across_chips" + metric);
        CsvWriter.write(file, header, csv -> {
            for (int chip = 0; chip < count(); chip++) {
                List<Boolean> met = yieldReport.isPresent()
                        ? yieldReport.get().chips().met().get(chip)
                        : List.of();
                csv.integer(chip)
                        .number(scores.transferred().values()[chip])
                        .number(scores.retrained().values()[chip])
                        .text(met.isEmpty() ? "" : String.valueOf(!met.contains(false)))
                        .number(scores.acrossChips().values()[chip])
                        .endRow();
            }
        });
    }
}
