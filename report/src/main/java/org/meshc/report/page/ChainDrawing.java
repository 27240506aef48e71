package org.meshc.report.page;

import java.util.Arrays;
import org.meshc.engine.result.BenchResult;
import org.meshc.report.chart.Ink;
import org.meshc.report.drawing.Svg;
import org.meshc.report.text.BenchText;
import org.meshc.runtime.freespace.bench.Bench;
import org.meshc.runtime.freespace.bench.Modulator;
import org.meshc.runtime.freespace.element.Aperture;
import org.meshc.runtime.freespace.element.Lens;
import org.meshc.runtime.freespace.element.PhaseMask;
import org.meshc.runtime.freespace.element.Scatterer;
import org.meshc.runtime.text.Decimals;

/** Draws a bench from the side, not to scale: a symbol for each element on a beam whose strength shows the light that is left. */
final class ChainDrawing {
    private static final int STEP = 104;
    private static final int PER_LINE = 10;
    private static final int LINE_HEIGHT = 140;

    private ChainDrawing() {}

    static String svg(BenchResult result) {
        Bench bench = result.bench();
        int count = bench.chain().size() + 2;
        int width = STEP * Math.min(count, PER_LINE);
        int height = LINE_HEIGHT * ((count + PER_LINE - 1) / PER_LINE);
        Svg svg = Svg.document("meshc-chart", "The chain of the bench", 0, 0, width, height)
                .set("font-family", "sans-serif", "font-size", 11, "text-anchor", "middle");
        double before = 0;
        for (int place = 0; place < count; place++) {
            int index = place - 1;
            boolean cameras = place == count - 1;
            double left = place == 0
                    ? 1
                    : result.budget()
                            .map(known ->
                                    (cameras ? Arrays.stream(known.planes()).sum() : known.elements()[index])
                                            / bench.power())
                            .orElse(1.0);
            String kind = place == 0
                    ? "laser"
                    : cameras ? "cameras" : bench.chain().get(index).kind();
            int x = STEP / 2 + place % PER_LINE * STEP;
            int y = 46 + place / PER_LINE * LINE_HEIGHT;
            svg.open("g", "transform", "translate(" + x + " " + y + ")");
            if (place > 0) {
                beam(svg, -STEP / 2.0, before);
            }
            if (!cameras) {
                beam(svg, 0, left);
            }
            svg.open("path", "d", symbol(kind), "fill", Ink.BLUE.hex(), "fill-opacity", 0.5)
                    .set("stroke", Ink.TEXT.hex(), "stroke-width", 1.5)
                    .close();
            text(
                    svg,
                    54,
                    place == 0 || cameras ? kind : BenchText.label(bench.chain().get(index)));
            if (result.budget().isPresent()) {
                text(svg, 70, Decimals.fixed(100 * left, 1) + "%");
            }
            svg.close();
            before = left;
        }
        return svg.close().toString();
    }

    private static void beam(Svg svg, double from, double share) {
        svg.open("rect", "fill", Ink.GREEN.hex(), "fill-opacity", Decimals.fixed(0.08 + 0.6 * Math.min(1, share), 2))
                .box(from, -12, STEP / 2.0, 24)
                .close();
    }

    private static void text(Svg svg, int y, String text) {
        svg.open("text", "y", y, "fill", Ink.TEXT.hex()).close(text);
    }

    private static String symbol(String kind) {
        return switch (kind) {
            case "laser" -> "M-44-16H0V16H-44Z";
            case "cameras" -> "M0-22L14-10V-18H44V18H14V10L0 22Z";
            case Modulator.KIND -> "M-5-34H5V34H-5ZM-5-17H5M-5 0H5M-5 17H5";
            case Lens.KIND -> "M0-34Q16 0 0 34Q-16 0 0-34Z";
            case PhaseMask.KIND -> "M-4-34H2V-22H8V-10H1V2H6V14H10V24H3V34H-4Z";
            case Aperture.KIND -> "M-2-34H2V-8H-2ZM-2 8H2V34H-2Z";
            case Scatterer.KIND -> "M-14-34H14V34H-14ZM-9-24L6-14-7-4 9 6-5 14 8 26-5 14 9 6-7-4 6-14Z";
            default -> "M-36 0H36M-30-5L-36 0-30 5-36 0M30-5L36 0 30 5 36 0";
        };
    }
}
