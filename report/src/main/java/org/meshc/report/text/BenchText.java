package org.meshc.report.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.meshc.engine.result.BenchResult;
import org.meshc.runtime.freespace.bench.Bench;
import org.meshc.runtime.freespace.bench.Sampling;
import org.meshc.runtime.freespace.element.Element;
import org.meshc.runtime.freespace.element.SampleGrid;
import org.meshc.runtime.math.Decibels;
import org.meshc.runtime.text.Decimals;

/** A bench's chain and the light along it, for people. */
public final class BenchText {
    private BenchText() {}

    /** An element as a program would write it, without its options. */
    public static String label(Element element) {
        double[] values = element.values();
        return element.kind()
                + switch (values.length) {
                    case 0 -> "";
                    case 1 -> "(" + Decimals.prefixed(values[0], "m") + ")";
                    default -> "(" + (int) values[0] + ", " + (int) values[1] + ")";
                };
    }

    /** A row for each element and each plane, with the light that is left there. */
    public static TextTable budget(BenchResult result) {
        Bench bench = result.bench();
        int elements = bench.chain().size();
        List<List<String>> rows = new ArrayList<>();
        for (int index = 0; index < elements; index++) {
            int at = index;
            rows.add(row(
                    index + " " + label(bench.chain().get(index)),
                    bench.sampling().screen(index).map(Sampling.Placed::leaving),
                    result.budget().map(known -> known.elements()[at]),
                    bench));
        }
        for (int index = 0; index < bench.planes().size(); index++) {
            int at = index;
            rows.add(row(
                    "plane " + index,
                    Optional.of(bench.target(bench.planes().get(index)).kept()),
                    result.budget().map(known -> known.planes()[at]),
                    bench));
        }
        return new TextTable(List.of("after", "samples", "pitch", "light dBm", "of the laser's"), rows);
    }

    /** What the budget is for. */
    public static String condition(BenchResult result) {
        return result.budget().isEmpty()
                ? "this bench is too large to compute a power budget"
                : "the powers are for a row " + (result.bench().modulator().setsMagnitudes() ? "of ones" : "of zeros");
    }

    private static List<String> row(String name, Optional<SampleGrid> grid, Optional<Double> watts, Bench bench) {
        return List.of(
                name,
                grid.map(known -> known.y().count() + " × " + known.x().count()).orElse("-"),
                grid.map(BenchText::pitch).orElse("-"),
                watts.map(known -> Decimals.fixed(Decibels.dbm(known), 1)).orElse("-"),
                watts.map(known -> Decimals.fixed(100 * known / bench.power(), 1) + "%")
                        .orElse("-"));
    }

    public static String pitch(SampleGrid grid) {
        return Stream.of(grid.y(), grid.x())
                .map(axis -> Decimals.prefixed(axis.pitch(), "m"))
                .distinct()
                .collect(Collectors.joining(" × "));
    }
}
