package org.meshc.cli.text;

import java.util.ArrayList;
import java.util.List;
import org.meshc.compiler.Compilation;
import org.meshc.compiler.value.Quantity;
import org.meshc.compiler.value.Unit;
import org.meshc.engine.result.BenchResult;
import org.meshc.report.text.BenchText;
import org.meshc.report.text.FieldText;
import org.meshc.report.text.TextTable;
import org.meshc.runtime.freespace.bench.Bench;
import org.meshc.runtime.freespace.bench.Plane;
import org.meshc.runtime.learn.bench.TrainingCost;
import org.meshc.runtime.math.Decibels;
import org.meshc.runtime.task.Memory;
import org.meshc.runtime.task.Parallel;
import org.meshc.runtime.text.Decimals;

/** A bench's quantities and planes, and what training on it will take. */
final class BenchSummary {
    private BenchSummary() {}

    static String of(BenchResult result, Compilation compilation) {
        Bench bench = result.bench();
        List<String> lines = new ArrayList<>(FieldText.lines(result.fields()));
        lines.add(BenchText.budget(result).toString());
        lines.add(BenchText.condition(result));
        List<String> header = List.of("plane", "defocus mm", "pixels", "bits", "mean dBm per pixel");
        lines.add(TextTable.of(header, bench.planes().size(), index -> plane(result, index))
                .toString());
        if (compilation.training().isPresent()) {
            lines.add(result.cost()
                    .map(BenchSummary::describe)
                    .orElse("no estimate for training, since its rows cannot be counted"));
        }
        return "bench " + compilation.name() + ": " + bench.modulator().rows() + " × "
                + bench.modulator().columns() + " modes, "
                + Decimals.whole(result.channels()) + " channels of " + Decimals.whole(bench.pixels()) + " pixels\n"
                + String.join("\n", lines).indent(2).stripTrailing();
    }

    private static List<String> plane(BenchResult result, int index) {
        Bench bench = result.bench();
        Plane plane = bench.planes().get(index);
        return List.of(
                String.valueOf(index),
                Quantity.digits(Unit.MILLIMETRE.count(plane.defocus())),
                bench.height(plane) + " × " + bench.width(plane),
                plane.bits().isPresent() ? String.valueOf(plane.bits().getAsInt()) : "-",
                Decimals.fixed(Decibels.dbm(result.watts(index) / bench.pixels(plane)), 1));
    }

    private static String describe(TrainingCost cost) {
        double seconds = cost.processorSeconds() / Parallel.threads();
        String time = seconds < 100 ? (long) Math.ceil(seconds) + " s" : Math.round(seconds / 60) + " min";
        long available = Memory.available(0);
        String advice = cost.minBytes() <= available
                ? "readings will be computed again, which takes longer"
                : "use fewer rows or channels";
        return "training on " + Decimals.whole(cost.trainingRows()) + " rows and testing "
                + Decimals.whole(cost.testRows()) + " will take about " + Memory.describe(cost.bytes()) + " and " + time
                + " per repeat"
                + (cost.bytes() <= available
                        ? ""
                        : "\nonly " + Memory.describe(available) + " is available: " + advice);
    }
}
