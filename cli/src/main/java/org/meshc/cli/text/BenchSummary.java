package org.meshc.cli.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.meshc.compiler.Compilation;
import org.meshc.compiler.value.Quantity;
import org.meshc.compiler.value.Unit;
import org.meshc.engine.result.BenchResult;
import org.meshc.report.text.TextTable;
import org.meshc.runtime.freespace.bench.Bench;
import org.meshc.runtime.freespace.bench.Modulator;
import org.meshc.runtime.freespace.bench.Plane;
import org.meshc.runtime.learn.bench.TrainingCost;
import org.meshc.runtime.math.Decibels;
import org.meshc.runtime.task.Memory;
import org.meshc.runtime.task.Parallel;

/** A bench's planes, and what training on it will take. */
final class BenchSummary {
    private BenchSummary() {}

    static String of(BenchResult result, Compilation compilation) {
        Bench bench = result.bench();
        Modulator modulator = bench.modulator();
        TextTable planes = new TextTable(List.of("plane", "defocus mm", "pixels", "bits", "mean dBm a pixel"));
        for (int index = 0; index < bench.planes().size(); index++) {
            Plane plane = bench.planes().get(index);
            planes.add(List.of(
                    String.valueOf(index),
                    Quantity.digits(Unit.MILLIMETRE.count(plane.defocus())),
                    bench.height(plane) + " × " + bench.width(plane),
                    plane.bits().isPresent() ? String.valueOf(plane.bits().getAsInt()) : "-",
                    TextTable.fixed(Decibels.dbm(bench.share() / bench.pixels(plane)), 1)));
        }
        List<String> lines = new ArrayList<>(List.of(
                String.format(
                        Locale.ROOT,
                        "bench %s: %d × %d modes, %,d channels of %,d pixels",
                        compilation.name(),
                        modulator.rows(),
                        modulator.columns(),
                        result.channels(),
                        bench.pixels()),
                String.format(
                        Locale.ROOT,
                        "  capacity %s (inputs × outputs), and on average %.1f dBm on a channel",
                        String.format(Locale.ROOT, "%.1e", result.capacity()).replaceFirst("e\\+0?", "e"),
                        Decibels.dbm(result.wattsAChannel())),
                planes.toString().indent(2).stripTrailing()));
        if (compilation.training().isPresent()) {
            lines.add(result.cost()
                    .map(BenchSummary::describe)
                    .orElse("  no estimate for training, since its rows cannot be counted"));
        }
        return String.join("\n", lines);
    }

    private static String describe(TrainingCost cost) {
        double seconds = seconds(cost);
        String time = seconds < 100 ? (long) Math.ceil(seconds) + " s" : Math.round(seconds / 60) + " min";
        long available = Memory.available(0);
        String shortage = cost.bytes() <= available
                ? ""
                : "\n  only " + Memory.describe(available) + " is available: "
                        + (cost.minBytes() <= available
                                ? "readings will be computed again, which takes longer"
                                : "use fewer rows or channels");
        return String.format(
                Locale.ROOT,
                "  training on %,d rows and testing %,d will take about %s and %s a repeat%s",
                cost.trainingRows(),
                cost.testRows(),
                Memory.describe(cost.bytes()),
                time,
                shortage);
    }

    private static double seconds(TrainingCost cost) {
        return cost.processorSeconds() / Parallel.threads();
    }
}
